"""Compiles a Lark grammar to plain data: an automaton for each token, and LR tables."""

from __future__ import annotations

from typing import Any

import interegular
from lark import Lark
from lark.lexer import TerminalDef
from lark.parsers.lalr_analysis import Shift

# Any character past ASCII is scanned as DEL, which no grammar names.
_ALPHABET = [chr(code) for code in range(128)]


def compile_grammar(text: str, starts: list[str]) -> dict[str, Any]:
    """Tables for `passopt.grammar.tables`, made only of what `marshal` can store."""
    lark = Lark(text, parser="lalr", start=starts, debug=True)  # debug keeps each state's items
    table = lark.parser.parser.parser.parse_table
    terminals = {terminal.name: terminal for terminal in lark.terminals}
    labels = {name: _label(terminal) for name, terminal in terminals.items()}
    states = _in_stable_order(table)
    rules = {rule: number for number, rule in enumerate(lark.rules)}
    symbols = sorted({str(rule.origin.name) for rule in rules})

    def describe(state: Any) -> tuple[Any, ...]:
        moves = sorted(table.states[state].items())
        reductions = {rule for _, (action, rule) in moves if action is not Shift}
        if len(reductions) > 1:
            raise ValueError(f"a state has more than one reduction: {sorted(map(str, reductions))}")
        targets = [(str(name), states[to]) for name, (action, to) in moves if action is Shift]
        shifts = [(name, target) for name, target in targets if name in terminals]
        # At equal lengths the earlier token wins, so keywords go before patterns.
        shifts.sort(key=lambda shift: terminals[shift[0]].pattern.type != "str")
        return (
            [(labels[name], target) for name, target in shifts],
            [(symbols.index(name), target) for name, target in targets if name not in terminals],
            rules[reductions.pop()] if reductions else -1,
            state in table.end_states.values(),
            _expectations(state, labels),
        )

    return {
        "terminals": {labels[name]: _automaton(terminal) for name, terminal in terminals.items()},
        "ignored": [str(name) for name in lark.ignore_tokens],
        "symbols": symbols,
        "rules": [_rule(rule, symbols) for rule in rules],
        "states": [describe(state) for state in states],
        "starts": {name: states[state] for name, state in table.start_states.items()},
    }


def _label(terminal: TerminalDef) -> str:
    """A literal token goes by its text in quotes, and a pattern by its name."""
    is_literal = terminal.pattern.type == "str"
    return f"'{terminal.pattern.value}'" if is_literal else str(terminal.name)


def _in_stable_order(table: Any) -> dict[Any, int]:
    """Number the states. Lark's own order changes from run to run."""
    ordered = sorted(table.states, key=lambda state: sorted(map(repr, state)))
    return {state: number for number, state in enumerate(ordered)}


def _rule(rule: Any, symbols: list[str]) -> tuple[str, int, int, list[int]]:
    """The action's name, the symbol made, the length, and where each argument is (-1: absent)."""
    absent = rule.options.empty_indices or [False] * len(rule.expansion)
    arguments: list[int] = []
    position = 0
    for is_absent in absent:
        if is_absent:
            arguments.append(-1)
            continue
        symbol = rule.expansion[position]
        if not (symbol.is_term and symbol.filter_out):
            arguments.append(position)
        position += 1
    passes_on = rule.options.expand1 and len(arguments) == 1
    action = rule.alias or ("" if passes_on else rule.origin.name)
    return str(action), symbols.index(rule.origin.name), len(rule.expansion), arguments


def _expectations(state: Any, labels: dict[str, str]) -> list[tuple[str, str]]:
    """(rule, next symbol) for the rules under way, with the closest to finishing first."""
    found = []
    for item in state:
        rule = item.rule
        if not item.is_satisfied and (item.index or rule.origin.name.startswith("$root")):
            name = labels.get(item.next.name, str(item.next.name))
            left = len(rule.expansion) - item.index
            found.append((rule.alias == "append", left, str(rule.alias or rule.origin.name), name))
    return list(dict.fromkeys((rule, name) for _, _, rule, name in sorted(found)))


def _automaton(terminal: TerminalDef) -> tuple[bytes, int, bytes]:
    """Rows of 128 moves, the first accepting state, and the characters that can start the token.

    State 0 is dead and state 1 is the start. The accepting states come last.
    """
    pattern: Any = interegular.parse_pattern(terminal.pattern.to_regexp())
    machine = pattern.to_fsm().reduce()
    live = [state for state in machine.states if machine.islive(state)]
    live.sort(key=lambda state: (state != machine.initial, state in machine.finals, state))
    number = {state: index + 1 for index, state in enumerate(live)}
    rows = [
        bytes(number.get(machine.map[state].get(machine.alphabet[char]), 0) for char in _ALPHABET)
        for state in live
    ]
    firsts = bytes(code for code, target in enumerate(rows[0]) if target)
    return bytes(128) + b"".join(rows), min(number[state] for state in machine.finals), firsts
