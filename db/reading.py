"""Looking into a file without changing it, whoever may write there."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from db.errors import storage_errors


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    path = path.resolve()
    # To read a WAL file SQLite makes two more beside it, and read-only ones would stay and lock the bot out.
    is_writable = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
    mode = "mode=rw" if is_writable or Path(f"{path}-wal").exists() else "immutable=1"
    with (
        storage_errors(),
        closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True, isolation_level=None)) as sql,
    ):
        yield sql
