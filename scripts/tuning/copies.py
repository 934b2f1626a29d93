"""Fits the weights by which `similar` tells a copy from a picture that only has its layout.

Usage: copies.py SIGNATURES SPLIT

SIGNATURES is the built `examples/signatures.rs`, and SPLIT is what split.py made. Only its tuning
half is read. The weights are those of a logistic regression, for `src/method/similar/verdict.rs`.
"""

import subprocess
import sys
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

ASPECTS = [slice(0, 40), slice(40, 88), slice(88, 112)]


def pairs(program: str, folder: Path) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For pairs that share a layout: how they differ, whether they are copies, and if one is grey."""
    parts = [folder / "pictures", folder / "queries"]
    names = [sorted(file.name for file in part.iterdir()) for part in parts]
    originals, alterations = np.array([name[:-4].split("+") for name in sum(names, [])]).T
    records = np.frombuffer(subprocess.check_output([program, *parts]), np.uint8).reshape(-1, 64)
    bits = np.unpackbits(records[:, :8], axis=1).astype(float)
    levels = np.stack([records[:, 8:] & 15, records[:, 8:] >> 4], -1).reshape(-1, 112) * 2.0 - 15

    indexed = slice(len(names[0]))
    shared = bits @ bits[indexed].T
    differing = bits.sum(1)[:, None] + bits[indexed].sum(1) - 2 * shared
    cosines = [
        levels[:, at] @ levels[indexed, at].T / (levels[:, at] ** 2).sum(1)[:, None]
        for at in ASPECTS
    ]
    gaps = np.stack([differing / np.maximum(differing + shared, 1), *(1 - np.array(cosines))], -1)
    evidence = np.maximum(shared - differing - 4, 0) / np.maximum(bits.sum(1) - 4, 10)[:, None]
    kept = np.average(cosines, 0, [0.4, 0.45, 0.15]) + 1.6 * evidence > 0.98
    kept &= ~np.eye(*kept.shape, dtype=bool) & (alterations[indexed] != "grey")
    query, picture = np.nonzero(kept)
    return gaps[kept], originals[query] == originals[picture], alterations[query] == "grey"


def fit(sets: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """Weights under which a copy's gaps sum to less than 1. Each collection has an equal say."""
    gaps, is_copy = (np.concatenate(columns) for columns in zip(*sets, strict=True))
    say = np.concatenate([1 / np.bincount(copy)[copy.astype(int)] for _, copy in sets])
    signs = np.where(is_copy, 1, -1)

    def loss(model: np.ndarray) -> float:
        return say @ np.logaddexp(0, -signs * (model[0] - gaps @ model[1:]))

    start = np.ones(1 + gaps.shape[1])
    model = minimize(loss, start, bounds=[(0, None)] * len(start)).x
    return model[1:] / model[0]


def main(program: str, split: Path) -> None:
    found = [pairs(program, folder) for folder in sorted((split / "tuning").iterdir())]
    print(fit([(gaps[~grey], is_copy[~grey]) for gaps, is_copy, grey in found]).round(2))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
