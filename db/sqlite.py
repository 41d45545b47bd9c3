"""The SQLite engine: one file, and one write lock for every server."""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from db.errors import StorageError, storage_errors
from db.grouping import Errand, run_together
from db.schema import migrate
from db.sql import LOCK_WAIT_SECONDS, Connection

R = TypeVar("R")


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )
    connection.row_factory = sqlite3.Row
    try:
        connection.execute("PRAGMA synchronous = FULL")
        # On macOS a plain fsync leaves the data in the drive's cache. Elsewhere this does nothing.
        connection.execute("PRAGMA fullfsync = ON")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("PRAGMA journal_size_limit = 67108864")
    except BaseException:
        connection.close()
        raise
    return connection


class _Lane(aiosqlite.Connection):
    """A connection that runs whole transactions, so that coroutines can never share one.

    aiosqlite has no public way to run a function on its thread, and a hop for each statement triples the
    slowest answers. So this class, and no other, uses its private `_execute`, `_conn` and `_thread`.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__(lambda: connection, iter_chunk_size=64)
        # A test harness that never closes the bot must still be able to exit.
        self._thread.daemon = True
        self._patience = 0
        self._waiting: deque[Errand[Any]] = deque()

    async def transact(self, begin: str, work: Callable[[Connection], R], *, may_share: bool = False) -> R:
        give_up_at, errand = time.perf_counter() + LOCK_WAIT_SECONDS, Errand(work, may_share=may_share)
        self._waiting.append(errand)
        result: R = await self._execute(self._transact, begin, errand, give_up_at)  # type: ignore[no-untyped-call]
        return result

    def _transact(self, begin: str, errand: Errand[R], give_up_at: float) -> R:
        with storage_errors():
            if not errand.is_taken:
                self._waiting.popleft()
                self._begin(begin, give_up_at)
                run_together(self._conn, errand, self._waiting)
            if errand.error is not None:
                raise errand.error
        return errand.result

    def _begin(self, begin: str, give_up_at: float) -> None:
        # Time in the queue counts, or each of many waiting writes would wait out a lock in turn.
        patience = max(50, int(round(give_up_at - time.perf_counter(), 1) * 1000))
        if patience != self._patience:
            self._conn.execute(f"PRAGMA busy_timeout = {patience}")
            self._patience = patience
        self._conn.execute(begin)


class Sqlite:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lanes = AsyncExitStack()

    async def open(self) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(f"the database's folder cannot be made: {error.strerror}") from error
        with storage_errors():
            self._writer = await self._open_lane(self._connect_and_migrate)
            self._reader = await self._open_lane(partial(connect, self._path))
            self._reporter = await self._open_lane(partial(connect, self._path))

    async def close(self) -> None:
        await self._lanes.aclose()

    async def write(self, guild_id: int | None, work: Callable[[Connection], R]) -> R:
        return await self._writer.transact("BEGIN IMMEDIATE", work, may_share=guild_id is not None)

    async def read(self, work: Callable[[Connection], R]) -> R:
        return await self._reader.transact("BEGIN", work)

    async def report(self, work: Callable[[Connection], R]) -> R:
        return await self._reporter.transact("BEGIN", work)

    async def _open_lane(self, connector: Callable[[], sqlite3.Connection]) -> _Lane:
        # If it failed on aiosqlite's own thread, that would outlive the loop and print a traceback.
        lane = _Lane(await asyncio.to_thread(connector))
        await self._lanes.enter_async_context(lane)
        return lane

    def _connect_and_migrate(self) -> sqlite3.Connection:
        connection = connect(self._path)
        try:
            migrate(connection, self._path)
            # Or each savepoint would keep its pages in a file of its own.
            connection.execute("PRAGMA temp_store = MEMORY")
        except BaseException:
            connection.close()
            raise
        return connection
