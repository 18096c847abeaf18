"""RUN lines and the other directives mean what they mean to lit."""

# ruff: noqa: E501

import re
import sys

import pytest
from lit_fixtures import CONFIG, TWICE, llvm_path, needs_llvm, run, run_lit, write_files

# The name of a case, its outcome, and its directives, with " // " between lines.
TABLE = r"""
several             PASS  RUN: echo a > %t // RUN: echo b >> %t // RUN: count 2 < %t
stops_at_failure    FAIL  RUN: true // RUN: false // RUN: true
continuation        PASS  RUN: echo a \ // RUN: b | FileCheck %s // CHECK: a b
open_continuation   UNRESOLVED  RUN: echo a \
pipefail            FAIL  RUN: false | true
pipefail_in_process FAIL  RUN: passopt --no-such-flag | true
mixed_pipeline      PASS  RUN: cat %s | passopt | sed s/addi/subi/ | passopt --cse | grep subi | count 1
large_pipeline      PASS  RUN: seq 200000 | cat | count 200000
and_or              PASS  RUN: false || true && true; true
and_fails           FAIL  RUN: true && false
background          UNRESOLVED  RUN: true & true
stdin_from_file     PASS  RUN: passopt < %s > %t // RUN: FileCheck %s --input-file %t // CHECK: @twice
stderr_to_pipe      PASS  RUN: not passopt --nope 2>&1 | FileCheck %s // CHECK: unknown command line
stderr_to_file      PASS  RUN: not passopt --nope 2> %t | count 0 // RUN: grep -q unknown %t
stderr_appended     PASS  RUN: echo a > %t // RUN: not passopt --nope 2>> %t // RUN: count 2 < %t
only_stderr_piped   PASS  RUN: sh -c 'echo a; echo b >&2' 2>&1 > %t | FileCheck %s // CHECK-NOT: a // CHECK: b
both_to_file        PASS  RUN: sh -c 'echo a; echo b >&2' &> %t // RUN: count 2 < %t
output_to_device    PASS  RUN: passopt %s -o /dev/stdout | FileCheck %s // CHECK: @twice
missing_input       UNRESOLVED  RUN: not count 0 < %t.absent
paths               PASS  RUN: cmp %s %S/paths.mlir // RUN: test ! -e %t
percent             PASS  RUN: echo %%s %(line) | FileCheck %s // CHECK: {{^}}%s 1
define              PASS  DEFINE: %{x} = a // DEFINE: %{y} = echo %{x} // RUN: %{y} | grep a // REDEFINE: %{x} = b // RUN: %{y} | grep b
defined_twice       UNRESOLVED  DEFINE: %{x} = a // DEFINE: %{x} = b // RUN: true
conditional         PASS  RUN: %if here %{ true %} %else %{ false %}
from_config         PASS  RUN: echo %greeting | grep hello // RUN: printenv SET | grep yes
xfail               XFAIL  XFAIL: * // RUN: false
xfail_passes        XPASS  XFAIL: here // RUN: true
xfail_elsewhere     FAIL  XFAIL: elsewhere // RUN: false
xfail_cannot_run    UNRESOLVED  XFAIL: * // RUN: no-such-program
requires            PASS  REQUIRES: here && !elsewhere // RUN: true
requires_missing    UNSUPPORTED  REQUIRES: here, elsewhere // RUN: false
unsupported         UNSUPPORTED  UNSUPPORTED: elsewhere || here // RUN: false
supported           FAIL  UNSUPPORTED: elsewhere // RUN: false
bad_expression      UNRESOLVED  REQUIRES: here && // RUN: true
retries             FLAKYPASS  ALLOW_RETRIES: 1 // RUN: test -e seen || not touch seen
end                 PASS  RUN: true // END. // RUN: false
no_run_line         UNRESOLVED  CHECK: a
not_fails           FAIL  RUN: not passopt %s
not_not             PASS  RUN: not not true
not_a_crash         FAIL  RUN: not sh -c 'kill -KILL $$'
crash_expected      PASS  RUN: not --crash sh -c 'kill -KILL $$'
crash_missed        FAIL  RUN: not --crash false
not_found           UNRESOLVED  RUN: not no-such-program
not_filecheck       PASS  RUN: echo a | not FileCheck %s // CHECK: b
empty_input         FAIL  RUN: true | FileCheck %s // CHECK-NOT: b
count_differs       FAIL  RUN: echo a | count 2
count_unterminated  PASS  RUN: printf a | count 0
folders             PASS  RUN: mkdir -p %t/a && cd %t/a && passopt %s -o out // RUN: ls %t/a/* | grep out
variables           PASS  RUN: export A=1 // RUN: env B=2 printenv A B | count 2 // RUN: not printenv B
open_quote          UNRESOLVED  RUN: echo 'a
"""
CASES = {row[0]: row[1:] for line in TABLE.strip().splitlines() if (row := line.split(None, 2))}
SETTINGS = """
config.available_features.add("here")
config.substitutions.append(("%greeting", "hello"))
config.environment["SET"] = "yes"
"""


