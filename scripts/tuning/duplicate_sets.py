"""Makes the collections on which `duplicates` is tuned, and those that report on it.

Usage: duplicate_sets.py DATA POSTCARDS COREL10K OUT HALF [COLLECTION ...]

HALF is `tuning` or `held-out`. Photographs, textures and cards are copied for each in turn, with
another seed, so no copy of one half has its source in the other. A file is named
ORIGINAL+ALTERATION, and only files of one original are duplicates. The collections `size-N` are for
timing, and are made only when they are named.
"""

import sys
import zlib
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageFont, ImageOps

from split import HALVES, Named, Rng, cards, classes, colourways, page, read

Picture = Image.Image
Alteration = Callable[[Rng, Picture], Picture]
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
SEPIA = (0.393, 0.769, 0.189, 0, 0.349, 0.686, 0.168, 0, 0.272, 0.534, 0.131, 0)


def pick(rng: Rng, choices: list):
    return choices[rng.integers(len(choices))]


def words(rng: Rng, letters: int) -> str:
    return "".join(rng.choice(list("etaoinshrdlucmfwypABC19    "), letters))


def resized(rng: Rng, picture: Picture) -> Picture:
    factor = rng.uniform(0.4, 0.8) if rng.random() < 0.75 else rng.uniform(1.2, 2)
    return ImageOps.scale(picture, factor, Image.Resampling.LANCZOS)


def cropped(rng: Rng, picture: Picture) -> Picture:
    """To 60% of each side, or of the area."""
    share = pick(rng, [0.6, 0.6, 0.6**0.5])
    width, height = (round(share * side) for side in picture.size)
    x, y = rng.integers([picture.width - width + 1, picture.height - height + 1]).tolist()
    return picture.crop((x, y, x + width, y + height))


def turned(rng: Rng, picture: Picture) -> Picture:
    """By quarters, in a mirror, or by a few degrees."""
    if rng.random() < 0.6:
        return picture.transpose(pick(rng, list(Image.Transpose)))
    angle, fill = rng.uniform(2, 15) * pick(rng, [-1, 1]), pick(rng, [BLACK, WHITE])
    return picture.rotate(angle, Image.Resampling.BICUBIC, rng.random() < 0.5, fillcolor=fill)


def captioned(rng: Rng, picture: Picture) -> Picture:
    """With a bar outside, a solid or a sheer one over it, or bare text anywhere."""
    style = pick(rng, ["outside", "solid", "sheer", "bare"])
    bar = round(picture.height * rng.uniform(0.1, 0.22))
    ground, ink = pick(rng, [(BLACK, WHITE), (WHITE, BLACK)])
    copy = ImageOps.expand(picture, (0, 0, 0, bar if style == "outside" else 0), ground)
    top = copy.height - bar
    if style != "outside":
        top = pick(rng, [0, top, top, int(rng.integers(top)) if style == "bare" else top])
    pen, font = ImageDraw.Draw(copy, "RGBA"), ImageFont.load_default(0.6 * bar)
    if style in ["solid", "sheer"]:
        pen.rectangle((0, top, copy.width, top + bar), (*ground, 255 if style == "solid" else 140))
    text, outline = words(rng, rng.integers(10, 30)), int(style == "bare")
    pen.text((8, top + 0.15 * bar), text, ink, font, stroke_width=outline, stroke_fill=ground)
    return copy


def sepia(rng: Rng, picture: Picture) -> Picture:
    if rng.random() < 0.5:
        return picture.convert("RGB", SEPIA)
    return ImageOps.colorize(picture.convert("L"), (45, 25, 10), (255, 238, 200))


def toned(rng: Rng, picture: Picture) -> Picture:
    """With another exposure, gamma, cast and saturation."""
    levels = np.asarray(ImageEnhance.Color(picture).enhance(rng.uniform(0.7, 1.2))) / 255
    gains = rng.uniform(0.85, 1.15) * rng.uniform(0.92, 1.08, 3)
    levels = 255 * gains * levels ** rng.uniform(0.75, 1.3) + rng.normal(0, 3, levels.shape)
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))


