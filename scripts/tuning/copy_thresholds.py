"""Shows what each threshold in `copy` of `src/method/similar/parameters.rs` would let through.

Usage: copy_thresholds.py SIGNATURES SPLIT

SIGNATURES is the built `examples/signatures.rs`, and SPLIT is what split.py made. Only its tuning
half is read. A cell counts the pairs of one layout that pass one: copies, and then the others.
"""

import io
import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np

PARAMETERS = (Path(__file__).parents[2] / "src/method/similar/parameters.rs").read_text()
CUES = [slice(0, 40), slice(40, 88), slice(88, 112)]
CHANGES = [0.005, 0.01, 0.02, 0.05, 0.1]
COLOUR_DISTANCES = [0.4, 0.6, 0.95, 1.2]


def parameter(name: str) -> float | list[float]:
    """The value of a constant in parameters.rs, so that the two cannot drift apart."""
    (value,) = re.findall(rf"const {name}: .* = (.*);", PARAMETERS)
    return json.loads(value)


def read_length(stream: io.BytesIO) -> int:
    (byte,) = stream.read(1)
    return byte if byte < 128 else byte - 128 + 128 * read_length(stream)


def read_bias_axis(stream: io.BytesIO) -> np.ndarray:
    """Reads one projection, and gives the direction in which its outputs never vary."""
    count = read_length(stream)
    fields = [
        (np.frombuffer(stream.read(read_length(stream)), np.int8), stream.read(8))
        for _ in range(count)
    ]
    steps, offsets = np.array([np.frombuffer(floats, "<f4") for _, floats in fields]).T
    rows = np.array([weights for weights, _ in fields]) * steps[:, None]
    bias_axis = np.linalg.svd(rows, full_matrices=False)[0][:, -1]
    return bias_axis * np.sign(bias_axis @ offsets)


def pairs(program: str, folder: Path) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The change and the colour distance of coloured pairs with one layout, and which are copies."""
    parts = [folder / "pictures", folder / "queries"]
    files = [file for part in parts for file in sorted(part.iterdir())]
    originals, alterations = np.array([file.stem.split("+") for file in files]).T
    stream = io.BytesIO(subprocess.check_output([program, *parts]))
    *_, bias_axis = [read_bias_axis(stream) for _ in CUES]
    records = np.frombuffer(stream.read(), np.uint8).reshape(-1, 64)

    bits = np.unpackbits(records[:, :8], axis=1).astype(float)
    shared = bits @ bits.T
    differing = bits.sum(1)[:, None] + bits.sum(1) - 2 * shared
    chance = parameter("CHANCE_BITS")
    full = np.maximum(bits.sum(1) - chance, parameter("FULL_EVIDENCE"))[:, None]
    bonus = parameter("HASH_WEIGHT") * np.maximum(shared - differing - chance, 0) / full
    levels = np.stack([records[:, 8:] & 15, records[:, 8:] >> 4], -1).reshape(-1, 112) * 2.0 - 15
    cues = [levels[:, at] / np.linalg.norm(levels[:, at], axis=1)[:, None] for at in CUES]
    cosines = [cue @ cue.T for cue in cues]
    kept = np.average(cosines, 0, parameter("CUE_WEIGHTS")) + bonus > parameter("LAYOUT_THRESHOLD")
    kept &= (alterations != "grey")[:, None] & (alterations == "original")
    np.fill_diagonal(kept, False)

    query, picture = np.nonzero(kept)
    bias = parameter("BIAS")
    colours = cues[2] * bias / np.maximum(cues[2] @ bias_axis, bias)[:, None]
    colour = np.linalg.norm(colours[query] - colours[picture], axis=1)
    layout = (differing / np.maximum(differing + shared, 1))[kept]
    change = layout * (1 - cosines[0][kept] + parameter("COLOUR_WEIGHT") * colour)
    return change, colour, originals[query] == originals[picture]


def main(program: str, split: Path) -> None:
    titles = [f"change {most}" for most in CHANGES]
    titles += [f"colour {most}" for most in COLOUR_DISTANCES]
    print("collection", "all", *titles, sep=" | ")
    for folder in sorted((split / "tuning").iterdir()):
        change, colour, is_copy = pairs(program, folder)
        passes = [change < most for most in [np.inf, *CHANGES]]
        passes += [colour < most for most in COLOUR_DISTANCES]
        cells = [f"{sum(passed & is_copy)}, {sum(passed & ~is_copy)}" for passed in passes]
        print(folder.name, *cells, sep=" | ")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
