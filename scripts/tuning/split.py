"""Makes the collections on which copies and `found` are tuned, and those that report on them.

Usage: split.py DATA POSTCARDS OUT

DATA holds corel1k and vistex640, and POSTCARDS the scans. Classes, textures, cards and seeds go to
OUT/tuning and OUT/held-out in turn, so the two share no picture. Each collection has `pictures`
and `queries`. A file is named ORIGINAL+ALTERATION, and only files of one original are copies.
"""

import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

HALVES = ["tuning", "held-out"]
LONGEST_SIDE = 800
ORIGINALS_ASKED = 100

Named = dict[str, Image.Image]
Rng = np.random.Generator


def read(files: Iterable[Path]) -> Named:
    pictures = {}
    for file in sorted(files):
        with Image.open(file) as picture:
            picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            pictures[f"{file.parent.name}-{file.stem}"] = picture.convert("RGB")
    return pictures


def classes(folder: Path, half: int) -> Named:
    return read(file for group in sorted(folder.iterdir())[half::2] for file in group.iterdir())


def cards(folder: Path, half: int) -> Named:
    return read(file for file in folder.glob("*.jpg") if int(file.stem.split("_")[1]) % 2 == half)


def inked(rng: Rng, picture: Image.Image, hue: float) -> Image.Image:
    """The same pattern in a dark and a light ink of about this hue, in turns."""

    def ink(level: float) -> tuple[int, ...]:
        angles = 2 * np.pi * (hue + rng.uniform(-0.03, 0.03) - np.arange(3) / 3)
        return tuple((level + rng.uniform(25, 55) * np.cos(angles)).astype(int))

    return ImageOps.colorize(picture.convert("L"), ink(60), ink(195))


def colourways(rng: Rng, patterns: Named) -> Named:
    prints = {}
    for name, pattern in patterns.items():
        hues = rng.random() + np.arange(4) / 4
        prints |= {f"{name}-ink{at}": inked(rng, pattern, hue) for at, hue in enumerate(hues)}
    return prints


def page(rng: Rng) -> Image.Image:
    """Made-up words in the one layout of a book."""
    sheet = Image.new("RGB", (560, 800), (240, 232, 215))
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(15)
    letters = list("etaoinshrdlucmfwyp    ")
    for y in range(70, 730, 22):
        line = "".join(rng.choice(letters, rng.integers(10, 60) if rng.random() < 0.12 else 64))
        pen.text((50, y), line, (30, 25, 20), font)
    return sheet


def copies(rng: Rng, picture: Image.Image) -> dict[str, tuple[Image.Image, int]]:
    """Each alteration's pixels, and the quality at which they are saved."""
    resized = ImageOps.scale(picture, rng.uniform(0.4, 1.5), Image.Resampling.LANCZOS)
    gamma = rng.uniform(0.8, 0.95)
    return {
        "resized": (resized, 85),
        "recompressed": (picture, int(rng.integers(40, 80))),
        "brighter": (resized.point(lambda level: 255 * (level / 255) ** gamma), 70),
        "grey": (picture.convert("L"), 85),
    }


def write(rng: Rng, folder: Path, pictures: Named) -> None:
    """One in ten of the originals that are asked for has its copies in the collection too."""
    for part in ["pictures", "queries"]:
        (folder / part).mkdir(parents=True)
    for name, picture in pictures.items():
        picture.save(folder / "pictures" / f"{name}+original.jpg", quality=92)
    for at, name in enumerate(rng.permutation(list(pictures))[:ORIGINALS_ASKED]):
        for alteration, (copy, quality) in copies(rng, pictures[name]).items():
            part = "queries" if at % 10 else "pictures"
            copy.save(folder / part / f"{name}+{alteration}.jpg", quality=quality)


def main(data: Path, postcards: Path, out: Path) -> None:
    for half, title in enumerate(HALVES):
        rng = np.random.default_rng(half)
        photographs, textures = classes(data / "corel1k", half), classes(data / "vistex640", half)
        patterns = dict(list(textures.items())[::16])
        collections = {
            "photographs": photographs,
            "few-photographs": dict(list(photographs.items())[::25]),
            "textures": textures,
            "postcards": cards(postcards, half),
            "colourways": colourways(rng, patterns),
            "few-colourways": colourways(rng, dict(list(patterns.items())[::5])),
            "pages": {f"page-{number}": page(rng) for number in range(40)},
        }
        for name, pictures in collections.items():
            write(rng, out / title / name, pictures)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
