"""Explaining a mismatch: the directive, its variables, and the input nearby."""

from difflib import SequenceMatcher

from passopt.lit.check.matching import Matcher, Mismatch
from passopt.lit.check.options import Options

_MOST_CANDIDATES = 200
_MOST_COLUMNS = 300


def explain(mismatch: Mismatch, matcher: Matcher, original: bytes, options: Options) -> str:
    written = mismatch.directive.written
    place = f"{options.check_file}:{written.line}" if written.line else "command line"
    lines = [
        f"{place}: error: {written.name}: {mismatch}",
        f"  {written.name}: {_readable(written.text.strip())}",
    ]
    for name in dict.fromkeys(mismatch.directive.pattern.uses):
        if name in matcher.variables:
            lines.append(f'  with "{name}" equal to "{_readable(matcher.variables[name])}"')
    if options.context_lines is not None:
        name = "<stdin>" if options.input_file == "-" else options.input_file
        lines.append(f"Input ({name}):")
        lines += _excerpt(original, _marks(mismatch, matcher), options.context_lines)
    return "\n".join(lines)


def _marks(mismatch: Mismatch, matcher: Matcher) -> dict[int, str]:
    """Remarks on lines of the input, by index."""
    text = matcher.text
    start, end = mismatch.searched
    if text.startswith("\n", start, end - 1) and mismatch.directive.written.kind != "SAME":
        start += 1
    first = text.count("\n", 0, min(start, len(text) - 1))
    marks = {first: "scanning from here"}
    if mismatch.found:
        return marks | {text.count("\n", 0, mismatch.found[0]): "found here"}
    wanted = "".join(
        piece.text or ("" if piece.regex else matcher.variables.get(piece.variable, ""))
        for piece in mismatch.directive.pattern.pieces
    )[:_MOST_COLUMNS]
    candidates = text[start:end].split("\n", _MOST_CANDIDATES)[:_MOST_CANDIDATES]
    likeness = [SequenceMatcher(None, each[:_MOST_COLUMNS], wanted).ratio() for each in candidates]
    if max(likeness) > 0.5:
        marks[first + likeness.index(max(likeness))] = "possible intended match"
    return marks


def _excerpt(original: bytes, marks: dict[int, str], context: int) -> list[str]:
    shown: list[str] = []
    for index, line in enumerate(original.removesuffix(b"\n").split(b"\n")):
        if any(abs(index - marked) <= context for marked in marks):
            text = line.decode(errors="replace").rstrip("\r")
            text = text if len(text) <= _MOST_COLUMNS else text[:_MOST_COLUMNS] + "..."
            arrow, remark = (">", f"    <-- {marks[index]}") if index in marks else (" ", "")
            shown.append(f"{arrow}{index + 1:5} | {text}{remark}")
        elif shown[-1:] != ["   ..."]:
            shown.append("   ...")
    return shown


def _readable(text: str) -> str:
    return text.encode("latin-1").decode(errors="replace")
