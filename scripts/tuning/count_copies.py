"""Counts the right and wrong copies of `similar` on one half of what split.py made.

Usage: count_copies.py PATCHFIND HALF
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


def is_copy(a: Path | str, b: Path | str) -> bool:
    """A grey copy of one colourway is as much a copy of the others."""
    if any(Path(file).stem.endswith("+grey") for file in [a, b]):
        return original_of(a).split("-ink")[0] == original_of(b).split("-ink")[0]
    return original_of(a) == original_of(b)


def row(answers: list[dict], pictures: Path) -> list[str]:
    outcomes = defaultdict(list)
    for answer in answers:
        query, matches = answer["query"], answer["matches"]
        original, alteration = Path(query).stem.split("+")
        copies = [match["path"] for match in matches if match["score"] > COPY_SCORE]
        is_wrong = not all(is_copy(query, copy) for copy in copies)
        if alteration == "original":
            outcomes["false copy"].append(is_wrong)
            files = (pictures / f"{original}+{name}.jpg" for name in ALTERATIONS)
            outcomes["indexed copies"] += [file.name in copies for file in files if file.exists()]
        else:
            outcomes["false copy of a copy"].append(is_wrong)
            outcomes[alteration].append(any(is_copy(query, copy) for copy in copies))
            outcomes["original first"].append(is_copy(query, matches[0]["path"]))
    return [f"{sum(outcomes[column])}/{len(outcomes[column])}" for column in COLUMNS]


def main(program: str, half: Path) -> None:
    print("collection", *COLUMNS, sep=" | ")
    for folder in sorted(half.iterdir()):
        files = [*folder.glob("queries/*"), *folder.glob("pictures/*+original.jpg")]
        answers = search(program, "similar", folder / "pictures", files)
        print(folder.name, *row(answers, folder / "pictures"), sep=" | ", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
