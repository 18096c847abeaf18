"""What `canonicalize` does for the vector dialect."""

from passopt.dialects.vector.rewrites import (
    elements,
    extraction,
    masks,
    reductions,
    reshapes,
    slices,
    transfers,
)
from passopt.rewrite.patterns import Rewrites

REWRITES = Rewrites("vector", elements, extraction, masks, reductions, reshapes, slices, transfers)