def rescanned(rng: Rng, picture: Picture) -> Picture:
    """Askew on a scanner's lid, softer and in another tone."""
    lid = pick(rng, [(20, 20, 20), (245, 245, 245)])
    scan = ImageOps.expand(picture, round(picture.width * rng.uniform(0, 0.08)), lid)
    scan = scan.rotate(rng.uniform(-3, 3), Image.Resampling.BICUBIC, fillcolor=lid)
    scan = scan.filter(ImageFilter.GaussianBlur(rng.uniform(0.3, 1)))
    return toned(rng, ImageOps.scale(scan, rng.uniform(0.7, 1.3)))


def mixed(rng: Rng, picture: Picture) -> Picture:
    """Two of the plain alterations, one after the other."""
    for at in sorted(rng.choice(4, 2, replace=False)):
        picture = [cropped, captioned, turned, resized][at](rng, picture)
    return picture


PLAIN: dict[str, Alteration] = {
    "resized": resized,
    "recompressed": lambda _, picture: picture,
    "cropped": cropped,
    "turned": turned,
    "captioned": captioned,
}
HARD: dict[str, Alteration] = {
    "grey": lambda _, picture: picture.convert("L"),
    "sepia": sepia,
    "toned": toned,
    "rescanned": rescanned,
    "mixed": mixed,
}


def card_back(rng: Rng) -> Picture:
    """One printed form, with from one to eight lines of script, and often the one stamp."""
    shade = int(rng.integers(-5, 6))
    card = Image.new("RGB", (720, 460), (236 + shade, 226 + shade, 200 + shade))
    pen, printed = ImageDraw.Draw(card), (70, 50, 40)
    pen.text((250, 25), "POST CARD", printed, ImageFont.load_default(40))
    pen.text((60, 85), "This space for messages", printed, ImageFont.load_default(16))
    pen.text((400, 135), "This side for the address only", printed, ImageFont.load_default(16))
    pen.line((370, 90, 370, 430), printed, 2)
    pen.rectangle((610, 20, 695, 120), (170, 50, 50) if rng.random() < 0.6 else None, printed, 2)
    for y in range(230, 420, 55):
        pen.line((400, y, 690, y), printed)
    starts = [(410, 215), (410, 270), (410, 325), *((30, y) for y in range(150, 400, 50))]
    for x, y in starts[: rng.integers(1, 9)]:
        steps = np.arange(rng.integers(60, 130))
        phase = np.cumsum(rng.uniform(0.3, 1.1, len(steps)))
        height = np.repeat(rng.uniform(3, 14, len(steps)), 6)[: len(steps)]
        line = zip(x + 2 * steps + 5 * np.cos(phase), y + height * np.sin(phase), strict=True)
        pen.line(list(line), (40, 45, 90), 2)
    return card


def sky(rng: Rng) -> Picture:
    """A gradient with faint clouds, and sometimes a sun."""
    y, x = np.mgrid[0:1:256j, 0:1.5:384j]
    top, bottom = rng.uniform([30, 60, 130], [110, 150, 230]), rng.uniform(110, 230, 3)
    clouds = Image.fromarray(rng.normal(0, rng.uniform(2, 9), (5, 6)).astype(np.float32))
    shade = np.asarray(clouds.resize((384, 256), Image.Resampling.BICUBIC))
    away = (x - rng.uniform(0.2, 1.3)) ** 2 + (y - rng.uniform(0.2, 0.8)) ** 2
    shade = shade + pick(rng, [0, 60]) * np.exp(-away / 0.01)
    levels = top + (bottom - top) * y[..., None] + shade[..., None]
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))


