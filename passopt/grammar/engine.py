"""The shift/reduce loop that runs every grammar.

It scans only the tokens that the state can shift, and reduces when there is none. So `4x?xf32`
needs no lexer modes, any start symbol can be parsed as a prefix of the text, and an action may
read on by itself, since no token is ever held in advance.
"""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import mypyc_attr

from passopt.grammar.phrases import may_continue, phrase_end
from passopt.grammar.tables import (
    APPEND,
    CALL,
    FIRST,
    PASS_ON,
    Grammar,
    Rule,
    Shift,
    State,
    Terminal,
)
from passopt.support.limits import MAX_NESTING, TOO_DEEP, Malformed

# No level of nesting holds more symbols on the stack than this.
_MAX_STACK: Final = 16 * MAX_NESTING
# Some texts never repeat, such as a file's locations. Starting afresh bounds what they cost.
_MAX_MEMO: Final = 4096


class SyntaxProblem(Exception):
    """Text that does not parse, with the offset of the trouble."""

    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.message = message
        self.offset = offset


@final
class _Frame:
    """An entry of the stack. Frames are reused, so that a shift allocates nothing."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.value: Any = None
        self.start = 0
        self.phrase: str | None = None  # the text to remember, if the next symbol spans it


@mypyc_attr(allow_interpreted_subclasses=True)
class TableParser:
    """A position in a text. Actions are called as `action(parser, *children)`."""

    def __init__(self, grammar: Grammar, text: str) -> None:
        self.grammar = grammar
        self.text = text
        self.position = 0  # of the next token
        self.last_end = 0  # of the token before it
        self.start = 0  # of the rule whose action is running
        self._ignored = grammar.ignored
        self._frames: list[_Frame] = []
        self._top = -1
        self._first_child = 0
        self._memos: dict[State, dict[str, Any]] = {}
        self.advance(0)

    def error(self, message: str, offset: int = -1) -> Exception:
        """An error to raise, at the next token unless `offset` says otherwise."""
        return SyntaxProblem(message, self.position if offset < 0 else offset)

    def unexpected(self, message: str) -> Exception:
        """An error for a missing token, placed where that token would have started."""
        return self.error(message, self.last_end or self.position)

    def advance(self, end: int) -> None:
        """Go to the first token at or after `end`."""
        self.last_end = end
        self.position = self.skip(end)

    @final
    def skip(self, start: int) -> int:
        """Where the first token at or after `start` is."""
        ignored = self._ignored
        return start if ignored is None else max(ignored.match(self.text, start), start)

    def take(self, terminal: Terminal) -> str | None:
        """Consume the next token if it is of this kind."""
        start = self.position
        end = terminal.match(self.text, start)
        if end < 0:
            return None
        self.advance(end)
        return self.text[start:end]

    def child_offset(self, position: int) -> int:
        """Where a symbol of the rule starts. An action must ask before it parses anything."""
        return self._frames[self._first_child + position].start

    def can_start(self, symbol: str) -> bool:
        state = self.grammar.starts[symbol]
        if not state.is_unpacked:
            self.grammar.unpack(state)
        return self._scan(state)[0] is not None

    def parse_whole(self, symbol: str, otherwise: str) -> Any:
        """Parse to the end of the text. `otherwise` is the message for anything left over."""
        value = self.parse(symbol)
        if self.position < len(self.text):
            raise self.unexpected(otherwise)
        return value

    def parse(self, symbol: str) -> Any:
        return self.run(self.grammar.starts[symbol])

    def run(self, state: State) -> Any:
        frames = self._frames
        base = top = self._top
        value: Any = None
        start = self.position
        while True:
            top += 1
            if top == len(frames):
                if top > _MAX_STACK:
                    raise self.error(TOO_DEEP)
                frames.append(_Frame(state))
            if not state.is_unpacked:
                self.grammar.unpack(state)
            frame = frames[top]
            frame.state, frame.value, frame.start = state, value, start
            start = self.position

            if state.memo_symbol >= 0 and (value := self._recall(frame)) is not None:
                state = _goto(state, state.memo_symbol)
                continue
            shift, end = self._scan(state)
            if shift is not None:
                value = self.text[start:end] if shift.keeps_text else None
                self.advance(end)
                state = shift.target
                continue
            if state.accepts:
                self._top = base
                return frame.value
            rule = state.rule
            if rule is None:
                raise self.unexpected(self.grammar.expected(state))

            self._top = top
            top -= rule.length
            if rule.length:
                start = frames[top + 1].start
            value = self._reduce(rule, top + 1, start)
            frame = frames[top]
            if rule.symbol == frame.state.memo_symbol:
                self._remember(frame, value, start)
            state = _goto(frame.state, rule.symbol)

    def _scan(self, state: State) -> tuple[Shift | None, int]:
        """The longest token that the state can shift, and its end."""
        text, start, shifts = self.text, self.position, state.shifts
        best: Shift | None = None
        best_end = start
        if shifts is not None and start < len(text):
            shift = shifts[min(ord(text[start]), 127)]
            while shift is not None:
                end = shift.terminal.match(text, start)
                if end > best_end:
                    best, best_end = shift, end
                shift = shift.other
        return best, best_end

    def _child(self, rule: Rule, first: int, index: int) -> Any:
        position = rule.arguments[index]
        return None if position < 0 else self._frames[first + position].value

    def _reduce(self, rule: Rule, first: int, start: int) -> Any:
        kind, count = rule.kind, len(rule.arguments)
        a: Any = self._child(rule, first, 0) if count else None
        if kind == PASS_ON:
            return a
        if kind == FIRST:
            return [a]
        if kind == APPEND:
            items: list[Any] = a
            items.append(self._child(rule, first, 1))
            return items
        if kind != CALL:
            return None
        self.start, self._first_child = start, first
        try:
            if count == 1:
                return rule.action(self, a)
            if count == 2:
                return rule.action(self, a, self._child(rule, first, 1))
            if count == 3:
                return rule.action(
                    self, a, self._child(rule, first, 1), self._child(rule, first, 2)
                )
            return rule.action(self, *[self._child(rule, first, index) for index in range(count)])
        except Malformed as problem:
            raise self.error(str(problem), start) from None

    def _recall(self, frame: _Frame) -> Any:
        """Skip text that this state has parsed before. The same text gives the same steps."""
        text, start = self.text, self.position
        frame.phrase = None
        end = phrase_end(text, start)
        if end <= start:
            return None
        following = self.skip(end)
        if may_continue(text, end, following):
            return None
        phrase = text[start:end]
        memo = self._memos.get(frame.state)
        value = None if memo is None else memo.get(phrase)
        if value is None:
            frame.phrase = phrase
        else:
            self.last_end, self.position = end, following
        return value

    def _remember(self, frame: _Frame, value: Any, start: int) -> None:
        phrase = frame.phrase
        if phrase is not None and start + len(phrase) == self.last_end:
            memo = self._memos.setdefault(frame.state, {})
            if len(memo) == _MAX_MEMO:
                memo.clear()
            memo[phrase] = value


def _goto(state: State, symbol: int) -> State:
    target = state.gotos[symbol]
    assert target is not None
    return target
