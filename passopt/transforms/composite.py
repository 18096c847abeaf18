"""Repeats a pipeline until it changes nothing.

composite-fixed-point-pass{name=Tidy pipeline=canonicalize,cse}
"""

from passopt.ir.core import Operation
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.fingerprint import fingerprint
from passopt.pm.manager import OpPassManager
from passopt.pm.passes import Pass, option


class CompositeFixedPoint(Pass[Operation], name="composite-fixed-point-pass"):
    """Run a pipeline again and again until the op stops changing."""

    label: str = option("What reports call it", default="CompositeFixedPointPass", name="name")
    pipeline: OpPassManager = option("The passes to repeat", default="")
    max_iterations: int = option(
        "How often to repeat before giving up with a warning", default=10, within=range(1, 1 << 31)
    )

    @property
    def display_name(self) -> str:
        return self.label

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        before = fingerprint(op)
        for _ in range(self.max_iterations):
            self.run_pipeline(self.pipeline, op, analyses)
            after = fingerprint(op)
            if after == before:
                return Preserved.NONE
            before = after
        self.run_pipeline(self.pipeline, op, analyses)  # mlir-opt runs once past its limit
        limit = self.max_iterations
        op.report(
            "warning", f'Composite pass "{self.label}"+ didn\'t converge in {limit} iterations'
        )
        return Preserved.NONE