def write_suite(folder):
    files = {
        f"{name}.mlir": "// " + directives.replace(" // ", "\n// ") + TWICE
        for name, (_, directives) in CASES.items()
    }
    write_files(folder, files | {"lit.cfg.py": CONFIG + SETTINGS})


@pytest.fixture(scope="module")
def codes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scripts")
    write_suite(folder)
    return run_lit(folder, ".").codes


@pytest.mark.parametrize("name", CASES)
def test_outcome(codes, name):
    assert codes[name] == CASES[name][0]


@needs_llvm
def test_the_same_tests_succeed_under_lit(tmp_path):
    write_suite(tmp_path)
    command = [sys.executable, "-c", "from lit.main import main; main()", "."]
    output = run(command, tmp_path, PATH=llvm_path()).stdout
    theirs = {name: code for code, name in re.findall(r"(?m)^(\w+): sample :: (\w+)", output)}
    ours = {name: code for name, (code, _) in CASES.items()}
    # lit takes a missing program for the failure that XFAIL expects.
    assert theirs.pop("xfail_cannot_run") == "XFAIL"
    assert theirs.keys() == ours.keys() - {"xfail_cannot_run"}
    failures = {"FAIL", "UNRESOLVED"}
    assert [n for n in theirs if theirs[n] != ours[n] and {theirs[n], ours[n]} != failures] == []


def test_programs_in_a_pipeline_run_side_by_side(tmp_path):
    write_files(tmp_path, {"a.mlir": "// RUN: not --crash seq 999999 | head -n 2 | count 2"})
    assert run_lit(tmp_path, ".", "--timeout=20").codes == {"a": "PASS"}


def test_a_path_stays_one_word(tmp_path):
    name = "a b;'c' %t *\"/x&y"
    test = (
        "// RUN: passopt %s -o %t\n// RUN: FileCheck %s < %t\n// RUN: test -d %S\n// CHECK: @twice"
    )
    write_files(tmp_path, {f"{name}.mlir": test + TWICE})
    assert run_lit(tmp_path, ".").codes == {name: "PASS"}


def test_windows_line_endings_and_a_byte_order_mark(tmp_path):
    test = "\ufeff// RUN: passopt %s \\\n// RUN: | FileCheck %s\n// CHECK: i32{{$}}" + TWICE
    write_files(tmp_path, {"a.mlir": test.replace("\n", "\r\n")})
    assert run_lit(tmp_path, ".").codes == {"a": "PASS"}


def test_local_configurations_and_parameters(tmp_path):
    files = {
        "lit.cfg.py": CONFIG + "config.available_features.add(lit_config.params['feature'])",
        "a.mlir": "// REQUIRES: given\n// RUN: true",
        "off/lit.local.cfg": "config.unsupported = True",
        "off/a.mlir": "// RUN: false",
        "lax/lit.local.cfg": "config.pipefail = False",
        "lax/a.mlir": "// RUN: false | true",
        "other/lit.local.cfg": "import lit.formats.base as b\nconfig.test_format = b.ExecutableTest()",
        "other/a.mlir": "#!/bin/sh\nexit 1",
    }
    write_files(tmp_path, files)
    (tmp_path / "other/a.mlir").chmod(0o755)
    codes = run_lit(tmp_path, ".", "-Dfeature=given").codes
    assert codes == {"a": "PASS", "off/a": "UNSUPPORTED", "lax/a": "PASS", "other/a": "FAIL"}
