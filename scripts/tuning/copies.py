"""Shows what each bar in `src/method/similar/verdict.rs` would let through.

Usage: copies.py SIGNATURES SPLIT

SIGNATURES is the built `examples/signatures.rs`, and SPLIT is what split.py made. Only its tuning
half is read. A cell counts the pairs of one layout that pass a bar: copies, and then the others.
"""

import io
import subprocess
import sys
from pathlib import Path

import numpy as np

ASPECTS = [slice(0, 40), slice(40, 88), slice(88, 112)]
ANCHOR = 0.15
COLOUR_WEIGHT = 0.4
CHANGES = [0.005, 0.01, 0.02, 0.05, 0.1]
COLOUR_GAPS = [0.4, 0.6, 0.95, 1.2]


def read_length(stream: io.BytesIO) -> int:
    (byte,) = stream.read(1)
    return byte if byte < 128 else byte - 128 + 128 * read_length(stream)


def read_anchor(stream: io.BytesIO) -> np.ndarray:
    """Reads one projection, and gives the direction in which its outputs never vary."""
    count = read_length(stream)
    fields = [
        (np.frombuffer(stream.read(read_length(stream)), np.int8), stream.read(8))
        for _ in range(count)
    ]
    steps, offsets = np.array([np.frombuffer(floats, "<f4") for _, floats in fields]).T
    rows = np.array([weights for weights, _ in fields]) * steps[:, None]
    anchor = np.linalg.svd(rows, full_matrices=False)[0][:, -1]
    return anchor * np.sign(anchor @ offsets)


def pairs(program: str, folder: Path) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The change and the colour gap of coloured pairs with one layout, and which are copies."""
    parts = [folder / "pictures", folder / "queries"]
    files = [file for part in parts for file in sorted(part.iterdir())]
    originals, alterations = np.array([file.stem.split("+") for file in files]).T
    stream = io.BytesIO(subprocess.check_output([program, *parts]))
    *_, anchor = [read_anchor(stream) for _ in ASPECTS]
    records = np.frombuffer(stream.read(), np.uint8).reshape(-1, 64)

    bits = np.unpackbits(records[:, :8], axis=1).astype(float)
    shared = bits @ bits.T
    differing = bits.sum(1)[:, None] + bits.sum(1) - 2 * shared
    evidence = np.maximum(shared - differing - 4, 0) / np.maximum(bits.sum(1) - 4, 10)[:, None]
    levels = np.stack([records[:, 8:] & 15, records[:, 8:] >> 4], -1).reshape(-1, 112) * 2.0 - 15
    aspects = [levels[:, at] / np.linalg.norm(levels[:, at], axis=1)[:, None] for at in ASPECTS]
    cosines = [aspect @ aspect.T for aspect in aspects]
    kept = np.average(cosines, 0, [0.4, 0.45, 0.15]) + 1.6 * evidence > 0.98
    kept &= (alterations != "grey")[:, None] & (alterations == "original")
    np.fill_diagonal(kept, False)

    query, picture = np.nonzero(kept)
    colours = aspects[2] * ANCHOR / np.maximum(aspects[2] @ anchor, ANCHOR)[:, None]
    colour = np.linalg.norm(colours[query] - colours[picture], axis=1)
    layout = (differing / np.maximum(differing + shared, 1))[kept]
    change = layout * (1 - cosines[0][kept] + COLOUR_WEIGHT * colour)
    return change, colour, originals[query] == originals[picture]


def main(program: str, split: Path) -> None:
    bars = [f"change {bar}" for bar in CHANGES] + [f"colour {bar}" for bar in COLOUR_GAPS]
    print("collection", "no bar", *bars, sep=" | ")
    for folder in sorted((split / "tuning").iterdir()):
        change, colour, is_copy = pairs(program, folder)
        passes = [change < bar for bar in [np.inf, *CHANGES]]
        passes += [colour < bar for bar in COLOUR_GAPS]
        cells = [f"{sum(passed & is_copy)}, {sum(passed & ~is_copy)}" for passed in passes]
        print(folder.name, *cells, sep=" | ")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
