"""Counts the right and wrong verdicts of `similar` on one half of what split.py made.

Usage: verdicts.py PATCHFIND HALF
"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

COPY_SCORE = 0.9
ALTERATIONS = ["resized", "recompressed", "brighter", "grey"]
COLUMNS = [*ALTERATIONS, "indexed copies", "original first", "false copy", "false copy of a copy"]


def original_of(file: Path | str) -> str:
    return Path(file).name.split("+")[0]


def search(program: str, method: str, pictures: Path, arguments: list) -> list[dict]:
    """Builds a site, and gives its answer to each query among the arguments."""
    with TemporaryDirectory() as scratch:
        site, chosen = f"{scratch}/site", f"--method={method}"
        build = [program, "build", pictures, "--out", site, f"--cache={scratch}/cache", chosen]
        subprocess.run(build, check=True, capture_output=True)
        lines = subprocess.check_output([program, "search", site, "--each", "--json", *arguments])
    return [json.loads(line) for line in lines.splitlines()]


def row(answers: list[dict], pictures: Path) -> list[str]:
    outcomes = defaultdict(list)
    for answer in answers:
        original, alteration = Path(answer["query"]).stem.split("+")
        is_right = [original_of(match["path"]) == original for match in answer["matches"]]
        copies = is_right[: sum(match["score"] > COPY_SCORE for match in answer["matches"])]
        if alteration == "original":
            outcomes["false copy"].append(not all(copies))
            scores = {match["path"]: match["score"] for match in answer["matches"]}
            for file in (pictures / f"{original}+{name}.jpg" for name in ALTERATIONS):
                if file.exists():
                    outcomes["indexed copies"].append(scores.get(file.name, 0) > COPY_SCORE)
            continue
        outcomes[alteration].append(any(copies))
        outcomes["original first"].append(is_right[0])
        # In grey, one colourway is as good an original as another.
        if alteration != "grey":
            outcomes["false copy of a copy"].append(not all(copies))
    return [f"{sum(outcomes[column])}/{len(outcomes[column])}" for column in COLUMNS]


def main(program: str, half: Path) -> None:
    print("collection", *COLUMNS, sep=" | ")
    for folder in sorted(half.iterdir()):
        files = [*folder.glob("queries/*"), *folder.glob("pictures/*+original.jpg")]
        answers = search(program, "similar", folder / "pictures", files)
        print(folder.name, *row(answers, folder / "pictures"), sep=" | ", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
