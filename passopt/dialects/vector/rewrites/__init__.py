"""The folds and canonicalisation patterns of the vector dialect, by topic."""
