"""The connections. A whole transaction is one function, run in one hop to the connection's thread."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

import aiosqlite

from db.errors import StorageError, storage_errors
from db.schema import migrate

Connection = sqlite3.Connection
P = ParamSpec("P")
R = TypeVar("R")

LOCK_WAIT_SECONDS = 5.0


def connect(path: Path) -> Connection:
    connection = sqlite3.connect(
        path, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )
    connection.row_factory = sqlite3.Row
    try:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("PRAGMA journal_size_limit = 67108864")
    except BaseException:
        connection.close()
        raise
    return connection


class _Lane(aiosqlite.Connection):
    """A connection that runs whole transactions, so that coroutines can never share one."""

    def __init__(self, connection: Connection) -> None:
        super().__init__(lambda: connection, iter_chunk_size=64)
        # A test harness that never closes the bot must still be able to exit.
        self._thread.daemon = True

    async def transact(self, begin: str, work: Callable[[Connection], R]) -> R:
        give_up_at = time.perf_counter() + LOCK_WAIT_SECONDS
        result: R = await self._execute(self._transact, begin, work, give_up_at)  # type: ignore[no-untyped-call]
        return result

    def _transact(self, begin: str, work: Callable[[Connection], R], give_up_at: float) -> R:
        connection = self._conn
        with storage_errors():
            # Time in the queue counts, or each of many waiting writes would wait out a lock in turn.
            patience = max(50, int((give_up_at - time.perf_counter()) * 1000))
            connection.execute(f"PRAGMA busy_timeout = {patience}")
            connection.execute(begin)
            try:
                result = work(connection)
                connection.commit()
            except BaseException:
                connection.rollback()
                raise
        return result


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lanes = AsyncExitStack()

    async def open(self) -> None:
        """Create or migrate the file, or raise `StorageError` and leave it as it was."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(f"the database's folder cannot be made: {error.strerror}") from error
        try:
            with storage_errors():
                self._writer = await self._open_lane(self._connect_and_migrate)
                self._reader = await self._open_lane(partial(connect, self.path))
                self._reporter = await self._open_lane(partial(connect, self.path))
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        await self._lanes.aclose()

    async def __aenter__(self) -> Self:
        await self.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def write(
        self, work: Callable[Concatenate[Connection, P], R], *args: P.args, **kwargs: P.kwargs
    ) -> R:
        """Run `work` in one transaction: all of it is stored, or none."""
        return await self._writer.transact("BEGIN IMMEDIATE", lambda sql: work(sql, *args, **kwargs))

    async def read(
        self, work: Callable[Concatenate[Connection, P], R], *args: P.args, **kwargs: P.kwargs
    ) -> R:
        """Run a quick query on one consistent snapshot. Every click waits in this lane."""
        return await self._reader.transact("BEGIN", lambda sql: work(sql, *args, **kwargs))

    async def report(
        self, work: Callable[Concatenate[Connection, P], R], *args: P.args, **kwargs: P.kwargs
    ) -> R:
        """Like `read`, in a lane of its own, for queries that may be slow."""
        return await self._reporter.transact("BEGIN", lambda sql: work(sql, *args, **kwargs))

    async def _open_lane(self, connector: Callable[[], Connection]) -> _Lane:
        # If it failed on aiosqlite's own thread, that would outlive the loop and print a traceback.
        lane = _Lane(await asyncio.to_thread(connector))
        await self._lanes.enter_async_context(lane)
        return lane

    def _connect_and_migrate(self) -> Connection:
        connection = connect(self.path)
        try:
            migrate(connection, self.path)
        except BaseException:
            connection.close()
            raise
        return connection
