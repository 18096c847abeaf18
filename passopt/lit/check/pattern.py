"""One pattern, and the search for it."""

import io
import re
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from passopt.lit.check.errors import Unsupported
from passopt.lit.check.options import Options
from passopt.lit.check.regex import Regex, translate

if TYPE_CHECKING:
    from filecheck.parser import Parser

_MOST_BACK_REFERENCES = 9  # LLVM's limit
_MOST_WILDCARDS = 16  # each can double the time that Python's backtracking takes


class Piece(NamedTuple):
    """Plain text, a regular expression that may define a variable, or the use of a variable."""

    text: str = ""
    regex: Regex | None = None
    variable: str = ""


class UndefinedVariable(Exception):
    pass


class Pattern:
    def __init__(self, pieces: list[Piece], options: Options) -> None:
        self.pieces = pieces
        self._flags = re.ASCII | re.MULTILINE | (re.IGNORECASE if "ignore-case" in options else 0)
        self._regexes = [piece.regex for piece in pieces if piece.regex]
        self._is_fixed = not self._regexes and "ignore-case" not in options

    @property
    def uses(self) -> list[str]:
        return [piece.variable for piece in self.pieces if piece.variable and not piece.regex]

    def search(
        self, text: str, start: int, end: int, variables: dict[str, str]
    ) -> tuple[int, int] | None:
        """The leftmost, longest match in a range of the text. It sets the variables it defines."""
        if self._is_fixed:
            fixed = "".join([each.text or _value(each.variable, variables) for each in self.pieces])
            if not fixed:
                raise Unsupported("a pattern that is only an empty variable")
            position = text.find(fixed, start, end)
            return None if position < 0 else (position, position + len(fixed))
        offset = 0
        if any(regex.has_start_anchor for regex in self._regexes):
            # For LLVM, `^` matches where the search starts too.
            text, offset, start, end = text[start:end], start, 0, end - start
        sources, groups = self._sources(variables)
        if not any(sources):
            raise Unsupported("a pattern that is only an empty variable")
        found = _compile("".join(sources), self._flags).search(text, start, end)
        if found is None:
            return None
        if not self._is_greedy_longest():
            found = self._lengthen(found, sources, bool(groups))
        variables.update({name: found[group] for name, group in groups.items()})
        return found.start() + offset, found.end() + offset

    def _sources(self, variables: dict[str, str]) -> tuple[list[str], dict[str, int]]:
        """Python's spelling of each piece, and the group of each variable that is defined."""
        sources = []
        groups: dict[str, int] = {}
        group_count = 0
        for piece in self.pieces:
            if piece.regex:
                sources.append(f"({piece.regex.source})")
                group_count += 1
                if piece.variable:
                    groups[piece.variable] = group_count
            elif piece.variable in groups:
                sources.append(f"(?:\\{groups[piece.variable]})")
            else:
                sources.append(re.escape(piece.text or _value(piece.variable, variables)))
        return sources, groups

    def _is_greedy_longest(self) -> bool:
        """Whether Python's first match is sure to be the one that POSIX wants.

        It is in a chain of characters and repeats with text between: there two ways of matching
        cannot cross without meeting, so the greedy one could follow any other that ends later.
        """
        defined = {piece.variable for piece in self.pieces if piece.regex}
        return (
            all(regex.is_chain for regex in self._regexes)
            and not any(a.regex and not b.text for a, b in pairwise(self.pieces))
            and defined.isdisjoint(self.uses)
        )

    def _lengthen(self, found: re.Match[str], sources: list[str], captures: bool) -> re.Match[str]:
        """Make the whole match as long as can be, and then each piece from the left.

        An end is forced by looking ahead at the length of the text that remains.
        """
        text, start, end = found.string, found.start(), found.endpos
        if not any(regex.spans_lines for regex in self._regexes):
            newline = text.find("\n", found.end(), end)
            end = end if newline < 0 else newline
        places = [index for index, piece in enumerate(self.pieces) if piece.regex]
        steps = [(0, len(sources)), *(enumerate(places, 1) if captures else ())]
        sources = [*sources, ""]
        for group, place in steps:
            piece = sources[place]
            while found.end(group) < end:
                sources[place] = f"{piece}(?!(?s:.){{{end - found.end(group)}}})"
                longer = _compile("".join(sources), self._flags).match(text, start, end)
                if longer is None:
                    break
                found = longer
            sources[place] = f"{piece}(?=(?s:.){{{end - found.end(group)}}}\\Z)"
        return found


