"""FileCheck variables for the names of values, blocks and aliases.

A name is captured where it first appears, even if that is a use, and every later appearance has to
equal it. So no operand goes unchecked. Regions reuse names, and indentation tells when one ends.
"""

import re


class Variables:
    """The captures made so far in one piece of output."""

    def __init__(self) -> None:
        self._variables: dict[str, str] = {}
        self._taken: set[str] = set()
        self._captured: set[str] = set()
        self._defined: dict[str, int] = {}
        self._scopes: dict[int, list[str]] = {}  # the live definitions at each indentation
        self._ended: set[str] = set()

    def start_line(self, indentation: int) -> None:
        for depth in [each for each in self._scopes if each > indentation]:
            for name in self._scopes.pop(depth):
                del self._defined[name]
                self._ended.add(name)

    def start_function(self) -> None:
        self._captured -= self._ended
        self._ended.clear()

    def is_new(self, name: str, depth: int | None) -> bool:
        """Record an appearance, and say whether to capture it.

        `depth` is the indentation of its scope if it looks like a definition, or else None.
        """
        is_new = name not in self._captured or (depth is not None and name in self._ended)
        self._captured.add(name)
        if depth is not None and name not in self._defined:
            self._ended.discard(name)
            self._defined[name] = depth
            self._scopes.setdefault(depth, []).append(name)
        return is_new

    def variable(self, name: str) -> str:
        """`%0` is V0, `%arg0` is ARG0, and `#map` is $MAP, which outlives `--enable-var-scope`."""
        if name not in self._variables:
            word = re.sub("[^A-Z0-9]", "_", name[1:].upper())
            word = "$" * (name[0] in "#!") + "V" * word[0].isdigit() + word
            while word in self._taken:
                word += "_"
            self._taken.add(word)
            self._variables[name] = word
        return self._variables[name]
