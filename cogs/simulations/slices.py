"""The part of the queue that runs in the worker process."""

import pickle
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

Result = TypeVar("Result", covariant=True)

SLICE_SECONDS = 0.25


class Simulation(Protocol[Result]):
    """Work that can be put down between steps. It must be picklable."""

    def prepare(self) -> None:
        """Compile or load what `advance` needs. Called before each slice, and not counted as work."""

    def advance(self) -> float:
        """Do a few hundredths of a second of work, and return the fraction done."""

    def result(self) -> Result:
        """Plain data, once the fraction done has reached 1."""


@dataclass(frozen=True, slots=True)
class Paused:
    state: bytes
    """The pickled simulation, so that the bot's process never imports what it is made of."""
    done: float
    cpu_seconds: float


@dataclass(frozen=True, slots=True)
class Finished(Generic[Result]):
    result: Result


def run_slice(work: Callable[[], Simulation[Result]] | bytes) -> Paused | Finished[Result]:
    """Start a simulation, or take up a paused one, and run it for a fraction of a second."""
    simulation: Simulation[Result] = pickle.loads(work) if isinstance(work, bytes) else work()
    simulation.prepare()
    began = time.process_time()
    while (done := simulation.advance()) < 1:
        if (spent := time.process_time() - began) >= SLICE_SECONDS:
            return Paused(pickle.dumps(simulation), done, spent)
    return Finished(simulation.result())
