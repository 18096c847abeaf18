"""`passopt-reduce`: shrinks IR and a pipeline for as long as they fail in the same way."""
