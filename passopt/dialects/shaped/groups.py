"""Finding one reassociation that does the work of two."""

from collections.abc import Sequence
from math import prod

from passopt.define.reassociations import Groups
from passopt.ir.attributes import DYNAMIC

Shape = Sequence[int]


def nest(fine: Groups, coarse: Groups) -> Groups:
    """The groups of two steps in one direction. The members of `coarse` are groups of `fine`."""
    return [[position for member in group for position in fine[member]] for group in coarse]


def factor(fine: Groups, coarse: Groups) -> Groups | None:
    """Which groups of `fine` make up each of `coarse`, if none straddles two.

    Both divide the same dimensions.
    """
    if not coarse:
        return []
    owner = {position: number for number, group in enumerate(coarse) for position in group}
    if any(owner[group[0]] != owner[group[-1]] for group in fine):
        return None
    return _gather([owner[group[0]] for group in fine], len(coarse))


def bridge(wide: Shape, wide_groups: Groups, narrow: Shape, narrow_groups: Groups) -> Groups | None:
    """How `wide` collapses into `narrow`, given how each collapses into one third shape."""
    if not wide_groups:
        return infer_collapse(wide, narrow)
    groups: list[Sequence[int]] = []
    for group, other in zip(wide_groups, narrow_groups, strict=True):
        sizes, targets = [wide[i] for i in group], [narrow[i] for i in other]
        if sizes.count(DYNAMIC) > 1 and targets.count(DYNAMIC) > 1:
            return None
        found = (
            [[i] for i in range(len(sizes))] if sizes == targets else infer_collapse(sizes, targets)
        )
        if found is None:
            return None
        groups += [[group[i] for i in members] for members in found]
    return groups


def infer_collapse(wide: Shape, narrow: Shape) -> Groups | None:
    """The groups that collapse one shape into another of lower rank, if there is no doubt.

    There is none if scans from both ends agree on all but the dimensions of size 1.
    """
    if len(wide) <= len(narrow):
        return None
    if not narrow:
        return [] if set(wide) <= {1, DYNAMIC} else None
    forward, backward = _scan(wide, narrow), _scan(wide[::-1], narrow[::-1])
    if forward is None or backward is None:
        return None
    for size, owner, mirrored in zip(wide, forward, reversed(backward), strict=True):
        if size != 1 and owner + mirrored != len(narrow) - 1:
            return None
    return _gather(forward, len(narrow))


def _scan(wide: Shape, narrow: Shape) -> list[int] | None:
    """For each dimension of `wide`, the one of `narrow` that it goes to. Each takes the fewest."""
    owners: list[int] = []
    for number, size in enumerate(narrow):
        run = _first_run(wide[len(owners) :], size)
        # Only a dynamic size can take up what the next one has to skip.
        if run is None or (run.start and (number == 0 or narrow[number - 1] != DYNAMIC)):
            return None
        owners += [number - 1] * run.start + [number] * len(run)
    rest = wide[len(owners) :]
    if narrow[-1] != DYNAMIC and set(rest) - {1}:
        return None
    return owners + [len(narrow) - 1] * len(rest)


def _first_run(sizes: Shape, target: int) -> range | None:
    """The neighbours that multiply to `target` and end soonest."""
    if target == DYNAMIC:
        return range(sizes.index(DYNAMIC) + 1) if DYNAMIC in sizes else None
    start = 0
    for end, size in enumerate(sizes, 1):
        if size == DYNAMIC:
            start = end
            continue
        while start < end - 1 and prod(sizes[start:end]) > target:
            start += 1
        if prod(sizes[start:end]) == target:
            return range(start, end)
    return None


def _gather(owners: Sequence[int], count: int) -> Groups:
    groups: list[list[int]] = [[] for _ in range(count)]
    for position, owner in enumerate(owners):
        groups[owner].append(position)
    return groups
