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
COLUMNS = [*ALTERATIONS, "original first", "false copy"]


def search(program: str, folder: Path) -> list[dict]:
    """The answers to every query, and to every indexed picture."""
    with TemporaryDirectory() as scratch:
        site, cache = f"{scratch}/site", f"--cache={scratch}/cache"
        build = [program, "build", folder / "pictures", "--out", site, cache, "--method=similar"]
        subprocess.run(build, check=True, capture_output=True)
        files = [*folder.glob("queries/*"), *folder.glob("pictures/*+original.jpg")]
        lines = subprocess.check_output([program, "search", site, "--each", "--json", *files])
    return [json.loads(line) for line in lines.splitlines()]


def row(answers: list[dict]) -> list[str]:
    outcomes = defaultdict(list)
    for answer in answers:
        original, alteration = Path(answer["query"]).stem.split("+")
        is_right = [match["path"].split("+")[0] == original for match in answer["matches"]]
        copies = is_right[: sum(match["score"] > COPY_SCORE for match in answer["matches"])]
        if alteration == "original":
            outcomes["false copy"].append(not all(copies))
        else:
            outcomes[alteration].append(any(copies))
            outcomes["original first"].append(is_right[0])
    return [f"{sum(outcomes[column])}/{len(outcomes[column])}" for column in COLUMNS]


def main(program: str, half: Path) -> None:
    print("collection", *COLUMNS, sep=" | ")
    for folder in sorted(half.iterdir()):
        print(folder.name, *row(search(program, folder)), sep=" | ", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
