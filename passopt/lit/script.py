"""From a test's directives to parsed shell commands, by way of lit's parsers."""

import os
import re
from typing import Any, NamedTuple

from lit import TestRunner
from lit.ShUtil import ShParser
from lit.Test import Test

from passopt.lit.outcome import Unresolved

# A path stays one word whatever it holds: while a line is parsed, private-use characters stand in
# for those that the shell or a later substitution would act on.
_HIDE = {ord(special): 0xF0000 + ord(special) for special in " \t\n|&;<>'\"\\*?%"}
_REVEAL = {hidden: special for special, hidden in _HIDE.items()}


class RunLine(NamedTuple):
    number: int
    text: str
    commands: Any  # lit's Seq or Pipeline

    def __str__(self) -> str:
        return f"RUN at line {self.number}: {self.text}"


def reveal(word: str) -> str:
    """A word of a parsed command, as the program is to get it."""
    return word if word.isascii() else word.translate(_REVEAL)


def expand(test: Test, directives: list[Any], scratch: str, source: str | None) -> list[RunLine]:
    """The RUN lines, with `%t` inside `scratch`. `%s` is `source`, if that is given."""
    config = test.config
    preamble = config.test_format.preamble_commands
    numbers = [0] * len(preamble) + [
        each.start_line_number for each in directives if each.keyword == "RUN:"
    ]
    script = [*preamble, *directives]
    try:
        lines = TestRunner.applySubstitutions(
            script,
            _substitutions(test, script, scratch, source),
            config.available_features,
            config.recursiveExpansionLimit,
        )
    except ValueError as problem:
        raise Unresolved(str(problem)) from None
    # lit puts a marker with the line's number before each command.
    texts = [re.sub(r"^%dbg\([^)]*\)\s*", "", line) for line in lines]
    return [
        RunLine(number, reveal(text), _parse(text, number, config.pipefail))
        for number, text in zip(numbers, texts, strict=True)
        if text
    ]


def _substitutions(test: Test, script: list[Any], scratch: str, source: str | None) -> list[Any]:
    declared = [*test.config.test_format.extra_substitutions, *test.config.substitutions]
    base = os.path.join(scratch, test.path_in_suite[-1])
    standard = TestRunner.getDefaultSubstitutions(test, scratch, base)
    standard = standard[len(test.config.substitutions) :]
    if source is not None:
        standard = [(name, source if name == "%s" else path) for name, path in standard]
    # lit would try each of some forty patterns on each line; few are ever used.
    texts = [getattr(each, "command", None) or getattr(each, "body", each) for each in script]
    written = " ".join([*texts, *(str(value) for _, value in declared)])
    return declared + [(name, path.translate(_HIDE)) for name, path in standard if name in written]


def _parse(text: str, number: int, pipefail: bool) -> Any:
    try:
        return ShParser(text, pipefail=pipefail).parse()
    except Exception as problem:  # the lexer has several ways to trip over an open quote
        reason = f" ({problem})" if isinstance(problem, ValueError) else ""
        raise Unresolved(f"cannot parse RUN at line {number}{reason}: {reveal(text)}") from None
