"""Measuring work as it is done, to learn whether worker processes would pay for the rest."""

import os
from collections.abc import Callable, Sequence
from time import perf_counter, process_time
from typing import TypeVar

Item = TypeVar("Item")

# In seconds.
FIRST_LAP = 0.03
WARM_UP = 0.5  # a first lap shorter than this may have gone on imports and caches
FORK_COST = 0.03


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_until_workers_pay(
    run: Callable[[Item], None],
    items: Sequence[Item],
    jobs: int,
    size: Callable[[Item], int],
    transfer_cost: float,
) -> Sequence[Item]:
    """Run items in order, and return those that are better left to `jobs` workers.

    Work is taken to grow with an item's `size`, and each unit of that costs `transfer_cost`
    seconds more in a worker. Laps double in length, so sizes are seldom summed.
    """
    may_fork = jobs > 1 and len(items) > 2 and hasattr(os, "fork")
    lap, lap_start, work_before = FIRST_LAP, 0, _work_done() if may_fork else 0.0
    deadline = perf_counter() + lap
    for done, item in enumerate(items, 1):
        run(item)
        if may_fork and perf_counter() >= deadline:
            work, rest = _work_done() - work_before, items[done:]
            if len(rest) > 1 and (lap_start or work > WARM_UP):
                rate = work / max(sum(map(size, items[lap_start:done])), 1)
                left = sum(map(size, rest))
                saved = rate * left * (1 - 1 / min(jobs, len(rest)))
                if saved >= 2 * (FORK_COST + transfer_cost * left):
                    return rest
                lap *= 2
            lap_start, work_before, deadline = done, _work_done(), perf_counter() + lap
    return ()


def _work_done() -> float:
    """Processor time, with that of programs that we ran. A busy machine does not inflate it."""
    times = os.times()
    return process_time() + times.children_user + times.children_system
