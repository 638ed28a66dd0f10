"""Writes a long table as Parquet, which keeps each column's type and all text as it is. It needs pyarrow."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import IO

import pyarrow as pa
from pyarrow.parquet import ParquetWriter

from touchline.api.files.typed_csv import Rows

ROW_GROUP = 20_000
"""Rows that are gathered in memory before they are written."""
_TYPES = {
    str: pa.string(),
    int: pa.int64(),
    float: pa.float64(),
    bool: pa.bool_(),
    datetime: pa.timestamp("us", "UTC"),
}


@contextmanager
def parquet_writer(file: IO[bytes], columns: Mapping[str, type]) -> Iterator[Callable[[Rows], None]]:
    """Gives a function that writes a batch of rows."""
    schema = pa.schema({name: _TYPES[kind] for name, kind in columns.items()})
    gathered: list[Sequence[object]] = []

    def flush() -> None:
        writer.write_table(pa.table(list(zip(*gathered, strict=True)), schema=schema))
        gathered.clear()

    def write(rows: Rows) -> None:
        gathered.extend(rows)
        if len(gathered) >= ROW_GROUP:
            flush()

    with ParquetWriter(file, schema) as writer:
        yield write
        if gathered:
            flush()
