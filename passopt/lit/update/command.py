"""Updating one test: record what FileCheck is given, write a draft, and keep it if it passes."""

import os
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from lit.Test import Test

from passopt.lit.check.command import filecheck
from passopt.lit.check.errors import Malformed, Unsupported
from passopt.lit.check.options import Options
from passopt.lit.outcome import Outcome, Unresolved
from passopt.lit.process import Call
from passopt.lit.runner import Runner, fresh_copy, read_directives
from passopt.lit.update.checks import Check
from passopt.lit.update.layout import Layout, Placed
from passopt.lit.update.prefixes import Run, assign_prefixes
from passopt.lit.update.quoting import Quoter
from passopt.support.files import replace_file


class _Recording(NamedTuple):
    options: Options
    output: str


class _Recorder:
    """Stands in for each FileCheck command that reads the test itself and is meant to succeed."""

    def __init__(self, source: Path) -> None:
        self._source = source
        self.recordings: list[_Recording] = []

    def __call__(self, call: Call) -> int:
        options = Options(call.words[1:], call.environment)
        if call.is_negated or not self._source.samefile(Path(call.folder, options.check_file)):
            return filecheck(call)
        output = call.read(options.input_file).decode("latin-1").replace("\r\n", "\n")
        self.recordings.append(_Recording(options, output))
        return 0


def update(runner: Runner, test: Test) -> Outcome:
    if not runner.understands(test):
        return Outcome("UNRESOLVED", "--update needs a suite that uses lit's internal shell")
    test = fresh_copy(test)
    directives = read_directives(test)
    if isinstance(directives, Outcome):
        return directives
    if test.isExpectedToFail():
        return Outcome("UNSUPPORTED", "A test with an XFAIL line is not updated")
    try:
        outcome = _update(runner, test, directives)
    except Unsupported as feature:
        outcome = Outcome("UNRESOLVED", f"error: --update cannot handle {feature}")
    except Malformed as problem:
        outcome = Outcome("UNRESOLVED", f"error: line {problem.line}: {problem}")
    except (Unresolved, OSError) as problem:
        outcome = Outcome("UNRESOLVED", f"error: {problem}")
    if outcome.is_failure:
        return outcome._replace(detail=f"{outcome.detail.rstrip()}\nThe file is unchanged.")
    return outcome


def _update(runner: Runner, test: Test, directives: list[Any]) -> Outcome:
    source = Path(test.getSourcePath())
    old = source.read_bytes()
    recorder = _Recorder(source)
    scratch = runner.scratch
    outcome = runner.execute(test, directives, checker=recorder)
    if outcome.is_failure:
        return outcome
    if not recorder.recordings:
        return Outcome("UNCHANGED")
    new = _with_new_checks(old, recorder.recordings, str(source), scratch)
    with tempfile.TemporaryDirectory(dir=os.path.dirname(scratch)) as folder:
        draft = Path(folder, source.name)
        draft.write_bytes(new)
        outcome = runner.execute(test, directives, source=str(draft))
    if outcome.is_failure:
        return outcome._replace(detail=f"The test fails with its new checks:\n{outcome.detail}")
    if new == old:
        return Outcome("UNCHANGED")
    if source.read_bytes() != old:
        raise Unresolved("the file was edited while its commands ran")
    replace_file(str(source), [new])
    return Outcome("UPDATED")


def _with_new_checks(old: bytes, recordings: list[_Recording], source: str, scratch: str) -> bytes:
    layout = Layout(old, [options for options, _ in recordings])
    prefixes = {prefix for options, _ in recordings for prefix in options.prefixes}
    quote = Quoter(source, scratch, prefixes, layout.markers)
    blocks = assign_prefixes(
        [
            Run(options.prefixes, layout.place(output, quote, "match-full-lines" in options))
            for options, output in recordings
        ]
    )
    # FileCheck refuses a prefix with no directive, so one that has nothing to say gets a blank.
    used = {prefix for prefix, _ in blocks}
    for options, output in recordings:
        if "allow-unused-prefixes" in options and used.intersection(options.prefixes):
            continue
        blank = Check("", "{{.*}}") if output.strip() else Check("-NOT", "{{[^ ]}}")
        blocks += [
            (each, Placed(layout.end, (blank,))) for each in options.prefixes if each not in used
        ]
        used.update(options.prefixes)
    return layout.with_checks(blocks)
