"""Reports on a run of the passes."""