def sheet(pictures: list[Picture]) -> Picture:
    """Two pictures side by side, or four in a square."""
    whole = Image.new("RGB", (790, 135 * len(pictures)), WHITE)
    for at, picture in enumerate(pictures):
        whole.paste(ImageOps.contain(picture, (384, 256)), (7 + at % 2 * 392, 7 + at // 2 * 268))
    return whole


def roughness(picture: Picture) -> float:
    return np.abs(np.diff(np.asarray(picture.convert("L"), float))).mean()


def some(rng: Rng, pictures: Named, count: int) -> Named:
    return {name: pictures[name] for name in rng.permutation(list(pictures))[:count]}


def write(rng: Rng, folder: Path, pictures: Named, sources: list[str], kinds: dict) -> None:
    """The pictures, and a copy of each source by each kind of alteration in turn."""
    folder.mkdir(parents=True)
    for name, picture in pictures.items():
        picture.save(folder / f"{name}+original.jpg", quality=92)
    for number, (name, kind) in enumerate(zip(sources, cycle(kinds))):
        quality = rng.integers(30, 50) if kind == "recompressed" else rng.integers(60, 92)
        copy = kinds[kind](rng, pictures[name])
        copy.save(folder / f"{name}+{kind}+{number}.jpg", quality=int(quality))


def collection(rng: Rng, name: str, half: int, data: Path, postcards: Path, corel10k: Path):
    """Its pictures, those of them that are copied, and the kinds of copy."""

    def copying(pictures: Named, count: int, kinds: dict = PLAIN | HARD):
        return pictures, list(some(rng, pictures, count)), kinds

    def halved(files: list[Path]) -> Named:
        return read(sorted(files)[half::2])

    corel = list(data.glob("corel1k/*/*.jpg"))
    small = sorted(file for file in corel10k.glob("*.jpg") if not file.stem.endswith("_0"))
    match name.split("-"):
        case ["corel"]:
            return read(corel), list(some(rng, halved(corel), 200)), PLAIN
        case ["harder"]:
            return copying(halved(corel), 500, PLAIN | HARD)
        case ["smooth"]:
            ranked = sorted(halved(small).items(), key=lambda named: roughness(named[1]))
            return copying(dict(ranked[:200]), 150, PLAIN)
        case ["skies"]:
            return copying({f"sky-{at}": sky(rng) for at in range(60)}, 50, PLAIN)
        case ["textures"]:
            return copying(classes(data / "vistex640", half), 100)
        case ["postcards"]:
            return copying(cards(postcards, half), 60)
        case ["forms"]:
            return copying({f"card-{at}": card_back(rng) for at in range(60)}, 30)
        case ["pages"]:
            return copying({f"page-{at}": page(rng) for at in range(60)}, 30)
        case ["colourways"]:
            patterns = dict(list(classes(data / "vistex640", half).items())[::16])
            return copying(colourways(rng, patterns), 40, PLAIN)
        case ["recoloured"]:
            pictures = some(rng, classes(data / "vistex640", half), 20)
            pictures |= some(rng, halved([it for it in corel if "buses" in it.parent.name]), 10)
            for original, picture in list(pictures.items()):
                red, green, blue = picture.split()
                pictures[f"{original}-swapped"] = Image.merge("RGB", (blue, red, green))
            return copying(pictures, 20, PLAIN)
        case ["crowd"]:
            pictures = some(rng, halved(corel), 50)
            return pictures, [next(iter(pictures))] * 150, PLAIN | HARD
        case ["sheets"]:
            pictures, sources, kinds = copying(some(rng, halved(corel), 30), 30, PLAIN)
            parts = iter(list(pictures.values()))
            for at, count in enumerate([2, 4] * 5):
                pictures[f"sheet-{at}"] = sheet([next(parts) for _ in range(count)])
            return pictures, sources, kinds
        case ["size", count]:
            files = list(rng.permutation(small)[: int(count) * 5 // 6])
            return copying(read(files), int(count) - len(files), PLAIN)
    raise SystemExit(f"there is no collection {name}")


COLLECTIONS = [
    *["corel", "harder", "smooth", "skies", "textures", "postcards"],
    *["forms", "pages", "colourways", "recoloured", "crowd", "sheets"],
]


def main(data: str, postcards: str, corel10k: str, out: str, title: str, *names: str) -> None:
    half = HALVES.index(title)
    for name in names or COLLECTIONS:
        rng = np.random.default_rng([half, zlib.crc32(name.encode())])
        made = collection(rng, name, half, Path(data), Path(postcards), Path(corel10k))
        write(rng, Path(out) / title / name / "pictures", *made)


if __name__ == "__main__":
    main(*sys.argv[1:])
