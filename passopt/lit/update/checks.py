"""The directives for one piece of output, in a block for each function."""

import re
from typing import NamedTuple

from passopt.lit.update.quoting import Quoter
from passopt.lit.update.variables import Variables

_NAME = r"[A-Za-z0-9_$.-]+"
_STRING = r'"(?:[^"\\]|\\.)*"'
_TOKEN = re.compile(rf"{_STRING}|[%^#!]{_NAME}")
_RESULTS = re.compile(rf"(?:%{_NAME}(?::[0-9]+)?, )*%{_NAME}(?::[0-9]+)? = ")
_ALIAS_DEFINITION = re.compile(rf"([#!]{_NAME}) = ")
_FUNCTION = re.compile(
    rf'\s*(?:[\w.]*func\b[^@%"(]*@({_NAME}|{_STRING})\s*\('
    rf'|"[\w.]*func"\(\).*\bsym_name = ({_STRING}))'
)


class Check(NamedTuple):
    suffix: str
    pattern: str


class Block(NamedTuple):
    function: str | None  # None for what comes before the first
    checks: list[Check]


def function_name(line: str) -> str | None:
    """The name of the function that starts on this line, if one does."""
    found = _FUNCTION.match(line)
    return (found[1] or found[2]).strip('"') if found else None


def blocks_for(lines: list[str], quote: Quoter, whole_lines: bool) -> list[Block]:
    """`whole_lines` is for `--match-full-lines`, under which a line cannot be split."""
    writer = _LineWriter(lines, quote, whole_lines)
    blocks = [Block(None, [])]
    suffix = ""
    for line in lines:
        if not line.strip(" \t"):
            suffix = ""
            continue
        if (name := function_name(line)) is not None:
            blocks.append(Block(name, writer.function_checks(line)))
        else:
            blocks[-1].checks.extend(_as_checks(suffix, writer.patterns(line)))
        suffix = "-NEXT"
    return [block for block in blocks if block.checks]


class _LineWriter:
    def __init__(self, lines: list[str], quote: Quoter, whole_lines: bool) -> None:
        self._aliases = {found[1] for line in lines if (found := _ALIAS_DEFINITION.match(line))}
        self._quote = quote
        self._whole_lines = whole_lines
        self._variables = Variables()

    def function_checks(self, line: str) -> list[Check]:
        """A label can hold no variable, so it ends where the arguments start."""
        self._variables.start_line(_indentation(line))
        self._variables.start_function()
        first, *rest = self.patterns(line)
        if not self._names(line):
            return [Check("-LABEL", first)]
        header = _FUNCTION.match(line)
        assert header
        if self._whole_lines or self._names(header[0]):
            return _as_checks("", [first, *rest])
        label = self._quote(header[0])
        arguments = " " * (_indentation(line) + 4) + first.removeprefix(label)
        return _as_checks("-LABEL", [label, arguments, *rest])

    def patterns(self, line: str) -> list[str]:
        """One, unless a name is used on the line that captures it, which LLVM limits."""
        line = line.rstrip(" \t")
        indentation = _indentation(line)
        if not line.startswith("^", indentation):
            self._variables.start_line(indentation)
        elif not self._whole_lines:
            line = re.sub(r": +// .*", ":", line)  # the predecessors only repeat the branches
        results = _RESULTS.match(line, indentation)
        patterns = [[self._start_anchor(line)]]
        captured: set[str] = set()
        position = 0
        for found in self._names(line):
            name = found[0]
            patterns[-1].append(self._quote(line[position : found.start()]))
            position = found.end()
            if name in captured and not self._whole_lines:
                patterns.append([" " * (indentation + 4)])
                captured.clear()
            regex = ""
            depth = _scope_depth(found, indentation, results.end() if results else 0)
            if self._variables.is_new(name, depth):
                captured.add(name)
                regex = ":.*" if _is_sole_definition(found, indentation) else ":[^ ]+"
            patterns[-1].append(f"{name[0]}[[{self._variables.variable(name)}{regex}]]")
        patterns[-1].append(self._quote(line[position:]))
        # Otherwise `%1` would match the start of `%12`, and `4` that of `42`.
        if position == len(line) or re.search(r"(?<![\w.])[0-9][0-9.]*$", line[-40:]):
            patterns[-1].append("{{$}}")
        return ["".join(parts).rstrip(" ") for parts in patterns]

    def _names(self, line: str) -> list[re.Match[str]]:
        tokens = _TOKEN.finditer(line)
        return [each for each in tokens if each[0][0] in "%^" or each[0] in self._aliases]

    @staticmethod
    def _start_anchor(line: str) -> str:
        return "{{^}}" if re.match("-?[0-9]", line) else ""


def _scope_depth(found: re.Match[str], indentation: int, results_end: int) -> int | None:
    """The indentation of the region that a name belongs to, if this looks like its definition."""
    is_block_header = found.string.startswith("^", indentation)
    if found[0][0] == "^":  # a block is named only in its own region, and often before it starts
        return indentation + is_block_header
    if found[0][0] != "%":
        return None
    if found.end() < results_end:
        return indentation
    return indentation + 1 if found.string.startswith((":", " = "), found.end()) else None


def _is_sole_definition(found: re.Match[str], indentation: int) -> bool:
    return found.start() == indentation and found.string.startswith(" = ", found.end())


def _as_checks(suffix: str, patterns: list[str]) -> list[Check]:
    return [Check(suffix, patterns[0]), *(Check("-SAME", each) for each in patterns[1:])]


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
