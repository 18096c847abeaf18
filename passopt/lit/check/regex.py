"""The POSIX regular expressions of `{{...}}`, checked and respelt for Python's `re`."""

import re
from functools import cache
from typing import NamedTuple

from passopt.lit.check.errors import Unsupported

_TOKEN = r"""(?xs)
    (?P<set>\[\^?+\]?+[^]]*\])
  | (?P<repeat>[*+?]|\{[0-9]+(?:,[0-9]*)?\})
  | (?P<operator>[()|^$])
  | (?P<character>\\[^1-9]|\{(?=[^0-9])|[^\\[{])
  | (?P<other>.)
"""
_MOST_REPEATS = 255


class Regex(NamedTuple):
    source: str
    groups: int  # as LLVM counts them
    is_chain: bool  # only single characters and their repeats, never two repeats in a row
    has_start_anchor: bool
    spans_lines: bool


@cache
def translate(text: str) -> Regex:
    """`text` comes from the `filecheck` package, which has spelt out the classes in sets."""
    # The package's guard against newlines goes in the wrong place in `[^]]` and `[^-a]`.
    tokens = [
        (each.lastgroup, each[0]) for each in re.finditer(_TOKEN, text.replace("[^\\n", "[^"))
    ]
    spelt = [token for _, token in tokens]
    outside_sets = "".join(token for kind, token in tokens if kind != "set")
    # It also spells out `[:digit:]` outside a set, where that is no class.
    if not _is_well_formed(tokens) or re.search(r"A-[FZ]|a-z|0-9|\\[st]", outside_sets):
        raise Unsupported(f"the regular expression '{text}'")
    source = "".join(_respell(kind, token) for kind, token in tokens)
    try:
        re.compile(source)
    except re.error:
        raise Unsupported(f"the regular expression '{text}'") from None
    shape = "".join("c" if kind in ("set", "character") else token[0] for kind, token in tokens)
    return Regex(
        source,
        groups=spelt.count("(") + ("|" in text),
        is_chain=not re.search(r"[(|?{]|[*+]c\*", shape),
        has_start_anchor="^" in spelt,
        spans_lines="\\s" in text,
    )


def _is_well_formed(tokens: list[tuple[str | None, str]]) -> bool:
    """Python allows more: empty branches, `*?`, `(?`."""
    previous = "("
    for kind, token in [*tokens, ("operator", ")")]:
        if kind == "other" or (token in ("|", ")") and previous in ("(", "|")):
            return False
        if kind == "repeat":
            is_long = any(int(bound) > _MOST_REPEATS for bound in re.findall("[0-9]+", token))
            if is_long or previous in ("(", "|", "^", "$", "repeat"):
                return False
        previous = token if kind == "operator" else str(kind)
    return True


def _respell(kind: str | None, token: str) -> str:
    if kind == "set":
        return _respell_set(token)
    if kind == "character" and token != ".":
        return re.escape(token[-1])
    return "(?:" if token == "(" else token


def _respell_set(token: str) -> str:
    is_negated = token.startswith("[^")
    members = token[1 + is_negated : -1]
    if re.search(r"\[[.=:]|.-.-.|--|\\[st]-.|.-\\[st]", members):
        raise Unsupported(f"the set '{token}'")
    # A backslash is an ordinary member, but for the package's spelling of the classes of spaces.
    members = re.sub(r"(\\[st])|[][\\^&~|]", lambda found: found[1] or "\\" + found[0], members)
    if members.startswith("-"):
        members = "\\" + members
    return f"[^\\n{members}]" if is_negated else f"[{members}]"
