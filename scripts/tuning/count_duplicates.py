"""Scores `duplicates` on collections that duplicate_sets.py made, and names each mistake.

Usage: count_duplicates.py PATCHFIND COLLECTION ...

Recall and precision count pairs of files. A kind's count is of the copies that are grouped with
their original. A collection's site is built beside its pictures, unless it is there.
"""

import json
import os
import subprocess
import sys
import time
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path

from count_copies import original_of


def run(program: str, folder: Path) -> tuple[list[list[str]], str]:
    """The groups, and what they cost."""
    site = folder / "site"
    if not site.exists():
        # Only previews are read, so the quickest method will do.
        build = [program, "build", folder / "pictures", "--out", site, "--method=similar"]
        subprocess.run([*build, f"--cache={folder}/cache"], check=True, capture_output=True)
    started = time.monotonic()
    child = subprocess.Popen([program, "duplicates", site, "--json"], stdout=subprocess.PIPE)
    groups = [json.loads(line)["paths"] for line in child.stdout]
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise SystemExit(f"duplicates failed on {site}")
    wall, processor = time.monotonic() - started, usage.ru_utime + usage.ru_stime
    return groups, f"{wall:.1f} s, {processor:.1f} s of CPU, {usage.ru_maxrss // 1024} MB"


def pairs(groups) -> set[tuple[str, str]]:
    return {pair for group in groups for pair in combinations(sorted(group), 2)}


def score(program: str, folder: Path) -> None:
    files, families = sorted(os.listdir(folder / "pictures")), defaultdict(list)
    for file in files:
        families[original_of(file)].append(file)
    groups, cost = run(program, folder)
    true, found = pairs(families.values()), pairs(groups)
    right = len(true & found)
    print(f"{folder.name}: {len(files)} pictures, {cost}")
    print(f"  recall {right}/{len(true)}, precision {right}/{len(found)}")

    made, grouped, missed = Counter(), Counter(), []
    for file in (file for file in files if not file.endswith("+original.jpg")):
        kind, original = file.split("+")[1], f"{original_of(file)}+original.jpg"
        made[kind] += 1
        if tuple(sorted([file, original])) in found:
            grouped[kind] += 1
        else:
            missed.append(file)
    print(" ", ", ".join(f"{kind} {grouped[kind]}/{made[kind]}" for kind in sorted(made)))
    for file in missed:
        print("  missed:", file)
    for group in groups:
        if len(originals := sorted({original_of(file) for file in group})) > 1:
            print("  joined:", *originals)
    sys.stdout.flush()


if __name__ == "__main__":
    for collection in sys.argv[2:]:
        score(sys.argv[1], Path(collection))
