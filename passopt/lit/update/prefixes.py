"""Sharing blocks of directives among RUN lines that have a prefix in common."""

from collections import Counter
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from passopt.lit.outcome import Unresolved
from passopt.lit.update.layout import Placed


class Run(NamedTuple):
    """What one FileCheck command has to find."""

    prefixes: list[str]
    blocks: list[Placed]


_Block = tuple[Placed, int]


def assign_prefixes(runs: list[Run]) -> list[tuple[str, Placed]]:
    """Each block under the most widely used prefix whose users all need it, in a fitting order."""
    needs = [_numbered(run.blocks) for run in runs]
    users: dict[str, list[dict[_Block, str]]] = {}
    for run, blocks in zip(runs, needs, strict=True):
        for prefix in run.prefixes:
            users.setdefault(prefix, []).append(blocks)
    order: TopologicalSorter[tuple[str, _Block]] = TopologicalSorter()
    for run, blocks in zip(runs, needs, strict=True):
        choices = sorted(run.prefixes, key=lambda prefix: -len(users[prefix]))
        previous: list[tuple[str, _Block]] = []
        for block in blocks:
            if not blocks[block]:
                _choose(block, {prefix: users[prefix] for prefix in choices})
            order.add((blocks[block], block), *previous)
            previous = [(blocks[block], block)]
    try:
        return [(prefix, block) for prefix, (block, _) in order.static_order()]
    except CycleError:
        raise Unresolved("RUN lines that share a prefix print functions in other orders") from None


def _choose(block: _Block, choices: dict[str, list[dict[_Block, str]]]) -> None:
    for prefix, users in choices.items():
        if all(blocks.get(block) == "" for blocks in users):
            for blocks in users:
                blocks[block] = prefix
            return
    raise Unresolved(
        f"RUN lines that share {', '.join(choices)} give different output; "
        "give each a prefix of its own, as in --check-prefixes=CHECK,FIRST"
    )


def _numbered(blocks: list[Placed]) -> dict[_Block, str]:
    """The blocks in order, with equal ones told apart, and as yet with no prefix."""
    seen: Counter[Placed] = Counter()
    numbered = {}
    for block in blocks:
        seen[block] += 1
        numbered[block, seen[block]] = ""
    return numbered
