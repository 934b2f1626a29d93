"""Makes the collection and the queries on which `keypoints` is tuned, and those that report on it.

Usage: photo_sets.py DATA SOURCES OUT

DATA holds corel1k and postcard-marks.json. SOURCES holds the repositories that docs/keypoints.md
lists, as dvd, gallery, grocery, postcards and corel. OUT/pictures gets 10,000 pictures, and
OUT/postcards the scans. OUT/tuning and OUT/held-out get the queries for each of the two, with truth
files. Covers, paintings, products and classes go to the halves in turn, so those share none.
"""

import csv
import json
import pickle
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, NoReturn

import numpy as np
from PIL import Image, ImageDraw, ImageFont

HALVES = ["tuning", "held-out"]
PICTURES = 10_000
# A distractor whose thumbnail correlates this well with one of Corel-1k is a copy of it.
COPY = 0.95
ALTERED_A_CLASS = 20

Rng = np.random.Generator


class Query(NamedTuple):
    half: int
    name: str
    content: Path | Image.Image
    sources: list[str]
    region: str = ""


class PlainUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(f"{module}.{name} is not plain data")


def copy_to(file: Path, place: Path) -> None:
    place.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(file, place)


def catalogues(data: Path, sources: Path) -> dict[str, list[Path]]:
    packages = sources / "grocery/dataset/iconic-images-and-descriptions/Packages"
    folders = {
        "dvd": sources / "dvd/dvd_covers/Reference",
        "gallery": sources / "gallery/data/BBDD",
        "grocery": packages,
        "corel1k": data / "corel1k",
    }
    return {name: sorted(folder.rglob("*.jpg")) for name, folder in folders.items()}


def distractors(sources: Path, corel1k: list[Path]) -> Iterator[Path]:
    def thumbnail(file: Path) -> np.ndarray:
        with Image.open(file) as picture:
            levels = np.asarray(picture.convert("L").resize((16, 16)), float).ravel()
        return (levels - levels.mean()) / (levels.std() * 16 + 1e-9)

    taken = np.array([thumbnail(file) for file in corel1k])
    for file in sorted(sources.glob("corel/Corel100/*_[1-9]*.jpg")):
        if (taken @ thumbnail(file)).max() < COPY:
            yield file


def covers(sources: Path) -> Iterator[Query]:
    for file in sorted(sources.glob("dvd/dvd_covers/[CDEP]*/*.jpg")):
        name = f"{file.parent.name}-{file.name}"
        yield Query(int(file.stem) % 2, name, file, [f"dvd/{file.name}"])


def walls(sources: Path) -> Iterator[Query]:
    """A photo goes by its first painting, and one of an absent painting by its own number."""
    for folder in ["qsd1_w1", "qsd2_w2", "qsd1_w4/non_augmented"]:
        group = folder.split("/")[0]
        with (sources / "gallery/data" / group / "gt_corresps.pkl").open("rb") as file:
            truth = PlainUnpickler(file).load()
        for number, paintings in enumerate(truth):
            present = [painting for painting in paintings if painting >= 0]
            photo = sources / "gallery/data" / folder / f"{number:05}.jpg"
            paths = [f"gallery/bbdd_{painting:05}.jpg" for painting in present]
            yield Query(([*present, number][0] + 1) % 2, f"{group}-{photo.name}", photo, paths)


def shelves(sources: Path) -> Iterator[Query]:
    for number, product in enumerate(sorted(sources.glob("grocery/dataset/test/Packages/*/*"))):
        for file in sorted(product.glob("*_00[1-4].jpg")):
            yield Query((number + 1) % 2, file.name, file, [f"grocery/{product.name}_Iconic.jpg"])


def marks(data: Path, scans: Path) -> Iterator[Query]:
    """One of the three marks is tuned on."""
    for number, mark in enumerate(json.loads((data / "postcard-marks.json").read_text())):
        region, name = ",".join(map(str, mark["region"])), mark["picture"]
        yield Query(min(number, 1), name, scans / name, [name, *mark["also_in"]], region)


def third(rng: Rng, picture: Image.Image) -> Image.Image:
    width, height = (round(side / 3**0.5) for side in picture.size)
    x, y = rng.integers([picture.width - width, picture.height - height]).tolist()
    return picture.crop((x, y, x + width, y + height))


def screenshot(rng: Rng, picture: Image.Image) -> Image.Image:
    """A post in a phone's feed, light or dark, between lines of made-up words."""
    paper, ink = [("white", "black"), ("#121212", "#dddddd")][rng.integers(2)]
    screen = Image.new("RGB", (1080, 2340), paper)
    pen, font = ImageDraw.Draw(screen), ImageFont.load_default(42)
    for y in range(260, 2200, 66):
        pen.text((40, y), "".join(rng.choice(list("etaoinshrdlucm   "), 48)), ink, font)
    pen.rectangle((0, 0, 1080, 200), "#3b5998")
    width = int(rng.integers(700, 1081))
    shown = picture.resize((width, width * picture.height // picture.width))
    screen.paste(shown, ((1080 - width) // 2, int(rng.integers(300, 700))))
    return screen


def tilted(rng: Rng, picture: Image.Image) -> Image.Image:
    angle = int(rng.choice([-20, 20]))
    return picture.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor="grey")


def quarter_turned(rng: Rng, picture: Image.Image) -> Image.Image:
    return picture.rotate(int(rng.choice([-90, 90])), expand=True)


def altered(data: Path, alter: Callable[[Rng, Image.Image], Image.Image]) -> Iterator[Query]:
    rng = np.random.default_rng(0)
    for number, group in enumerate(sorted((data / "corel1k").iterdir())):
        for file in sorted(group.glob("*.jpg"))[:: 100 // ALTERED_A_CLASS]:
            with Image.open(file) as picture:
                copy = alter(rng, picture.convert("RGB"))
            yield Query(number % 2, file.name, copy, [f"corel1k/{file.name}"])


def write(out: Path, collection: str, sets: dict[str, Iterator[Query]]) -> None:
    rows = [[["query", "path", "region"]] for _ in HALVES]
    for title, queries in sets.items():
        for half, name, content, sources, region in queries:
            rows[half] += [[f"{title}/{name}", source, region] for source in sources or [""]]
            place = out / HALVES[half] / collection / title / name
            if isinstance(content, Path):
                copy_to(content, place)
            else:
                place.parent.mkdir(parents=True, exist_ok=True)
                content.save(place, quality=80)
    for half, truth in zip(HALVES, rows, strict=True):
        with (out / half / f"{collection}.csv").open("w", newline="") as file:
            csv.writer(file).writerows(truth)


def main(data: Path, sources: Path, out: Path) -> None:
    folders, scans = catalogues(data, sources), sources / "postcards/objects"
    room = PICTURES - sum(map(len, folders.values()))
    folders["others"] = list(distractors(sources, folders["corel1k"]))[:room]
    for name, files in folders.items():
        for file in files:
            copy_to(file, out / "pictures" / name / file.name)
    for file in scans.glob("*.jpg"):
        copy_to(file, out / "postcards" / file.name)

    sets = {"dvd": covers(sources), "gallery": walls(sources), "grocery": shelves(sources)}
    alterations = [third, screenshot, tilted, quarter_turned]
    write(out, "pictures", sets | {it.__name__: altered(data, it) for it in alterations})
    write(out, "postcards", {mark.name: iter([mark]) for mark in marks(data, scans)})


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
