"""The named pipelines."""

from passopt.pm.manager import OpPassManager
from passopt.pm.passes import pipeline
from passopt.pm.pipeline_text import add_pipeline


@pipeline("optimize")
def optimize(manager: OpPassManager) -> None:
    """Run the standard optimisations in a sensible order."""
    steps = (
        "inline",  # first, so that the rest see whole bodies and slots stop escaping
        "sroa,mem2reg",  # splitting a slot lets its parts be promoted
        "sccp,canonicalize,cse",  # constants pass through values, and not through memory
        "loop-invariant-code-motion,canonicalize,cse",  # hoisted ops meet their equals
        "symbol-dce",  # last, because simplifying removes calls
    )
    add_pipeline(manager, ",".join(steps))


@pipeline("lower-to-llvm")
def lower_to_llvm(manager: OpPassManager) -> None:
    """Lower a program on memrefs to the llvm dialect, or say what stands in the way."""
    steps = (
        "vector-expand",  # first, since a transfer inside a vector.mask cannot become loops
        "convert-linalg-to-loops,convert-vector-to-scf",  # both make affine and scf ops
        "memref-expand,expand-strided-metadata",  # the second makes affine ops too
        "lower-affine,convert-scf-to-cf",
        "convert-vector-to-llvm",  # it rewrites the ops that convert-to-llvm cannot take
        "convert-math-to-llvm,convert-math-to-libm",  # a call only where there is no intrinsic
        "convert-to-llvm,reconcile-unrealized-casts,require-llvm",
    )
    add_pipeline(manager, ",".join(steps))
