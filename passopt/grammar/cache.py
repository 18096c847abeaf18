"""Finds a grammar's tables, and rebuilds them when the grammar has changed."""

import marshal
import os
import zlib
from contextlib import suppress
from typing import Any

from passopt.support.files import replace_file

# The symbols that can be parsed on their own.
START_SYMBOLS = {
    "ir": [
        "file", "region", "type", "type_list", "result_types", "attribute", "dictionary",
        "elements", "number", "symbol_name", "affine_map", "affine_sum", "trailing_location",
    ],
    "format": ["format"],
    "rules": ["rules"],
    "pipeline": ["pipeline", "options"],
}  # fmt: skip

# Raise this whenever `compiler.py` changes what it writes.
_LAYOUT = 1

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


def grammar_folder() -> str:
    """Inside the package when installed, and beside it in a checkout."""
    installed = os.path.join(_PACKAGE, "grammars")
    return installed if os.path.isdir(installed) else os.path.join(_PACKAGE, "..", "grammars")


def load_tables(name: str, folder: str | None = None) -> dict[str, Any]:
    path = os.path.join(folder or grammar_folder(), name)
    with open(f"{path}.lark", encoding="utf-8") as stream:
        text = stream.read()
    key = zlib.crc32(f"{_LAYOUT}{START_SYMBOLS[name]}{text}".encode())
    with suppress(OSError, EOFError, ValueError, TypeError), open(f"{path}.tables", "rb") as cached:
        tables: dict[str, Any] = marshal.loads(cached.read())
        if tables["key"] == key:
            return tables
    from passopt.grammar.compiler import compile_grammar

    tables = compile_grammar(text, START_SYMBOLS[name]) | {"key": key}
    with suppress(OSError):  # a read-only checkout still works, only slower
        replace_file(f"{path}.tables", [marshal.dumps(tables)])
    return tables
