"""What only printer flags ask for: short locations, and comments that name users."""

from __future__ import annotations

from passopt.asm.names import Names
from passopt.ir.attribute import Renderer
from passopt.ir.core import BlockArgument, Operation, Value
from passopt.ir.locations import CallSiteLoc, FileLoc, FusedLoc, Location, NameLoc, UnknownLoc
from passopt.support.strings import quote


def pretty_location(location: Location, out: Renderer) -> str:
    match location:
        case FileLoc(file):
            return file + location.body(out).removeprefix(quote(file))
        case NameLoc(name, child):
            return quote(name) + ("" if isinstance(child, UnknownLoc) else f"({out.text(child)})")
        case CallSiteLoc(callee, caller):
            is_short = isinstance(callee, NameLoc) and isinstance(caller, FileLoc)
            ends = [out.text(callee), out.text(caller)]
            return out.concatenate(ends, " at " if is_short else "\n at ")
        case FusedLoc(parts, metadata):
            inside = out.join(parts)
            return f"[{inside}]" if metadata is None else f"<{out.text(metadata)}>[{inside}]"
    return "[unknown]"


def users_comment(subject: Operation | BlockArgument, names: Names) -> str:
    if isinstance(subject, BlockArgument):
        users = f"used by {_users_text(subject, names)}" if subject.is_used else "unused"
        return f"// {names.of(subject)} is {users}"
    if not subject.results:
        return f" // id: {names.of_results(subject)}" if subject.operands else ""
    if not subject.is_used():
        return " // unused"
    first, *others = {user for result in subject.results for user in result.users()}
    lists = [_users_text(result, names) for result in subject.results]
    text = lists[0] if len(lists) == 1 else ", ".join(f"({each})" for each in lists)
    is_plural = others or len(first.results) > 1 or len(lists) > 1
    return f" // {'users' if is_plural else 'user'}: {text}"


def _users_text(value: Value, names: Names) -> str:
    """A user goes by its results, or by its own number if it has none."""
    ids = [
        ", ".join(map(names.of, user.results)) or names.of_results(user) for user in value.users()
    ]
    return ", ".join(ids) or "unused"
