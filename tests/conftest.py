"""Loads the plugin that collects `tests/lit`, and makes property tests repeatable."""

import signal

from hypothesis import HealthCheck, settings

pytest_plugins = ["passopt.lit.pytest_plugin"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
