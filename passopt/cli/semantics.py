"""The instrumentation behind `--verify-semantics`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace

import click

from passopt.cli.reporting import show_message
from passopt.debug.semantics import SemanticCheck


def semantic_check(settings: SimpleNamespace) -> SemanticCheck:
    given = {name: getattr(settings, f"verify_semantics_{name}") for name in ("inputs", "steps")}
    for name, number in given.items():
        if number is not None and number < 1:
            raise click.UsageError(f"--verify-semantics-{name} must be positive")
    return SemanticCheck(
        **{name: number for name, number in given.items() if number is not None},
        seed=settings.verify_semantics_seed,
        bisect=settings.verify_semantics_bisect,
    )


@contextmanager
def checking_semantics(settings: SimpleNamespace) -> Iterator[SemanticCheck]:
    """The summary comes once, after all the pieces of the input."""
    check = semantic_check(settings)
    yield check
    show_message(f"passopt: --verify-semantics: {check.summary()}")
