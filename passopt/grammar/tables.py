"""A grammar's tables as objects. Each state is unpacked when a parse first reaches it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Final, final

from mypy_extensions import i64

from passopt.grammar.cache import load_tables
from passopt.support.strings import is_word_character

# What a reduction does. The commonest need no call.
CALL: Final = 0
PASS_ON: Final = 1
NOTHING: Final = 2
FIRST: Final = 3
APPEND: Final = 4
_BUILT_IN_ACTIONS: Final = {"": PASS_ON, "nothing": NOTHING, "first": FIRST, "append": APPEND}


@final
class Terminal:
    def __init__(self, name: str, moves: bytes, first_accepting: int, firsts: bytes) -> None:
        self.name = name
        self.moves = moves
        self.first_accepting = first_accepting
        self.firsts = firsts
        self.is_word = firsts.isalpha()

    def match(self, text: str, start: int) -> int:
        """Where the longest match from `start` ends, or -1."""
        moves = self.moves
        first_accepting: i64 = self.first_accepting
        size: i64 = len(text)
        state: i64 = 1
        end: i64 = -1
        position: i64 = start
        while position < size:
            code: i64 = ord(text[position])
            state = moves[state * 128 + (code if code < 128 else 127)]
            if state == 0:
                break
            position += 1
            if state >= first_accepting:
                end = position
        if self.is_word and 0 < end < size and is_word_character(ord(text[end])):
            return -1 if is_word_character(ord(text[end - 1])) else end
        return end


@final
class Rule:
    def __init__(self, action: Any, kind: int, symbol: int, length: int, arguments: list[int]):
        self.action = action
        self.kind = kind
        self.symbol = symbol
        self.length = length
        self.arguments = arguments


@final
class Shift:
    def __init__(self, terminal: Terminal, target: State, other: Shift | None) -> None:
        self.terminal = terminal
        self.target = target
        self.keeps_text = terminal.name[0] != "_" and not terminal.name.startswith("'")
        self.other = other  # the next that starts with the same character


@final
class State:
    def __init__(self, number: int) -> None:
        self.number = number
        self.is_unpacked = False
        self.shifts: list[Shift | None] | None = None  # by first character
        self.gotos: list[State | None] = []  # by symbol
        self.rule: Rule | None = None
        self.accepts = False
        self.memo_symbol = -1


def _is_list(expectation: tuple[str, str]) -> bool:
    return expectation[1].startswith("list{")


@final
class Grammar:
    """A grammar with its actions.

    `find_action` gives the function for a rule. `messages` words what was expected, by symbol or
    by (rule, symbol). The text of each `memoized` symbol is parsed only the first time it occurs.
    """

    def __init__(
        self,
        name: str,
        find_action: Callable[[str], Any],
        messages: dict[Any, str] | None = None,
        memoized: Sequence[str] = (),
    ) -> None:
        self._tables = load_tables(name)
        self._find_action = find_action
        self._messages = messages or {}
        self._symbols: list[str] = self._tables["symbols"]
        self._memoized = [self._symbols.index(symbol) for symbol in memoized]
        self._terminals: dict[str, Terminal] = {}
        self._states = [State(number) for number in range(len(self._tables["states"]))]
        self.starts = {name: self._states[n] for name, n in self._tables["starts"].items()}
        ignored = self._tables["ignored"]
        self.ignored = self.terminal(ignored[0]) if ignored else None

    def terminal(self, name: str) -> Terminal:
        terminal = self._terminals.get(name)
        if terminal is None:
            moves, first_accepting, firsts = self._tables["terminals"][name]
            terminal = self._terminals[name] = Terminal(name, moves, first_accepting, firsts)
        return terminal

    def unpack(self, state: State) -> None:
        shifts, gotos, rule, accepts, _ = self._tables["states"][state.number]
        if shifts:
            by_character: list[Shift | None] = [None] * 128
            for name, target in reversed(shifts):
                terminal = self.terminal(name)
                for code in terminal.firsts:
                    by_character[code] = Shift(terminal, self._states[target], by_character[code])
            state.shifts = by_character
        if gotos:
            state.gotos = [None] * len(self._symbols)
            for symbol, target in gotos:
                state.gotos[symbol] = self._states[target]
            state.memo_symbol = next((s for s in self._memoized if state.gotos[s]), -1)
        if rule >= 0:
            name, symbol, length, arguments = self._tables["rules"][rule]
            kind = _BUILT_IN_ACTIONS.get(name, CALL)
            action = self._find_action(name) if kind == CALL else None
            state.rule = Rule(action, kind, symbol, length, arguments)
        state.accepts = accepts
        state.is_unpacked = True

    def expected(self, state: State) -> str:
        """The message for a state that can neither shift nor reduce."""
        choices: list[tuple[str, str]] = self._tables["states"][state.number][4]
        # Where a list may be empty, its first item is a likelier intent than its closing bracket.
        worded = [each for each in choices if each in self._messages]
        rule, symbol = max(worded, key=_is_list) if worded else choices[0]
        if symbol.startswith("list{"):
            symbol = symbol[5:-1]
        default = symbol if symbol.startswith("'") else symbol.strip("_").lower().replace("_", " ")
        message: str = self._messages.get((rule, symbol)) or self._messages.get(symbol, default)
        return f"expected {message}"
