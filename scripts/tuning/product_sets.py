"""Makes catalogues of 300 textured products, and synthetic phone photos of them.

Usage: product_sets.py DATA OUT

DATA holds vistex640. Every fourth texture is a floor, and the others are made into three catalogues
in OUT. OUT/tuning and OUT/held-out get the photos for each, with truth files. Textures and floors go
to the halves in turn, so those share none.

  colourways  Each texture as it is and in nine inks. A photo shows another piece of the product.
  shades      The same in ten shades that are hard to tell apart.
  tiles       Ten pieces of each texture, as they are. A photo shows the very piece.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from photo_sets import Query, Rng, write
from split import inked

VARIANTS = 10
PHOTO = (640, 480)
CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
CONDITIONS = ["plain", "warm", "slant", "floor", "floor+warm", "floor+slant", "floor+slant+warm"]


class Product(NamedTuple):
    half: int
    name: str
    listed: Image.Image
    photographed: Image.Image


def texture(folder: Path) -> Image.Image:
    whole = Image.new("RGB", (512, 512))
    for at, file in enumerate(sorted(folder.iterdir())):
        with Image.open(file) as tile:
            whole.paste(tile, (at % 4 * 128, at // 4 * 128))
    return whole


def gained(picture: Image.Image, gains: np.ndarray) -> Image.Image:
    return Image.fromarray((np.asarray(picture) * gains).round().clip(0, 255).astype(np.uint8))


def products(kind: str, textures: dict[str, Image.Image], rng: Rng) -> Iterator[Product]:
    for number, (title, whole) in enumerate(textures.items()):
        first_hue = rng.random()
        for at in range(VARIANTS):
            half, name = number % 2, f"{title}-{at}.jpg"
            if kind == "tiles":
                x, y = at % 4 * 128, at // 4 * 128
                piece = whole.crop((x, y, x + 128, y + 128))
                yield Product(half, name, piece, piece)
                continue
            if kind == "shades":
                dyed = gained(whole, rng.uniform(0.88, 1.12, 3))
            else:
                dyed = inked(rng, whole, first_hue + at / (VARIANTS - 1)) if at else whole
            yield Product(
                half, name, dyed.crop((0, 128, 256, 384)), dyed.crop((256, 128, 512, 384))
            )


def camera(rng: Rng, slants: bool, turn: float) -> np.ndarray:
    """From the plane of a product, which spans -1 to 1, to that of the photo."""

    def rotation(axis: int, degrees: float) -> np.ndarray:
        cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        return np.roll([[1, 0, 0], [0, cosine, -sine], [0, sine, cosine]], axis, (0, 1))

    pitch, yaw = (-rng.uniform(25, 45), rng.uniform(-12, 12)) if slants else (0, 0)
    pose = rotation(0, pitch) @ rotation(1, yaw) @ rotation(2, rng.uniform(-turn, turn))
    distance = rng.uniform(3.5, 5)
    return np.column_stack([pose[:, :2], [0, 0, distance]]) / [[1], [1], [distance]]


def seen(plane: Image.Image, reach: float, view: np.ndarray, size: tuple[int, int]) -> Image.Image:
    """A plane that spans -reach to reach, through a homography that ends in pixels."""
    middle = plane.width / 2
    to_pixels = np.array([[middle / reach, 0, middle], [0, middle / reach, middle], [0, 0, 1]])
    back = to_pixels @ np.linalg.inv(view)
    numbers = (back / back[2, 2]).ravel()[:8].tolist()
    return plane.transform(size, Image.Transform.PERSPECTIVE, numbers, Image.Resampling.BICUBIC)


def mirrored_around(piece: Image.Image, times: int) -> Image.Image:
    margin = [(times * piece.width,) * 2] * 2 + [(0, 0)]
    return Image.fromarray(np.pad(np.asarray(piece), margin, "symmetric"))


def photo(rng: Rng, piece: Image.Image, floor: Image.Image, condition: str) -> Image.Image:
    on_floor = "floor" in condition
    view = camera(rng, "slant" in condition, 10 if on_floor else 2)
    if on_floor:
        corners = np.column_stack([CORNERS, np.ones(4)]) @ view.T
        reach = np.abs(corners[:, :2] / corners[:, 2:]).max(0)
        size, scale = PHOTO, rng.uniform(0.55, 0.88) * (np.array(PHOTO) / 2 / reach).min()
        x, y = np.array(size) / 2 + rng.uniform(-0.05, 0.05, 2) * PHOTO[1]
    else:
        size, scale = (PHOTO[1], PHOTO[1]), rng.uniform(1, 1.1) * PHOTO[1] / 2
        x, y = np.array(size) / 2
    view = np.array([[scale, 0, x], [0, scale, y], [0, 0, 1]]) @ view
    if on_floor:
        scene = seen(mirrored_around(floor, 1), 8, view, size)
        tile = seen(piece.convert("RGBA"), 1, view, size)
        scene.paste(tile, mask=tile)
    else:
        scene = seen(mirrored_around(piece, 2), 5, view, size)

    gains = np.full(3, rng.uniform(0.92, 1.08))
    if "warm" in condition:
        gains *= np.array([1.18, 1, 0.72]) ** rng.uniform(0.5, 1.2)
    falloff = 1 + np.linspace(-1, 1, size[0])[:, None] * rng.uniform(-0.06, 0.06)
    noise = rng.normal(1, 0.015, (size[1], size[0], 1))
    return gained(scene.filter(ImageFilter.GaussianBlur(0.6)), gains * falloff * noise)


def photos(listed: list[Product], floors: list[Image.Image], condition: str) -> Iterator[Query]:
    rng = np.random.default_rng(CONDITIONS.index(condition))
    for half, name, _, piece in listed:
        floor = floors[half + 2 * rng.integers(len(floors) // 2)]
        # One floor in four is all but plain, as a table is.
        floor = (
            ImageOps.colorize(floor.convert("L"), "#999", "#bbb") if rng.random() < 0.25 else floor
        )
        yield Query(half, name, photo(rng, piece, floor, condition), [name])


def main(data: Path, out: Path) -> None:
    textures = {folder.name: texture(folder) for folder in sorted((data / "vistex640").iterdir())}
    floors = [textures.pop(name) for name in list(textures)[3::4]]
    for kind in ["colourways", "shades", "tiles"]:
        listed = list(products(kind, textures, np.random.default_rng(0)))
        (out / kind).mkdir(parents=True)
        for product in listed:
            product.listed.save(out / kind / product.name, quality=92)
        write(out, kind, {condition: photos(listed, floors, condition) for condition in CONDITIONS})


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
