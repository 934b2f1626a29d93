"""Finds what a photograph shows with RootSIFT, a FAISS inverted file and RANSAC."""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import cv2
import faiss
import numpy as np

from material import Array
from timing import timed

FEATURES = 1000
CONTRAST = 0.02
STORED_SIDE, QUERY_SIDE = 512, 640
INDEX, TRAINING, PROBES = "IVF1024,SQ8", 100_000, 4
NEIGHBOURS = 8
VERIFIED = 10


def features(file: Path | str, long_side: int = STORED_SIDE) -> tuple[Array, Array]:
    """Places, and descriptors as bytes."""
    grey = cv2.imread(str(file), cv2.IMREAD_GRAYSCALE)
    if (scale := long_side / max(grey.shape)) < 1:
        grey = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    points, found = cv2.SIFT_create(FEATURES, 3, CONTRAST).detectAndCompute(grey, None)
    places = np.array([point.pt for point in points], np.float32).reshape(-1, 2)
    return places, np.zeros((0, 128), np.uint8) if found is None else found.astype(np.uint8)


def extraction(width: str, height: str, *files: str) -> float:
    """The milliseconds that SIFT takes for all these grey pictures, for as many features as ours."""
    shape, sift = (int(height), int(width)), cv2.SIFT_create(550, 3, CONTRAST)
    pictures = [np.fromfile(file, np.uint8, np.prod(shape)).reshape(shape) for file in files]
    return timed(lambda _: [sift.detectAndCompute(grey, None) for grey in pictures], range(3))[0]


def rooted(descriptors: Array) -> Array:
    return np.sqrt(descriptors / (descriptors.sum(1, np.float32, keepdims=True) + 1))


def indexed(files: list[Path], kept: str) -> tuple[faiss.Index, Array, Array]:
    """The index, and each feature's picture and place. Building takes minutes, so it is kept."""
    if not Path(kept).exists():
        with ProcessPoolExecutor() as pool:
            places, each = zip(*pool.map(features, files, chunksize=100), strict=True)
        owners = np.repeat(np.arange(len(files)), list(map(len, each)))
        np.savez(f"{kept}.npz", owners=owners, places=np.vstack(places))
        descriptors, index = np.vstack(each), faiss.index_factory(128, INDEX)
        index.train(rooted(descriptors[:: len(descriptors) // TRAINING]))
        for batch in np.array_split(descriptors, 100):
            index.add(rooted(batch))
        faiss.write_index(index, kept)
    arrays = np.load(f"{kept}.npz")
    return faiss.read_index(kept), arrays["owners"], arrays["places"]


def sift(pictures: str, kept: str, *photos: str) -> dict[str, object]:
    """The median milliseconds from a photo's file to its source, and the source found for each."""
    files = sorted(Path(pictures).rglob("*.jpg"))
    index, owners, stored = indexed(files, kept)
    index.nprobe = PROBES

    def source_of(photo: str) -> int:
        places, descriptors = features(photo, QUERY_SIDE)
        distances, nearest = index.search(rooted(descriptors), NEIGHBOURS)
        pictures = owners[nearest]
        votes = np.bincount(pictures.ravel(), (distances[:, -1:] - distances).ravel())

        def inliers(picture: int) -> int:
            rows, columns = np.nonzero(pictures == picture)
            if len(rows) < 4:
                return 0
            theirs = stored[nearest[rows, columns]]
            mask = cv2.findHomography(places[rows], theirs, cv2.USAC_DEFAULT, 5)[1]
            return 0 if mask is None else len(np.unique(theirs[mask.ravel() > 0], axis=0))

        return int(max(np.argsort(-votes)[:VERIFIED], key=inliers))

    ms, sources = timed(source_of, photos)
    return {"ms": ms, "sources": [files[n].relative_to(pictures).as_posix() for n in sources]}
