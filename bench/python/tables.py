"""Reads a method's table out of a site, as docs/format.md describes it. It checks nothing."""

import json
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple


class Pointer(NamedTuple):
    file: str
    offset: int
    length: int
    records: int


def varint(stream: BytesIO) -> int:
    (byte,) = stream.read(1)
    return byte if byte < 128 else byte - 128 + (varint(stream) << 7)


def target(site: str, pointer: Pointer) -> bytes:
    with Path(site, pointer.file).open("rb") as file:
        file.seek(pointer.offset)
        return file.read(pointer.length)


def data_file(hash_digits: str) -> str:
    return f"patchfind/data/{hash_digits}.bin"


def entries(page: bytes) -> Iterator[Pointer]:
    stream, file, offset = BytesIO(page), "", 0
    while stream.tell() < len(page):
        if varint(stream):
            file, _size, offset = (
                data_file(stream.read(8)[::-1].hex()),
                varint(stream),
                varint(stream),
            )
        length, _checksum, records = varint(stream), stream.read(4), varint(stream)
        _shared, _suffix = varint(stream), stream.read(varint(stream))
        yield Pointer(file, offset, length, records)
        offset += length


def blocks(site: str, method: str, name: str) -> list[Pointer]:
    methods = json.loads(Path(site, "patchfind/index.json").read_text())["index"]["methods"]
    tables = next(stored["tables"] for stored in methods if stored["name"] == method)
    table = next(table for table in tables if table["name"] == name)
    hash_digits, _size, offset, length, _checksum = table["root"]
    pointers = [Pointer(data_file(hash_digits), offset, length, table["records"])]
    for _ in range(table["depth"]):
        pointers = [entry for page in pointers for entry in entries(target(site, page))]
    return pointers


def files(site: str, method: str, name: str) -> list[str]:
    """The files that hold the table's records, as paths within the site."""
    return sorted({block.file for block in blocks(site, method, name)})


def records(site: str, method: str, name: str) -> Iterator[bytes]:
    for block in blocks(site, method, name):
        stream = BytesIO(target(site, block))
        lengths = [varint(stream) for _ in range(varint(stream))]
        yield from map(stream.read, lengths * block.records if len(lengths) == 1 else lengths)
