"""Finding tests, with lit's own discovery and configuration files."""

import os
from collections.abc import Mapping
from typing import Any

from lit import discovery
from lit.formats import ShTest
from lit.LitConfig import LitConfig
from lit.Test import Test, TestSuite
from lit.TestingConfig import TestingConfig


class ConfigurationError(Exception):
    """A suite cannot be read. lit has printed any details."""


class Suites:
    """The suites met so far. Each configuration file is run once."""

    def __init__(self, parameters: Mapping[str, str]) -> None:
        self.lit_config = LitConfig(
            progname="passopt-lit",
            path=[],
            diagnostic_level="note",
            useValgrind=False,
            valgrindLeakCheck=False,
            valgrindArgs=[],
            noExecute=False,
            debug=False,
            isWindows=False,
            order="lexical",
            params=parameters,
        )
        # lit looks upwards for a suite, so one at the root takes in all files that have no other.
        self._suites = {os.sep: (self._default_suite(), ())}
        self._local_configs: dict[Any, TestingConfig] = {}

    def find(self, path: str) -> list[Test]:
        """The tests at or under `path`, in order of name."""
        failure = ConfigurationError(f"cannot load the lit configuration of '{path}'")
        try:
            _, tests = discovery.getTests(path, self.lit_config, self._suites, self._local_configs)
            found = sorted(tests, key=Test.getSourcePath)
        except SystemExit:
            raise failure from None
        except OSError as problem:
            raise ConfigurationError(
                f"cannot read '{problem.filename}': {problem.strerror}"
            ) from None
        if self.lit_config.numErrors:
            raise failure
        return found

    def _default_suite(self) -> TestSuite:
        config = TestingConfig.fromdefaults(self.lit_config)
        config.name = "passopt"
        config.suffixes = {".mlir"}
        config.excludes = {"Inputs", ".venv"}
        config.test_format = ShTest()
        config.environment = dict(os.environ)
        return TestSuite(config.name, os.sep, os.sep, config)


def name_of(test: Test) -> str:
    """The test's path, from the current folder if it is inside."""
    path: str = test.getSourcePath()
    return path.removeprefix(os.getcwd() + os.sep)
