"""Source locations."""

from __future__ import annotations

from typing import Final, final

from passopt.ir.attribute import Attribute, Renderer
from passopt.support.source import Source
from passopt.support.strings import quote


class Location(Attribute):
    """Where an op or a block argument came from."""

    def children(self) -> tuple[Location, ...]:
        return ()

    def body(self, out: Renderer) -> str:
        """The text inside `loc(...)`."""
        raise NotImplementedError

    def render(self, out: Renderer) -> str:
        return f"loc({self.body(out)})"

    def alias(self) -> str | None:
        return "loc"

    def walk(self) -> list[Location]:
        """This location and those inside it, outermost first, each once."""
        seen: dict[Location, None] = {}
        pending: list[Location] = [self]
        while pending:
            location = pending.pop()
            if location not in seen:
                seen[location] = None
                pending.extend(reversed(location.children()))
        return list(seen)


@final
class UnknownLoc(Location):
    def body(self, out: Renderer) -> str:
        return "unknown"


UNKNOWN_LOCATION: Final = UnknownLoc()


@final
class FileLoc(Location):
    """A point in a file, or a range if `end` is a (line, column) pair."""

    __match_args__ = ("file", "line", "column", "end")
    file: str
    line: int
    column: int
    end: tuple[int, ...]

    def __new__(cls, file: str, line: int, column: int, end: tuple[int, ...] = ()) -> FileLoc:
        return super().__new__(cls, file or "-", line, column, () if end == (line, column) else end)

    def body(self, out: Renderer) -> str:
        text = f"{quote(self.file)}:{self.line}:{self.column}"
        if self.end:
            text += f" to {'' if self.end[0] == self.line else self.end[0]}:{self.end[1]}"
        return text


@final
class NameLoc(Location):
    """`loc("name"(child))`"""

    __match_args__ = ("name", "child")
    name: str
    child: Location

    def __new__(cls, name: str, child: Location = UNKNOWN_LOCATION) -> NameLoc:
        return super().__new__(cls, name, child)

    def children(self) -> tuple[Location, ...]:
        return (self.child,)

    def body(self, out: Renderer) -> str:
        if self.child is UNKNOWN_LOCATION:
            return quote(self.name)
        return f"{quote(self.name)}({out.nested_location(self.child)})"


@final
class CallSiteLoc(Location):
    """`loc(callsite(callee at caller))`"""

    __match_args__ = ("callee", "caller")
    callee: Location
    caller: Location

    def __new__(cls, callee: Location, caller: Location) -> CallSiteLoc:
        return super().__new__(cls, callee, caller)

    def children(self) -> tuple[Location, ...]:
        return (self.callee, self.caller)

    def body(self, out: Renderer) -> str:
        ends = [out.nested_location(self.callee), out.nested_location(self.caller)]
        return f"callsite({out.concatenate(ends, ' at ')})"


@final
class FusedLoc(Location):
    """Several locations as given. `fuse` gives the simplified form."""

    __match_args__ = ("locations", "metadata")
    locations: tuple[Location, ...]
    metadata: Attribute | None

    def __new__(
        cls, locations: tuple[Location, ...], metadata: Attribute | None = None
    ) -> FusedLoc:
        return super().__new__(cls, locations, metadata)

    def children(self) -> tuple[Location, ...]:
        return self.locations

    def body(self, out: Renderer) -> str:
        parts = [out.nested_location(location) for location in self.locations]
        metadata = "" if self.metadata is None else f"<{out.text(self.metadata)}>"
        return f"fused{metadata}[{out.concatenate(parts, ', ')}]"


def fuse(locations: list[Location], metadata: Attribute | None = None) -> Location:
    """One location for several, without repeats, unknown ones or needless nesting."""
    distinct: dict[Location, None] = {}
    for location in locations:
        if isinstance(location, FusedLoc) and location.metadata is metadata:
            distinct.update(dict.fromkeys(location.locations))
        elif location is not UNKNOWN_LOCATION:
            distinct[location] = None
    parts = tuple(distinct) or (UNKNOWN_LOCATION,)
    return parts[0] if len(parts) == 1 and metadata is None else FusedLoc(parts, metadata)


def resolve(origin: Location | Source, offset: int) -> Location:
    """Parsed IR keeps a source and an offset, and pays for a location only when asked."""
    if isinstance(origin, Source):
        line, column = origin.position(offset)
        return FileLoc(origin.name, line, column)
    return origin
