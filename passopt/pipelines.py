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
