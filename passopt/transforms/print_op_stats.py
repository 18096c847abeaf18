"""Shows how many ops there are of each kind."""

import json
from collections import Counter

from passopt.ir.core import Operation
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass, option
from passopt.support.streams import write_error


class PrintOpStats(Pass[Operation], name="print-op-stats", display_name="PrintOpStats"):
    """Print the number of ops of each kind to stderr."""

    as_json: bool = option("Print an object of JSON", default=False, name="json")

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        counts = dict(sorted(Counter(each.name for each in op.walk()).items()))
        if self.as_json:
            write_error(json.dumps(counts, indent=2, separators=(",", " : ")) + "\n")
        else:
            write_error(_table(counts))
        return Preserved.ALL


def _table(counts: dict[str, int]) -> str:
    """The names line up at their first dots."""
    parts = {name: name.partition(".")[::2] if "." in name else ("", name) for name in counts}
    left = max(len(dialect) for dialect, _ in parts.values()) + 3
    right = max(len(rest) for _, rest in parts.values())
    rows = [
        f"{dialect and dialect + '.':>{left}}{rest:<{right}} , {counts[name]}\n"
        for name, (dialect, rest) in parts.items()
    ]
    return "".join(["Operations encountered:\n-----------------------\n", *rows])
