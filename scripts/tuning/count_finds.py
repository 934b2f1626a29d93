"""Counts the right and wrong finds of `detail` on one half of what split.py made.

Usage: count_finds.py PATCHFIND HALF [OPTION]...

The options go to `patchfind search`. A find is false if it is in another original than the crop's.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageOps

from count_copies import original_of, search

COLLECTIONS = ["photographs", "textures", "postcards", "pages"]
CROPS = 300


def cut(originals: list[Path], folder: Path) -> None:
    """Crops of 20 to 60% of each side, altered as `eval --crops` alters its own."""
    rng = np.random.default_rng(0)
    for number in range(CROPS):
        file = originals[number * len(originals) // CROPS]
        with Image.open(file) as picture:
            size = (picture.size * rng.uniform(0.2, 0.6, 2)).astype(int)
            corner = rng.integers(picture.size - size)
            box = np.concatenate([corner, corner + size]).tolist()
            crop = ImageOps.scale(picture.crop(box), rng.uniform(0.7, 2))
        levels = 255 * np.linspace(0, 1, 256) ** rng.uniform(0.75, 1.33)
        crop = crop.point(3 * levels.round().astype(int).tolist())
        crop.save(folder / f"{original_of(file)}+{number}.jpg", quality=70)


def row(answers: list[dict]) -> list[str]:
    right = wrong = 0
    for answer in answers:
        found = {original_of(match["path"]) for match in answer["matches"] if match["found"]}
        right += original_of(answer["query"]) in found
        wrong += bool(found - {original_of(answer["query"])})
    return [f"{count}/{len(answers)}" for count in [right, wrong]]


def main(program: str, half: Path, options: list[str]) -> None:
    print("collection | found | false find")
    for name in COLLECTIONS:
        pictures = half / name / "pictures"
        with TemporaryDirectory() as crops:
            cut(sorted(pictures.glob("*+original.jpg")), Path(crops))
            answers = search(program, "detail", pictures, [*Path(crops).iterdir(), *options])
        print(name, *row(answers), sep=" | ", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), sys.argv[3:])
