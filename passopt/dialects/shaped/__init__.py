"""Not a dialect: the rewrites that are the same for tensors and for buffers."""
