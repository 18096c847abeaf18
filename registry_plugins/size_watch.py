"""An analysis, a pass that uses it, and an instrumentation that shows when it is computed.

passopt --load-pass-plugin=size_watch.py -p 'func(size-limit,cse,size-limit{ops=100})' in.mlir
"""

import sys
from typing import Any

from passopt import api


@api.analysis
def size(op: api.Operation, analyses: api.Analyses) -> int:
    """The number of ops inside an op."""
    return len(op.walk()) - 1


class SizeLimit(api.Pass[api.Operation], name="size-limit"):
    """Fail on an op that holds too many others."""

    ops: int = api.option("The most that it may hold", default=1000)

    def run(self, op: api.Operation, analyses: api.Analyses) -> api.Preserved:
        if analyses.get(size) > self.ops:
            raise op.error(f"holds {analyses.get(size)} ops, but the limit is {self.ops}")
        return api.Preserved.ALL


class SizeWatch(api.Instrumentation):
    """Says which passes change the number of ops, and which ones have `size` computed."""

    def __init__(self) -> None:
        self.running: list[tuple[str, int]] = []

    def before_pass(self, current: api.Pass[Any], op: api.Operation) -> None:
        self.running.append((current.name, len(op.walk())))

    def after_pass(self, current: api.Pass[Any], op: api.Operation) -> None:
        name, before = self.running.pop()
        if change := len(op.walk()) - before:
            print(f"{name}: {change:+} ops in {api.symbol_name(op) or op.name}", file=sys.stderr)

    def after_pass_failed(self, current: api.Pass[Any], op: api.Operation, failure: object) -> None:
        self.running.pop()

    def after_analysis(self, analysis: object, op: api.Operation) -> None:
        if analysis is size:
            print(f"{self.running[-1][0]}: computed the size", file=sys.stderr)


PLUGIN = api.Plugin(SizeLimit, SizeWatch, api_version=1)
