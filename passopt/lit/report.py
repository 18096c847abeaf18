"""Telling people how a run goes: failures as they come, a progress bar, a summary."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from passopt.lit.outcome import FAILURES, SUCCESSES, Outcome

Listener = Callable[[str, Outcome], None]


@contextmanager
def listening(total: int, verbose: bool) -> Iterator[Listener]:
    """A function to call with the name and outcome of each test."""

    def is_shown(outcome: Outcome) -> bool:
        return verbose or outcome.is_failure or outcome.code == "UPDATED"

    def write_plainly(name: str, outcome: Outcome) -> None:
        if is_shown(outcome):
            print(f"{outcome.code}: {name}{_details(outcome)}", flush=True)

    if not sys.stdout.isatty():
        yield write_plainly
        return

    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn
    from rich.text import Text

    # Workers are forked while the bar is up, so it must not have a thread of its own.
    columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    bar = Progress(
        *columns, auto_refresh=False, transient=True, redirect_stdout=False, redirect_stderr=False
    )
    task = bar.add_task("", total=total)
    drawn = 0.0

    def write_above_bar(name: str, outcome: Outcome) -> None:
        nonlocal drawn
        bar.advance(task)
        if is_shown(outcome):
            code = outcome.code, "bold red" if outcome.is_failure else "green"
            bar.console.print(Text.assemble(code, f": {name}{_details(outcome)}"), soft_wrap=True)
        if bar.get_time() - drawn > 0.1:
            bar.refresh()
            drawn = bar.get_time()

    with bar:
        yield write_above_bar


def summary(results: list[tuple[str, Outcome]], seconds: float) -> str:
    counts = Counter(outcome.code for _, outcome in results)
    labels = {code: code.lower() for code in counts} | SUCCESSES | FAILURES
    parts = [f"{counts[code]} {label}" for code, label in sorted(labels.items()) if counts[code]]
    failures = [f"  {outcome.code}: {name}\n" for name, outcome in results if outcome.is_failure]
    heading = ["Failing tests:\n"] if failures else []
    return "".join([*heading, *failures, f"{', '.join(parts) or 'no tests'} in {seconds:.2f}s"])


def _details(outcome: Outcome) -> str:
    if outcome.is_failure:
        return f"\n{outcome.detail.rstrip()}\n"
    return f" ({outcome.detail})" if outcome.code == "UNSUPPORTED" else ""
