"""Output as a pattern that matches it, and that no other reader of the test takes for its own."""

import os
import re
from collections.abc import Iterable

# What lit, `--verify-diagnostics` and `--split-input-file` look for anywhere in a line.
_KEYWORDS = r"(?:RUN|XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES|DEFINE):|END\.|expected-|// --"


class Quoter:
    def __init__(self, source: str, scratch: str, prefixes: Iterable[str], markers: Iterable[str]):
        """`source` is the path of the test, and `scratch` the folder of its `%t`."""
        folder, name = (re.escape(_as_bytes(part)) for part in os.path.split(source))
        words = [_KEYWORDS, *(rf"{each}(?:[-_][\w-]+)?[:{{]" for each in prefixes)]
        self._special = re.compile(
            rf"(?P<folder>(?:{folder}|{re.escape(_as_bytes(scratch))})/)"
            # New CHECK lines move the IR down the file.
            rf'|(?P<file>(?:{name}|<stdin>|offset )"?:)[0-9]+'
            rf"|(?P<brackets>\[\[+|\{{\{{+)"
            rf"|(?={'|'.join([*words, *map(re.escape, markers)])})."
        )

    def __call__(self, text: str) -> str:
        return self._special.sub(_replacement, text)


def _replacement(found: re.Match[str]) -> str:
    if found["folder"]:
        return "{{.*}}"
    if found["file"]:
        return found["file"] + "{{[0-9]+}}"
    return "{{" + "".join(each if each.isalnum() else "\\" + each for each in found[0]) + "}}"


def _as_bytes(path: str) -> str:
    return os.fsencode(path).decode("latin-1")
