"""The command's flags, arguments and behaviour on a terminal."""

import os
import re
import shlex
import subprocess
import sys

import pytest
from driving import PLUGINS, SIBLINGS, TEST_PASSES, TWICE, on_a_terminal, opt

from passopt import api
from passopt.cli.flags import UNSUPPORTED


def test_arguments_from_files(tmp_path):
    inner, outer = tmp_path / "inner", tmp_path / "outer"
    inner.write_bytes(b"\xef\xbb\xbf-p 'func( cse )'\r\n")
    outer.write_text(f"@{inner}\n--mlir-print-op-generic")
    assert opt(tmp_path, TWICE, f"@{outer}") == opt(
        tmp_path, TWICE, "--cse", "--mlir-print-op-generic"
    )
    for content, message in [(f"@{outer}", "includes itself"), ("'open", "No closing quotation")]:
        inner.write_text(content)
        assert message in opt(tmp_path, "", f"@{outer}").err


@pytest.mark.parametrize("flag", " ".join(UNSUPPORTED.values()).split())
def test_flags_that_are_not_supported(tmp_path, flag):
    done = opt(tmp_path, "", f"--{flag}=1")
    assert (done.status, f"--{flag} is not supported" in done.err) == (1, True)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-j0", "0 is not in the range"),
        ("--mlir-print-ir-after=csee", "unknown pass 'csee'; did you mean 'cse'"),
        ("--mlir-debug-counter=pass-execution=1", "expected TAG-skip=N or TAG-count=N"),
        ("--mlir-pass-pipeline-local-reproducer", "needs --mlir-pass-pipeline-crash-reproducer"),
        ("--log-mlir-actions-filter=f", "needs --log-actions-to"),
        ("--log-actions-to=- --log-mlir-actions-filter=f:x", "takes FILE[:LINE[:COL]]"),
        ("--log-actions-to=DIR", "cannot write"),
        ("--mlir-generate-reproducer=DIR/no/file", "cannot write the reproducer"),
        ("--cse --mlir-print-ir-after-all --mlir-print-ir-tree-dir=DIR/in.mlir", "cannot write"),
        ("--composite-fixed-point-pass=max-iterations=0", "takes 1 to"),
        ("--no-implicit-module -p module(cse)", "can't run 'builtin.module' pass manager"),
    ],
)
def test_bad_flags(tmp_path, flags, message):
    done = opt(tmp_path, TWICE, *flags.replace("DIR", str(tmp_path)).split())
    assert (done.status, done.out) == (1, "")
    assert message in done.err


def test_a_repeated_flag_keeps_its_last_value(tmp_path):
    flags = ["--mlir-print-op-generic", "--mlir-print-op-generic=false"]
    assert opt(tmp_path, "", *flags).out == "module {\n}\n\n"


def test_a_round_trip_that_loses_something(tmp_path, register):
    class Lossy(api.DialectAttribute, name="lossy.number"):
        value: int

        def body(self, out):
            return f"<{self.value + 1}>"

    register(Lossy)
    assert opt(tmp_path, TWICE, "--verify-roundtrip").status == 0
    done = opt(tmp_path, "module attributes {a.b = #lossy.number<1>} {}", "--verify-roundtrip")
    assert re.search(r"(?s)does not survive a round trip.*number<2>.* became .*number<3>", done.err)


def test_the_python_stack_is_shown_only_on_request(tmp_path):
    brief = opt(tmp_path, TWICE, TEST_PASSES, "--test-pass-crash").err
    assert "RuntimeError: this pass always crashes" in brief
    assert "Traceback" not in brief
    assert "Traceback" in opt(tmp_path, TWICE, TEST_PASSES, "--test-pass-crash", "--traceback").err
    for step in ("any(test-interface-pass)", "test-pass-failure{gen-diagnostics}"):
        flags = ["-p", f"module({step})", "--mlir-print-stacktrace-on-diagnostic"]
        err = opt(tmp_path, TWICE, TEST_PASSES, *flags).err
        assert re.search(r"(?s)note: diagnostic emitted with trace:.*test_passes\.py", err)