def read_pattern(text: str, line: int, options: Options, whole_line: bool) -> Pattern:
    """`line` is the value of `@LINE`, or 0 outside a check file."""
    pieces = _read_blocks(text, line) if "[[" in text or "{{" in text else [Piece(text)]
    if whole_line:
        margin = "" if "strict-whitespace" in options else " *"
        pieces = [
            Piece(regex=translate("^" + margin)),
            *pieces,
            Piece(regex=translate(margin + "$")),
        ]
    return Pattern(pieces, options)


def _read_blocks(text: str, line: int) -> list[Piece]:
    from filecheck import ops
    from filecheck.error import ParseError

    # The package lacks @LINE, so it is given a variable's name to carry.
    marked = re.sub(r"\[\[(?:@LINE([+-][0-9]+)?|# ?@LINE ?([+-] ?[0-9]+)? ?)\]\]", _mark_line, text)
    if "[[#" in marked:
        raise Unsupported("a numeric block")
    try:
        parts = _package_parser().parse_args(marked, marked)
    except (ParseError, ValueError):
        raise Unsupported("a block in this pattern") from None
    pieces: list[Piece] = []
    for part in parts:
        if isinstance(part, ops.Literal):
            earlier = pieces.pop().text if pieces and pieces[-1].text else ""
            pieces.append(Piece(earlier + part.content))
        elif isinstance(part, ops.RE):
            pieces.append(Piece(regex=translate(part.content)))
        elif isinstance(part, ops.Capture):
            _require_paired_brackets(part.pattern)
            pieces.append(Piece(regex=translate(part.pattern), variable=part.name))
        elif isinstance(part, ops.Subst):
            pieces.append(Piece(variable=part.variable))
    _refuse_misreadings(text, pieces)
    return [_line_number(piece, line) for piece in pieces]


def _require_paired_brackets(regex: str) -> None:
    """LLVM finds the end of a definition by counting brackets, whatever they mean."""
    depth = 0
    for token in re.findall(r"\\.|[][]", regex):
        depth += (token == "[") - (token == "]")
        if depth < 0:
            break
    if depth:
        raise Unsupported("unpaired brackets in a definition")


def _refuse_misreadings(text: str, pieces: list[Piece]) -> None:
    """Refuse what the package accepts, and LLVM rejects or reads in another way."""
    # These are letters to LLVM, but cannot be told from the package's spelling of a class.
    escapes = len(re.findall(r"\\[nstV]", text))
    if escapes and escapes != sum(len(re.findall(r"\\[nstV]", each.text)) for each in pieces):
        raise Unsupported("an escaped letter in a regular expression")
    if text.count(".*") + text.count(".+") > _MOST_WILDCARDS:
        raise Unsupported(f"more than {_MOST_WILDCARDS} wildcards in one pattern")
    group_count = 0
    groups: dict[str, int] = {}
    for piece, following in zip(pieces, [*pieces[1:], Piece()], strict=True):
        # Brackets may run up to a variable, as in `[[[X]]]`.
        if "[[" in (piece.text.rstrip("[") if following.variable else piece.text):
            raise Unsupported("'[[' that starts no variable")
        if piece.regex:
            if _LINE_MARK in piece.regex.source:
                raise Unsupported("@LINE in a regular expression")
            if piece.variable:
                groups[piece.variable] = group_count = group_count + 1
            group_count += piece.regex.groups
        elif groups.get(piece.variable, 0) > _MOST_BACK_REFERENCES:
            raise Unsupported("a variable used in the pattern that defines it, after nine groups")


_LINE_MARK = "__LINE__"


def _mark_line(found: re.Match[str]) -> str:
    offset = (found[1] or found[2] or "").replace(" ", "")
    return f"[[{_LINE_MARK}{offset.replace('+', 'p').replace('-', 'm')}]]"


def _line_number(piece: Piece, line: int) -> Piece:
    if piece.regex or not piece.variable.startswith(_LINE_MARK):
        return piece
    offset = piece.variable.removeprefix(_LINE_MARK).replace("p", "+").replace("m", "-")
    if not line or line + int(offset or 0) < 0:
        raise Unsupported("this use of @LINE")
    return Piece(str(line + int(offset or 0)))


@cache
def _package_parser() -> "Parser":
    from filecheck.options import Options as PackageOptions
    from filecheck.parser import Parser

    unused = re.compile("")
    return Parser(PackageOptions(""), io.StringIO(), unused, unused)


@lru_cache(maxsize=4096)
def _compile(source: str, flags: int) -> re.Pattern[str]:
    return re.compile(source, flags)


def _value(name: str, variables: dict[str, str]) -> str:
    if name not in variables:
        raise UndefinedVariable(name)
    return variables[name]
