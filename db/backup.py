"""Whole copies of the database, safe to take while it is being written."""

import os
from contextlib import closing
from pathlib import Path
from sqlite3 import connect

from db.errors import storage_errors
from db.reading import reading


def copy_database(source: Path, target: Path) -> None:
    """Write one consistent snapshot. `target` appears only when it is whole, readable by its owner alone."""
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        partial.touch(0o600, exist_ok=False)
        with reading(source) as sql:
            sql.execute("VACUUM INTO ?", (str(partial),))
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def restore(backup: Path, target: Path, suffix: str) -> Path | None:
    """Put a copy of the backup in `target`'s place. Returns where the file that was there has gone."""
    staged, aside = target.with_name(f"{target.name}.restoring"), target.with_name(f"{target.name}.{suffix}")
    copy_database(backup, staged)
    with storage_errors(), closing(connect(staged)) as sql, sql:
        # These seeds may have been used and published since the backup was taken.
        sql.execute("DELETE FROM seeds WHERE status = 'next'")
    for ending in ("", "-wal", "-shm"):
        if (old := Path(f"{target}{ending}")).exists():
            old.replace(f"{aside}{ending}")
    staged.replace(target)
    return aside if aside.exists() else None
