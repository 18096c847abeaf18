"""The IR: its graph, types, attributes, diagnostics and verifier."""
