"""Reads another process's CPU time and memory. Linux only."""

import time
from contextlib import suppress

import psutil


def cpu_seconds(pid: int) -> float:
    """All of the process's threads, to the nanosecond."""
    return time.clock_gettime(~pid << 3 | 2)


def family(pid: int) -> list[psutil.Process]:
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]


def family_cpu_seconds(pid: int) -> float:
    return sum(cpu_seconds(each.pid) for each in family(pid))


def megabytes(pid: int) -> tuple[float, float]:
    """The process and its workers: resident memory, and the same with shared pages counted once (PSS)."""
    resident = shared_once = 0
    for each in family(pid):
        with suppress(psutil.NoSuchProcess):
            memory = each.memory_full_info()
            resident, shared_once = resident + memory.rss, shared_once + memory.pss
    return resident / 1e6, shared_once / 1e6


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]
