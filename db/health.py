"""Whether a file is fit to serve from. Each requirement may raise `StorageError`, and changes nothing."""

import os
from contextlib import closing
from pathlib import Path

from db.database import Connection, connect
from db.errors import Damaged, StorageError, storage_errors
from db.reading import reading
from db.schema import version_of


def require_ours(path: Path) -> None:
    if not path.is_file():
        raise StorageError("there is no database here")
    with reading(path) as sql:
        if not version_of(sql):
            raise StorageError("the database is empty")


def require_sound(path: Path) -> None:
    with reading(path) as sql:
        version_of(sql)
        if sql.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise Damaged("the database is damaged: restore a backup")


def require_writable(path: Path) -> None:
    for file in (path, Path(f"{path}-wal"), Path(f"{path}-shm")):
        if file.exists() and not os.access(file, os.W_OK):
            raise StorageError(f"the database is not writable: this user may not write to {file.name}")
    with storage_errors(), closing(connect(path)) as sql:
        sql.execute("BEGIN IMMEDIATE")
        sql.execute(f"PRAGMA user_version = {version_of(sql)}")
        sql.rollback()


def workload(sql: Connection) -> tuple[int, int]:
    """How many tables are waiting on a deadline, as every open one is, and how many jobs are unfinished."""
    tables, jobs = sql.execute(
        "SELECT (SELECT count(*) FROM game_tables WHERE due_at IS NOT NULL), (SELECT count(*) FROM jobs)"
    ).fetchone()
    return tables, jobs
