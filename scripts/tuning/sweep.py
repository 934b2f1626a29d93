"""Tries other values of a method's parameters on the tuning half, one value at a time.

Usage: sweep.py SETS COLLECTION METHOD NAME=VALUE...

SETS is what photo_sets.py made, and COLLECTION is pictures or postcards. Each value goes into the
method's parameters.rs for one build and one `eval`, and the file is then put back. Run it from the
repository's root.
"""

import re
import subprocess
import sys
from pathlib import Path


def changed(source: str, setting: str) -> str:
    name, value = setting.split("=", 1)
    pattern = rf"(pub const {re.escape(name)}: [^=]+=)[^;]+;"
    result, count = re.subn(pattern, lambda found: f"{found[1]} {value};", source)
    if count != 1:
        sys.exit(f"{count} parameters are called {name}")
    return result


def main(sets: str, collection: str, method: str, *settings: str) -> None:
    file, tuning = Path("src/method", method, "parameters.rs"), Path(sets, "tuning", collection)
    command = ["cargo", "run", "--quiet", "--release", "--", "eval", Path(sets, collection)]
    command += ["--queries", tuning, "--truth", tuning.with_suffix(".csv")]
    source = file.read_text()
    trials = {"As it is": source} | {setting: changed(source, setting) for setting in settings}
    try:
        for title, text in trials.items():
            print(f"\n## {title}\n", flush=True)
            if text != file.read_text():
                file.write_text(text)
            subprocess.run(command, check=True)
    finally:
        file.write_text(source)


if __name__ == "__main__":
    main(*sys.argv[1:])
