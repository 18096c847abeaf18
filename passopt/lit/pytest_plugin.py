"""Collects lit tests as pytest items, in the folders that `passopt_lit_paths` names.

pytest imports this in every project where passopt is installed, so it loads the rest lazily.
"""

from __future__ import annotations

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from passopt.lit.outcome import Outcome

if TYPE_CHECKING:
    from passopt.lit.suites import Suites


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("passopt_lit_paths", "Folders of lit tests to collect", "paths")
    parser.addini("passopt_lit_as_passopt", "Commands to run as passopt, such as mlir-opt", "args")
    parser.addini("passopt_lit_params", "NAME=VALUE pairs for lit_config.params", "args")
    parser.addini("passopt_lit_timeout", "Seconds that a lit test may take; 0 is no limit")


def pytest_sessionstart(session: pytest.Session) -> None:
    if session.config.getini("passopt_lit_paths"):
        session.config.pluginmanager.register(LitTests(session.config))


class LitTests:
    """The lit tests of one pytest process, and the server that runs them."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._roots: list[Path] = config.getini("passopt_lit_paths")
        pairs = (each.partition("=") for each in config.getini("passopt_lit_params"))
        self._parameters = {name: value for name, _, value in pairs}
        timeout = config.getini("passopt_lit_timeout")
        try:
            self._timeout = float(timeout) if timeout else None
        except ValueError:
            raise pytest.UsageError(f"passopt_lit_timeout: '{timeout}' is no number") from None
        self._server: subprocess.Popen[str] | None = None
        self._indices = {path: index for index, path in enumerate(self._find_all())}

    @cached_property
    def _suites(self) -> Suites:
        from passopt.lit.suites import Suites

        return Suites(self._parameters)

    def _find_all(self) -> Iterator[Path]:
        seen: set[Path] = set()
        for root in self._roots:
            try:
                tests = self._suites.find(str(root))
            except SystemExit:
                raise pytest.UsageError(f"cannot load the lit configuration of '{root}'") from None
            if not tests:
                raise pytest.UsageError(f"passopt_lit_paths: found no test in '{root}'")
            for path in (Path(test.getSourcePath()) for test in tests):
                if path not in seen:
                    seen.add(path)
                    yield path

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> LitFile | None:
        if file_path not in self._indices:
            return None
        return LitFile.from_parent(parent, path=file_path, tests=self)

    def pytest_sessionfinish(self) -> None:
        self._stop_server()

    def run(self, path: Path) -> Outcome:
        server = self._server = self._server or self._start_server()
        assert server.stdin and server.stdout
        reply = ""
        try:
            with suppress(BrokenPipeError):
                print(self._indices[path], file=server.stdin, flush=True)
            reply = server.stdout.readline()
        finally:
            if (
                not reply
            ):  # it died, or we were interrupted and its answer would go to the next test
                self._stop_server()
        return Outcome(*json.loads(reply)) if reply else Outcome("CRASH", "the test server died")

    def _start_server(self) -> subprocess.Popen[str]:
        server = subprocess.Popen(
            [sys.executable, "-P", "-m", "passopt.lit.server"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        setup = {
            "paths": list(map(str, self._indices)),
            "parameters": self._parameters,
            "timeout": self._timeout,
            "aliases": self._config.getini("passopt_lit_as_passopt"),
        }
        print(json.dumps(setup), file=server.stdin)
        return server

    def _stop_server(self) -> None:
        if self._server is not None:
            with suppress(BrokenPipeError), self._server:
                self._server.terminate()
            self._server = None


class LitFile(pytest.File):
    def __init__(self, *, tests: LitTests, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.tests = tests

    def collect(self) -> Iterator[LitItem]:
        yield LitItem.from_parent(self, name="run")


class LitItem(pytest.Item):
    def runtest(self) -> None:
        assert isinstance(self.parent, LitFile)
        outcome = self.parent.tests.run(self.path)
        if outcome.is_failure:
            pytest.fail(f"{outcome.code}: {outcome.detail}", pytrace=False)
        if outcome.code == "UNSUPPORTED":
            raise pytest.skip.Exception(outcome.detail, _use_item_location=True)
        if outcome.code == "XFAIL":
            pytest.xfail("the test has an XFAIL line")

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.name
