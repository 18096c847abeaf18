"""Dumping the IR before and after passes."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Container
from typing import Any

from passopt.asm.writer import dump_text
from passopt.ir.core import Operation
from passopt.ir.diagnostics import error
from passopt.ir.symbols import symbol_name
from passopt.pm.failures import op_title
from passopt.pm.fingerprint import fingerprint
from passopt.pm.instrumentation import Instrumentation
from passopt.pm.passes import Pass
from passopt.support.files import replace_file
from passopt.support.streams import write_error
from passopt.support.strings import to_bytes

Dump = Callable[[Pass[Any], Operation, str], None]

_LONGEST_NAME = 200  # bytes, which leaves room in a file name for a number


class IRPrinting(Instrumentation):
    """`before` and `after` are the names of passes, or True for all.

    Dumps go to stderr, or to `dump`, which also gets the pass and the op.
    """

    def __init__(
        self,
        *,
        before: Container[str] | bool = False,
        after: Container[str] | bool = False,
        only_on_change: bool = False,
        only_on_failure: bool = False,
        module_scope: bool = False,
        dump: Dump | None = None,
    ) -> None:
        self._before = before
        self._after = after or only_on_failure
        self._only_on_change = only_on_change
        self._only_on_failure = only_on_failure
        self._module_scope = module_scope
        self._dump = dump or (lambda current, op, text: write_error(text))
        self._fingerprints: list[object] = []
        self.runs_in_parallel = not module_scope and dump is None

    def before_pass(self, current: Pass[Any], op: Operation) -> None:
        is_compared = self._only_on_change and _includes(self._after, current)
        self._fingerprints.append(fingerprint(op) if is_compared else None)
        if _includes(self._before, current):
            self._print(f"Before {current.display_name}", current, op)

    def after_pass(self, current: Pass[Any], op: Operation) -> None:
        earlier = self._fingerprints.pop()
        if _includes(self._after, current) and not self._only_on_failure:
            if earlier is None or earlier != fingerprint(op):
                self._print(f"After {current.display_name}", current, op)

    def after_pass_failed(self, current: Pass[Any], op: Operation, failure: object) -> None:
        self._fingerprints.pop()
        if _includes(self._after, current):
            self._print(f"After {current.display_name} Failed", current, op)

    def _print(self, title: str, current: Pass[Any], op: Operation) -> None:
        shown = ancestry(op)[0] if self._module_scope else op
        text = dump_text(shown, local_scope=True) if shown.parent else dump_text(shown)
        scope = f" ({op_title(op)})" if self._module_scope else ""
        header = f"// -----// IR Dump {title} ({current.name}){scope} //----- //"
        self._dump(current, op, f"{header}\n{text}\n\n")


def _includes(chosen: Container[str] | bool, current: Pass[Any]) -> bool:
    return chosen if isinstance(chosen, bool) else current.name in chosen


def ancestry(op: Operation) -> list[Operation]:
    """The ops from the top one down to this."""
    chain = [op]
    while parent := chain[-1].parent_op:
        chain.append(parent)
    return chain[::-1]


class FileTree:
    """A `dump` that writes numbered files, in folders that mirror the nesting of ops."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self._root = os.fspath(folder)
        self._numbers: dict[Operation, int] = {}
        self._folders: dict[Operation, str] = {}
        self._claims: dict[str, int] = {}

    def __call__(self, current: Pass[Any], op: Operation, text: str) -> None:
        self._numbers[op] = self._numbers.get(op, -1) + 1
        folder, prefix = self._root, ""
        for each in ancestry(op):
            folder = self._folder(each, folder)
            prefix += f"{self._numbers.setdefault(each, 0)}_"
        path = os.path.join(folder, f"{prefix}{_file_name(current.name)}.mlir")
        try:
            os.makedirs(folder, exist_ok=True)
            replace_file(path, [to_bytes(text)])
        except OSError as problem:
            raise error(f"cannot write the IR dump '{path}': {problem.strerror}") from None

    def _folder(self, op: Operation, parent: str) -> str:
        """Ops whose names come out the same get a folder each."""
        if op not in self._folders:
            name = f"{op.name.replace('.', '_')}_{symbol_name(op) or 'no-symbol-name'}"
            folder = os.path.join(parent, _file_name(name))
            count = self._claims[folder] = self._claims.get(folder, 0) + 1
            self._folders[op] = folder if count == 1 else f"{folder}~{count}"
        return self._folders[op]


def _file_name(text: str) -> str:
    return to_bytes(re.sub(r"[/\\~\0-\x1f]", "_", text))[:_LONGEST_NAME].decode(errors="ignore")
