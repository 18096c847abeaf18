"""Rewriting: the rewriter, folds, patterns, rule tables, and the drivers that apply them."""
