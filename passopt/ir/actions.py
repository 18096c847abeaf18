"""Actions: steps of a run, such as a pass or a rewrite, that a handler may watch or skip."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, Final

from passopt.ir.core import Operation

PASS_EXECUTION: Final = "pass-execution"
APPLY_PATTERN: Final = "apply-pattern"


class Action:
    """`tag` is the kind of step, and `name` says which pass or pattern it is.

    A pattern's action has the `rewriter` that the pattern will use.
    """

    def __init__(self, tag: str, name: str, op: Operation, rewriter: Any = None) -> None:
        self.tag = tag
        self.name = name
        self.op = op
        self.rewriter = rewriter


# A handler calls its second argument to let the action happen, or skips it by not calling.
ActionHandler = Callable[[Action, Callable[[], None]], None]

_handlers: Final[ContextVar[tuple[ActionHandler, ...]]] = ContextVar("action_handlers", default=())


def actions_are_handled() -> bool:
    """Hot code asks this once, and makes no actions if nothing would see them."""
    return bool(_handlers.get())


def perform(action: Action, step: Callable[[], None]) -> None:
    """Run the step, unless a handler skips it. The first handler installed is the outermost."""
    for handler in reversed(_handlers.get()):
        step = partial(handler, action, step)
    step()


@contextmanager
def handling_actions(handler: ActionHandler) -> Iterator[None]:
    """Within this block, each action goes through `handler` too."""
    token = _handlers.set((*_handlers.get(), handler))
    try:
        yield
    finally:
        _handlers.reset(token)
