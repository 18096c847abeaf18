"""Finding the directives in a check file."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from passopt.lit.check.errors import Malformed, Unsupported
from passopt.lit.check.options import Options
from passopt.lit.check.pattern import Pattern, Piece, read_pattern

_KINDS = "NEXT|SAME|NOT|DAG|LABEL|EMPTY"
_NOT_WITH = "DAG|NEXT|SAME|EMPTY"


class Written(NamedTuple):
    """A directive as it stands in the file."""

    line: int
    prefix: str
    kind: str  # empty for a plain one
    times: int
    is_literal: bool
    text: str

    @property
    def name(self) -> str:
        return f"{self.prefix}-{self.kind}" if self.kind else self.prefix


class Directive(NamedTuple):
    written: Written
    pattern: Pattern


def decode(data: bytes, options: Options) -> str:
    """A file as FileCheck sees it: one space for each run of blanks, and Unix line endings."""
    text = data.decode("latin-1").replace("\r\n", "\n")
    if "\r" in text or "\0" in text:
        raise Unsupported("a null character or a lone carriage return")
    if "strict-whitespace" in options:
        return text
    return re.sub("  +", " ", text.replace("\t", " "))


def find_directives(text: str, options: Options) -> Iterator[Written]:
    line, counted = 1, 0
    for found in _scanner(tuple(options.prefixes), tuple(options.comment_prefixes)).finditer(text):
        prefix, separator, kind, times, modifier, pattern, bad = found.groups()
        if prefix is None:
            continue
        line += text.count("\n", counted, found.start())
        counted = found.start()
        if bad or separator == "_" or (times and not 0 < int(times) < 2**31):
            raise Malformed(f"'{found[0].partition(':')[0]}:' is not a directive", line)
        if modifier and not re.fullmatch(r"\{ ?LITERAL ?(, ?LITERAL ?)*\}", modifier):
            raise Unsupported(f"the modifier '{modifier}'")
        kind = "COUNT" if times else kind or ""
        yield Written(line, prefix, kind, int(times or 1), bool(modifier), pattern)


def read_directives(text: str, options: Options) -> list[Directive]:
    directives: list[Directive] = []
    has_position = False
    for written in find_directives(text, options):
        if written.kind in ("NEXT", "SAME", "EMPTY") and not has_position:
            message = f"found '{written.name}' without previous '{written.prefix}: line"
            raise Malformed(message, written.line)
        has_position = has_position or written.kind not in ("DAG", "NOT")
        directives.append(_compile(written, options))
    _require_prefixes({each.written.prefix for each in directives}, options)
    return directives


def implicit_directives(options: Options) -> list[Directive]:
    """Those of `--implicit-check-not`."""
    written = [Written(0, "IMPLICIT-CHECK", "NOT", 1, False, text) for text in options.forbidden]
    return [_compile(each, options) for each in written]


def _compile(written: Written, options: Options) -> Directive:
    text = written.text
    if not ("strict-whitespace" in options and "match-full-lines" in options):
        text = text.strip(" \t") if written.line else text.rstrip(" \t")
    if bool(text) == (written.kind == "EMPTY"):
        state = "non-empty check string for empty check" if text else "empty check string"
        raise Malformed(f"found {state} with prefix '{written.prefix}:'", written.line)
    if written.is_literal or not text:
        return Directive(written, Pattern([Piece(text)], options))
    whole_line = "match-full-lines" in options and written.kind != "NOT"
    try:
        pattern = read_pattern(text, written.line, options, whole_line)
    except Unsupported as problem:
        raise Unsupported(f"{problem} (line {written.line}: {text})") from None
    if written.kind == "LABEL" and (
        "@LINE" in text or any(piece.variable for piece in pattern.pieces)
    ):
        raise Malformed(f"found '{written.name}:' with variable definition or use", written.line)
    return Directive(written, pattern)


def _require_prefixes(used: set[str], options: Options) -> None:
    unused = [prefix for prefix in options.prefixes if prefix not in used]
    is_excused = bool(used) and "allow-unused-prefixes" in options
    if unused and not is_excused and not (options.forbidden and options.has_default_prefix):
        names = ", ".join(f"'{prefix}:'" for prefix in unused)
        raise Malformed(f"no check strings found with prefix{'es' * (len(unused) > 1)} {names}")


@cache
def _scanner(prefixes: tuple[str, ...], comments: tuple[str, ...]) -> re.Pattern[str]:
    """Matches a directive or a comment. Where one prefix starts another, only the longer counts."""

    def any_of(names: tuple[str, ...]) -> str:
        return "|".join(
            name
            + f"(?<![A-Za-z0-9_-]{name})"
            + "".join(
                f"(?!{other[len(name) :]})"
                for other in prefixes + comments
                if other != name and other.startswith(name)
            )
            for name in names
        )

    good = rf"(?:([-_])(?:({_KINDS})|COUNT-([0-9]+)))?(\{{[^}}:\n]*\}})?:(.*)"
    bad = rf"([-_](?:COUNT-|(?:{_NOT_WITH})-NOT:|NOT-(?:{_NOT_WITH}):))"
    return re.compile(f"(?:{any_of(comments)}):.*|({any_of(prefixes)})(?:{good}|{bad})")
