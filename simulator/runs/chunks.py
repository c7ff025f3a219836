"""Chunks: the Parquet files of a run, each named FIRST_ID-LAST_ID-CRC32.parquet."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self

import pyarrow as pa
import pyarrow.parquet as pq

from simulator.errors import InputError
from simulator.files.saving import with_retries, write_whole

FOLDER = "players"
STAMP = "villagesim.stamp"  # a key of the Parquet metadata
ENOUGH_GAMES = 2048  # a chunk is written at once when it has this many games
_NAME = re.compile(r"(\d{12})-(\d{12})-([0-9a-f]{8})\.parquet")


class Chunk(NamedTuple):
    path: Path
    ids: range
    checksum: int

    @classmethod
    def named(cls, path: Path) -> Self | None:
        if found := _NAME.fullmatch(path.name):
            return cls(path, range(int(found[1]), int(found[2]) + 1), int(found[3], 16))
        return None

    def is_sound(self) -> bool:
        try:
            return zlib.crc32(with_retries(self.path.read_bytes)) == self.checksum
        except (FileNotFoundError, IsADirectoryError):
            return False


def encode(table: pa.Table, stamp: str) -> bytes:
    """A table as Parquet.

    `stamp` ties the chunk to its run's manifest; runs of format 1 have none.
    """
    sink = pa.BufferOutputStream()
    # Without Arrow's schema, names are read back as plain strings and not as categories.
    with pq.ParquetWriter(sink, table.schema, compression="zstd", store_schema=False) as writer:
        writer.write_table(table)
        if stamp:
            writer.add_key_value_metadata({STAMP: stamp})
    return bytes(sink.getvalue())


def stamp_of(file: pq.ParquetFile) -> str:
    return str((file.metadata.metadata or {}).get(STAMP.encode(), b"").decode())


def join(parts: Sequence[bytes], stamp: str) -> bytes:
    files = [pq.ParquetFile(pa.BufferReader(part)) for part in parts]
    if len(parts) == 1 and stamp_of(files[0]) == stamp:
        return parts[0]
    return encode(pa.concat_tables(file.read(use_threads=False) for file in files), stamp)


@contextmanager
def opened(path: Path, **options: Any) -> Iterator[pq.ParquetFile]:
    """Open a chunk. Python opens the file, since Arrow takes only names in UTF-8."""
    try:
        with path.open("rb") as file:
            yield pq.ParquetFile(file, **options)
    except (OSError, pa.ArrowException) as error:
        raise InputError(f"The chunk {path} is damaged: {error}") from None


def write_chunk(run: Path, ids: range, content: bytes) -> Chunk:
    checksum = zlib.crc32(content)
    path = run / FOLDER / f"{ids[0]:012}-{ids[-1]:012}-{checksum:08x}.parquet"
    write_whole(path, content)
    return Chunk(path, ids, checksum)


def list_chunks(run: Path, first_game: int = 0) -> list[Chunk]:
    """A run's chunks in order of id. Any other file that a Parquet reader would take is refused."""
    # A listing may miss a file that arrives meanwhile and yet show a later one. A second listing,
    # cut off at the first one's newest file, has no such gap.
    newest = max((path.name for path in (run / FOLDER).glob("[0-9]*")), default="")
    chunks = []
    for path in sorted((run / FOLDER).glob("[!._]*")):
        if not (chunk := Chunk.named(path)) or chunk.ids.start < first_game:
            raise InputError(f"{path} is not a chunk of this run. Move it out of the folder.")
        if path.name <= newest:
            chunks.append(chunk)
    return chunks


def gaps(span: range, covered: Iterable[range]) -> list[range]:
    """The parts of `span` that lie in none of some ranges, which are in order."""
    found, start = [], span.start
    for ids in (*covered, range(span.stop, span.stop)):
        found.append(range(start, min(ids.start, span.stop)))
        start = max(start, ids.stop)
    return [gap for gap in found if gap]


def name_games(ids: range) -> str:
    return f"game {ids[0]:,}" if len(ids) == 1 else f"games {ids[0]:,} to {ids[-1]:,}"
