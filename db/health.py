"""Whether a file is fit to serve from. Each requirement may raise `StorageError`, and changes nothing."""

from contextlib import closing
from pathlib import Path

from db.database import Connection, connect
from db.errors import StorageError, storage_errors
from db.schema import version_of


def require_ours(path: Path) -> None:
    if not path.is_file():
        raise StorageError("there is no database here")
    with storage_errors(), closing(connect(path)) as sql:
        if not version_of(sql):
            raise StorageError("the database is empty")


def require_sound(path: Path) -> None:
    with storage_errors(), closing(connect(path)) as sql:
        version_of(sql)
        if sql.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise StorageError("the database is damaged: restore a backup")


def require_writable(path: Path) -> None:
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
