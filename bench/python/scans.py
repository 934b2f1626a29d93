"""SciPy, NumPy and FAISS, ranking the very records that a site holds (see docs/format.md).

Each takes the numbers of the pictures that serve as queries, and returns the median milliseconds and
the numbers of each query's best matches. All pictures of the site are 384×256.
"""

from collections.abc import Callable, Sequence

import faiss
import numpy as np
from scipy.spatial.distance import cdist

import tables
from material import Array
from timing import timed

TOP = 20
BINS, PADDED_BINS = 59, 64


def records(site: str, method: str, table: str = "histograms") -> Array:
    """A table whose records are all of one length, a row a picture."""
    return np.vstack([np.frombuffer(row, np.uint8) for row in tables.records(site, method, table)])


def rank(distances_to: Callable[[int], Array], numbers: Sequence[str]) -> dict[str, object]:
    def best(number: str) -> object:
        distances = distances_to(int(number))
        nearest = np.argpartition(distances, TOP)[:TOP]
        return nearest[np.argsort(distances[nearest])].tolist()

    ms, tops = timed(best, numbers)
    return {"ms": ms, "tops": tops}


def blocks(site: str, *numbers: str) -> dict[str, object]:
    shares = (
        records(site, "blocks").view("<u2").reshape(-1, PADDED_BINS)[:, :BINS].astype(np.uint32)
    )
    values = np.where(shares, ((shares << 12) | (96 << 23)).view(np.float32), 0).astype(np.float64)
    pictures = values.reshape(-1, 28, BINS)

    def distances_to(number: int) -> Array:
        pairs = cdist(pictures[number], values, "canberra")
        return pairs.reshape(28, -1, 28).min(axis=2).sum(axis=0)

    return rank(distances_to, numbers)


def primitive(site: str, *numbers: str) -> dict[str, object]:
    """The query is the window of 5×4 blocks that starts 3 across and 2 down."""
    counts = records(site, "primitive")[:, 4:].copy().view("<u2")
    counts = counts.reshape(-1, 9, 13, PADDED_BINS)[..., :BINS].astype(np.float32)

    def nearest_windows(query: Array, pictures: Array) -> Array:
        rows = sum(pictures[:, down : down + 6] for down in range(4))
        windows = sum(rows[:, :, across : across + 9] for across in range(5)).reshape(-1, BINS)
        windows /= windows.sum(axis=1, keepdims=True)
        return cdist(query, windows, "canberra").reshape(len(pictures), -1).min(axis=1)

    def distances_to(number: int) -> Array:
        query = counts[number, 2:6, 3:8].sum(axis=(0, 1))[np.newaxis]
        # Batches that fit the processor's cache are the quickest way in NumPy.
        batches = np.array_split(counts, len(counts) // 32)
        return np.concatenate([nearest_windows(query / query.sum(), batch) for batch in batches])

    return rank(distances_to, numbers)


def similar(site: str, *numbers: str) -> dict[str, object]:
    """A signature is a fingerprint of 8 bytes, and then numbers of four bits."""
    packed = records(site, "similar", "signatures")[:, 8:]
    vectors = np.hstack([packed & 15, packed >> 4]).astype(np.float32) * 2 - 15
    index = faiss.IndexFlatIP(vectors.shape[1])
    index.add(vectors)
    return {"ms": timed(lambda number: index.search(vectors[[int(number)]], TOP), numbers)[0]}
