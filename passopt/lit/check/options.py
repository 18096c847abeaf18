"""FileCheck's command line."""

import os
import re
import shlex
from collections.abc import Iterator

from passopt.lit.check.errors import Unsupported

_SWITCHES = frozenset(
    [
        "allow-empty",
        "allow-unused-prefixes",
        "enable-var-scope",
        "ignore-case",
        "match-full-lines",
        "strict-whitespace",
    ]
)
_LISTS = frozenset(["check-prefixes", "comment-prefixes", "implicit-check-not", "input-file"])
_TRUTH = {"": True, "true": True, "1": True, "false": False, "0": False}
# These choose only how much of the input a failure shows.
_DUMP_OPTIONS = {
    "dump-input": "always|fail|never",
    "dump-input-context": "0|[1-9][0-9]{0,8}",
    "dump-input-filter": "all|annotation-full|annotation|error",
}


class Options:
    def __init__(self, words: list[str], environment: dict[str, str]) -> None:
        self.switches: set[str] = set()
        self._values: dict[str, list[str]] = {}
        extra = environment.get("FILECHECK_OPTS")
        files = list(self._read_flags(iter([*shlex.split(extra), *words] if extra else words)))
        if len(files) != 1 or files[0] == "-":
            raise Unsupported("anything but one check file")
        self.check_file = files[0]
        self.input_file = self._values.get("input-file", ["-"])[-1]
        self.has_default_prefix = "check-prefixes" not in self._values
        self.prefixes = self._names("check-prefixes", "CHECK")
        self.comment_prefixes = self._names("comment-prefixes", "COM,RUN")
        every_prefix = self.prefixes + self.comment_prefixes
        if len(set(every_prefix)) != len(every_prefix):
            raise Unsupported("a prefix that is given twice")
        self.forbidden = list(map(_as_bytes, self._values.get("implicit-check-not", ())))
        self.variables = dict(map(_definition, self._values.get("D", ())))
        self.context_lines = self._context_lines()

    def __contains__(self, switch: str) -> bool:
        return switch in self.switches

    def _read_flags(self, words: Iterator[str]) -> Iterator[str]:
        """Record the flags, and yield the other words."""
        for word in words:
            if word == "-" or not word.startswith(("-", "@")):
                yield word
                continue
            name, equals, value = word.removeprefix("-").removeprefix("-").partition("=")
            if word.startswith("-D"):
                self._values.setdefault("D", []).append(word[2:])
                continue
            if name in _SWITCHES and value in _TRUTH:
                (self.switches.add if _TRUTH[value] else self.switches.discard)(name)
                continue
            given = value if equals else next(words, None)
            if name == "check-prefix" and "," not in (given or ""):
                name = "check-prefixes"
            is_known = name in _LISTS or re.fullmatch(_DUMP_OPTIONS.get(name, "(?!)"), given or "")
            if not is_known or not given:
                raise Unsupported(f"the argument '{word}'")
            self._values.setdefault(name, []).append(given)

    def _names(self, flag: str, default: str) -> list[str]:
        names = ",".join(self._values.get(flag, [default])).split(",")
        for name in names:
            if not re.fullmatch("[A-Za-z][A-Za-z0-9_-]*", name):
                raise Unsupported(f"the prefix '{name}'")
        return names

    def _context_lines(self) -> int | None:
        occasions = set(self._values.get("dump-input", ()))
        if occasions == {"never"}:
            return None
        if "always" in occasions or "all" in self._values.get("dump-input-filter", ()):
            return 10**9
        return max(map(int, self._values.get("dump-input-context", ["5"])))


def _as_bytes(word: str) -> str:
    return os.fsencode(word).decode("latin-1")


def _definition(text: str) -> tuple[str, str]:
    found = re.fullmatch(r"(\$?[A-Za-z_][A-Za-z0-9_]*)=(.*)", _as_bytes(text))
    if not found:
        raise Unsupported(f"the definition '-D{text}'")
    return found[1], found[2]
