"""What `canonicalize` does for the vector dialect."""

from passopt.rewrite.patterns import Rewrites

REWRITES = Rewrites("vector")
