"""click, imported when first used. That takes a third of a small run, which seldom needs it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import click as click
else:

    class _Deferred:
        def __getattr__(self, name: str) -> Any:
            return getattr(import_module("click"), name)

    click = _Deferred()