@pytest.mark.parametrize(
    ("flag", "shown"),
    [
        ("--verify-each", "note remark warning"),
        ("--mlir-disable-diagnostic-notes", "remark warning"),
        ("--mlir-diagnostic-verbosity-level=warnings", "note warning"),
        ("--mlir-diagnostic-verbosity-level=errors", ""),
    ],
)
def test_hiding_diagnostics(tmp_path, register, flag, shown):
    class Chatty(api.Pass[api.Operation], name="chatty"):
        def run(self, op, analyses):
            for severity in ("note", "remark", "warning"):
                op.report(severity, "hello")
            return api.Preserved.ALL

    register(Chatty)
    err = opt(tmp_path, "", "--chatty", flag).err
    assert " ".join(re.findall(r"(\w+): hello", err)) == shown


def test_explaining_a_pipeline(tmp_path):
    steps = ["--test-options-pass=string=[red]", "-p", "func(cse),module(cse),cse"]
    lines = opt(tmp_path, SIBLINGS, TEST_PASSES, "--explain-pipeline", *steps).err.splitlines()
    assert [re.sub(r"(?<=\w|\])  .*", "", line) for line in lines] == [
        "builtin.module",
        "├── [merged into one walk]",
        "│   ├── builtin.module",
        "│   │   └── cse",
        "│   └── func.func [nested implicitly, 2 merged]",
        "│       ├── test-options-pass string=[red]",
        "│       └── cse",
        "└── cse",
    ]


def test_colour_is_for_terminals_that_want_it(tmp_path):
    flags = [TEST_PASSES, "--explain-pipeline", "--test-pass-failure=gen-diagnostics"]
    assert "\x1b" not in opt(tmp_path, TWICE, *flags).err
    coloured = on_a_terminal(tmp_path / "in.mlir", *flags)
    assert "\x1b[31m\x1b[1merror:" in coloured
    assert "\x1b[36mtest-pass-failure" in coloured
    plain = on_a_terminal(tmp_path / "in.mlir", *flags, NO_COLOR="1")
    assert ("error: illegal" in plain, re.search(r"\x1b\[\d+m", plain)) == (True, None)


SLOW = """
import sys, time
from passopt import api

class Slow(api.Pass[api.Operation], name="slow"):
    def run(self, op, analyses):
        if op.sym_name == "c":
            while sys.stderr.isatty() and "rich.table" not in sys.modules:  # until the bar starts
                time.sleep(0.1)
            time.sleep(1.5)
        return api.Preserved.ALL

PLUGIN = api.Plugin(Slow, api_version=1)
"""


def test_a_long_run_shows_progress_on_a_terminal_only(tmp_path):
    (tmp_path / "slow.py").write_text(SLOW)
    flags = [f"--load-pass-plugin={tmp_path / 'slow.py'}", "-p", "func(slow)"]
    assert opt(tmp_path, SIBLINGS, *flags).err == ""
    assert re.search(
        r"(?s)━.* 50% \d+s slow.*\x1b\[Kmodule", on_a_terminal(tmp_path / "in.mlir", *flags)
    )


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("--canonicali", "--canonicalize"),
        ("--mlir-timing-d", "--mlir-timing-display"),
        ("--mlir-timing-display = l", "list"),
        ("--mlir-timing-display =", "tree list"),
        ("--mlir-print-ir-after = cse,symbol-d", "cse,symbol-dce"),
        ("-p symbol-d", "symbol-dce"),
        ("--canonicalize = top", "top-down="),
        (f"--load-pass-plugin = {PLUGINS / 'count_ops.py'} --count", "--count-ops"),
    ],
    ids=lambda text: text[:30],
)
def test_completion_in_bash(tmp_path, words, expected):
    command = tmp_path / "passopt"
    command.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -P -m passopt "$@"')
    command.chmod(0o755)
    script = f"""eval "$(passopt --completion=bash)"
        COMP_WORDS=(passopt {words}) COMP_CWORD={len(words.split())}
        _passopt_completion passopt; echo "${{COMPREPLY[@]}}" """
    environment = {**os.environ, "PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(["bash", "-c", script], capture_output=True, text=True, env=environment)
    assert done.stdout.strip() == expected


def test_completion_in_zsh_keeps_the_flag(passopt_command):
    assert b"compdef" in passopt_command("--completion=zsh").stdout
    words = {"COMP_WORDS": "passopt --mlir-timing-display=l", "COMP_CWORD": "1"}
    done = passopt_command(env={**os.environ, **words, "_PASSOPT_COMPLETE": "zsh_complete"})
    assert done.stdout.split()[1] == b"--mlir-timing-display=list"
