"""Noticing that a pass carries state from one op to the next, which workers would not share."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import Any

from passopt.pm.passes import Pass

_BOOKKEEPING = frozenset(["_clones", "__warningregistry__"])


class CarriesState(Exception):
    pass


class StateWatch:
    """Watches the variables of passes, their classes and their plugins, one container deep."""

    def __init__(self, passes: Iterable[Pass[Any]]) -> None:
        self._watched: list[tuple[object, frozenset[str]]] = []
        self._classes: set[type] = set()
        for each in passes:
            self._classes.add(type(each))
            self._watched.append((each, _BOOKKEEPING.union(each.statistic_fields())))
            home = type(each).__module__
            if not home.startswith("passopt."):
                self._watched.append((type(each), _BOOKKEEPING))
                self._watched.append((sys.modules.get(home, type(each)), _BOOKKEEPING))
        self._before = [
            {
                key: value.copy() if isinstance(value, (list, dict, set)) else value
                for key, value in found
            }
            for found in self._variables()
        ]

    def check(self, others: Iterable[Pass[Any]] = ()) -> None:
        """`others` have run as well, which is safe if they are of the classes that are watched."""
        if not self._classes.issuperset(map(type, others)):
            raise CarriesState
        if list(map(dict, self._variables())) != self._before:
            raise CarriesState

    def _variables(self) -> list[list[tuple[str, Any]]]:
        return [
            [item for item in vars(owner).items() if item[0] not in ignored]
            for owner, ignored in self._watched
        ]
