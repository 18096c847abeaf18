"""The command line. Nothing else exits the process or changes its settings."""
