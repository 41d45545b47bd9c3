"""Worker processes, so that slow thinking never holds the event loop or its interpreter."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


class WorkerFailed(Exception):
    """The worker process died. The next call gets a new one."""


class Worker:
    """One process, started on first use, that runs picklable top-level functions in turn."""

    def __init__(self, *, only_when_idle: bool = False) -> None:
        self._only_when_idle = only_when_idle
        self._pool: ProcessPoolExecutor | None = None

    async def __call__(self, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return await asyncio.wrap_future(self.submit(function, *args, **kwargs))
        except BrokenProcessPool as error:
            raise WorkerFailed("the worker process stopped") from error

    def submit(self, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        """Start work without waiting for it, as a warm-up does."""
        if self._pool is not None:
            try:
                return self._pool.submit(function, *args, **kwargs)
            except BrokenProcessPool:
                self.stop()
        # Forking would copy the database's threads and locks.
        context = multiprocessing.get_context("spawn")
        self._pool = ProcessPoolExecutor(1, context, initializer=_prepare, initargs=(self._only_when_idle,))
        return self._pool.submit(function, *args, **kwargs)

    def stop(self) -> None:
        """End the process now, even in mid-task. Whoever waits on it gets `WorkerFailed`."""
        pool, self._pool = self._pool, None
        if pool is not None:
            # Before Python 3.14 there is no public way to end a busy worker.
            for process in list(pool._processes.values()):
                process.kill()
            pool.shutdown(wait=False)


class Workers:
    """Two processes, so that a simulation never keeps HAL waiting."""

    def __init__(self) -> None:
        self.think = Worker()
        self.simulate = Worker(only_when_idle=True)

    def stop(self) -> None:
        self.think.stop()
        self.simulate.stop()


def _prepare(only_when_idle: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if only_when_idle:
        # Each exists only on some systems. A niced process still holds its core for a whole time slice.
        with suppress(AttributeError, OSError):
            os.nice(19)
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(0)
