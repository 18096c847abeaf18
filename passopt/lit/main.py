"""The `passopt-lit` command."""

import gc
import os
import re
import sys
import time
from types import SimpleNamespace
from typing import Any, NoReturn

import click
from lit.Test import Test

from passopt import __version__
from passopt.lit import report
from passopt.lit.outcome import Outcome
from passopt.lit.pool import DEFAULT_TIMEOUT, Action, Pool, Settings, exit_on_signals
from passopt.lit.runner import Runner
from passopt.lit.suites import ConfigurationError, Suites, name_of
from passopt.support.files import replace_file


def _regex(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text, re.IGNORECASE)
    except re.error as problem:
        raise click.BadParameter(f"'{text}' is not a regular expression: {problem}") from None


def _shard(text: str) -> slice:
    found = re.fullmatch(r"([0-9]+)/([0-9]+)", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise click.BadParameter(f"'{text}' is not K/N with K from 1 to N")
    return slice(int(found[1]) - 1, None, int(found[2]))


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(exists=True))
@click.option("--update", is_flag=True, help="Write or refresh the CHECK lines, in place.")
@click.option(
    "-j", "--jobs", type=click.IntRange(1), metavar="N", help="Workers; one a core by default."
)
@click.option("--filter", type=_regex, metavar="REGEX", help="Run only tests whose path matches.")
@click.option("--filter-out", type=_regex, metavar="REGEX", help="Leave out those that match.")
@click.option("--shard", type=_shard, metavar="K/N", help="Run the Kth of N equal shares.")
@click.option(
    "--timeout",
    type=click.FloatRange(0),
    metavar="SECONDS",
    help=f"For each test; 0 is no limit. By default the suite's, or else {DEFAULT_TIMEOUT}.",
)
@click.option(
    "--junit-xml",
    "--xunit-xml-output",
    type=click.Path(dir_okay=False),
    help="Write the results as JUnit XML.",
)
@click.option(
    "--as-passopt",
    multiple=True,
    metavar="COMMAND",
    help="Run this command, such as mlir-opt, as passopt.",
)
@click.option("-D", "--param", multiple=True, metavar="NAME=VALUE", help="For lit_config.params.")
@click.option("-v", "--verbose", is_flag=True, help="List every test, not only the failures.")
@click.version_option(__version__, message="passopt-lit %(version)s")
def command(**values: Any) -> int:
    """Run the RUN lines of the tests at or under each PATH."""
    options = SimpleNamespace(**values)
    started = time.monotonic()
    suites = Suites({name: value for name, _, value in (p.partition("=") for p in options.param)})
    results = _run(suites, _select(suites, options), options)
    seconds = time.monotonic() - started
    print(report.summary(results, seconds), flush=True)
    if options.junit_xml:
        _write_junit(options.junit_xml, results, seconds)
    return int(any(outcome.is_failure for _, outcome in results))


def _select(suites: Suites, options: SimpleNamespace) -> list[Test]:
    found: dict[str, Test] = {}
    for path in options.paths:
        tests = suites.find(path)
        if not tests:
            raise click.ClickException(f"found no test in '{path}'")
        found |= {name_of(test): test for test in tests}
    names = [
        name
        for name in sorted(found)
        if (not options.filter or options.filter.search(name))
        and not (options.filter_out and options.filter_out.search(name))
    ]
    if not names:
        raise click.ClickException(f"the filter leaves none of the {len(found)} tests")
    return [found[name] for name in names[options.shard or slice(None)]]


def _run(suites: Suites, tests: list[Test], options: SimpleNamespace) -> list[tuple[str, Outcome]]:
    if not hasattr(os, "fork"):
        raise click.ClickException("it needs a system that has fork")
    action: Action = Runner.run
    if options.update:
        from passopt.lit.update.command import update

        action = update
    settings = Settings(options.jobs or _core_count(), options.timeout, options.as_passopt)
    results = {}
    with (
        Pool(suites, tests, settings, action) as pool,
        report.listening(len(tests), options.verbose) as tell,
    ):
        for index, outcome in pool.run(range(len(tests))):
            results[index] = name_of(tests[index]), outcome
            tell(*results[index])
    return [results[index] for index in range(len(tests))]


def _core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _write_junit(path: str, results: list[tuple[str, Outcome]], seconds: float) -> None:
    from passopt.lit.junit import to_xml

    try:
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        replace_file(path, [to_xml(results, seconds)])
    except OSError as problem:
        raise click.ClickException(f"cannot write '{path}': {problem.strerror}") from None


def main() -> NoReturn:
    gc.disable()
    exit_on_signals()
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        status = command.main(prog_name="passopt-lit", standalone_mode=False)
    except click.ClickException as problem:
        print(f"passopt-lit: error: {problem.format_message()}", file=sys.stderr)
        status = 1
    except ConfigurationError as problem:
        print(f"passopt-lit: error: {problem}", file=sys.stderr)
        status = 1
    sys.stdout.flush()
    os._exit(status)
