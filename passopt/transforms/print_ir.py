"""Shows the IR at one point of a pipeline."""

from passopt.asm.writer import dump_text
from passopt.ir.core import Operation
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass, option
from passopt.support.streams import write_error


class PrintIR(Pass[Operation], name="print-ir", display_name="PrintIRPass"):
    """Print the op to stderr."""

    label: str = option("A word for the heading", default="")

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        title = f"IR Dump {self.label}" if self.label else "IR Dump"
        write_error(f"// -----// {title} //----- //\n{dump_text(op, local_scope=True)}\n")
        return Preserved.ALL
