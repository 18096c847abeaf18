"""A pass that hands the IR to a real mlir-opt, so that Python passes can sit among upstream ones.

    passopt --load-pass-plugin=mlir_opt.py --allow-unregistered-dialect in.mlir \\
        -p 'mlir-opt{pipeline=func.func(affine-loop-tile)},my-pass,mlir-opt{pipeline=lower-affine}'

It runs $MLIR_OPT, or else `mlir-opt-22` or `mlir-opt` from the PATH, with no shell. The program is
not an option, since the pipeline of a reproducer is written by whoever wrote the file.
"""

import os
import shutil
import subprocess
import sys

from passopt import api
from passopt.dialects import builtin


class MlirOpt(api.Pass[builtin.Module], name="mlir-opt"):
    """Run one of mlir-opt's pipelines on the module."""

    pipeline: str = api.option("In mlir-opt's syntax, without the outer anchor", default="")

    def initialize(self) -> None:
        names = (
            [os.environ["MLIR_OPT"]] if "MLIR_OPT" in os.environ else ["mlir-opt-22", "mlir-opt"]
        )
        self.program = next(filter(None, map(shutil.which, names)), "")
        if not self.program:
            message = f"cannot find {' or '.join(names)}; set MLIR_OPT to the program's path"
            raise api.DiagnosticError(api.Diagnostic("error", message))

    def run(self, op: builtin.Module, analyses: api.Analyses) -> api.Preserved:
        whole = api.clone(op) if op.parent else op  # only a top op is printed with its resources
        done = subprocess.run(
            [
                self.program,
                f"--pass-pipeline=builtin.module({self.pipeline})",
                "--allow-unregistered-dialect",
                "--mlir-print-op-generic",
                "--mlir-print-debuginfo",
            ],
            input=api.to_text(whole, generic=True, debug_info=True),
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
        )
        if done.returncode:
            message = f"mlir-opt failed with status {done.returncode}:\n{done.stderr.rstrip()}"
            raise api.DiagnosticError(api.Diagnostic("error", message, op.location))
        print(done.stderr, end="", file=sys.stderr)
        result = api.parse(done.stdout, allow_unregistered=True)
        op.properties, op.attributes, op.location = (
            result.properties,
            result.attributes,
            result.location,
        )
        body, new_body = op.regions[0], result.regions[0].entry
        result.regions[0].remove(new_body)
        body.remove(body.entry)
        body.append(new_body)
        return api.Preserved.NONE


PLUGIN = api.Plugin(MlirOpt, api_version=1)
