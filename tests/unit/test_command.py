"""The command, as a process."""

import os
import stat

import pytest
from driving import on_a_terminal

GOOD = "func.func @f(%x: i8) -> i8 {\n  %0 = arith.addi %x, %x : i8 // sum\n  return %x : i8\n}\n"
AFTER_CSE = b"module {\n  func.func @f(%arg0: i8) -> i8 {\n    return %arg0 : i8\n  }\n}\n\n"


def nested(opening, core, closing, depth):
    return opening * depth + core + closing * depth


def attribute(value):
    return f"module attributes {{a.b = {value}}} {{}}"


@pytest.mark.parametrize(
    "flags",
    [["--cse"], ["-cse", "-"], ["-p", "func(cse)"], ["-pass-pipeline=cse", "--verify-each=false"]],
)
def test_spellings(passopt_command, flags):
    assert passopt_command(*flags, input=GOOD).stdout == AFTER_CSE


def test_flags_and_pipelines_run_in_the_order_given(passopt_command):
    assert b"@f" in passopt_command("-p", "symbol-dce", "--symbol-privatize", input=GOOD).stdout
    assert b"@f" not in passopt_command("--symbol-privatize", "-p", "symbol-dce", input=GOOD).stdout


@pytest.mark.parametrize(
    "data",
    [
        GOOD.replace("\n", "\r\n").encode(),
        b"\xef\xbb\xbf" + GOOD.encode(),
        GOOD.replace(" ", "\t").encode(),
        GOOD.replace("sum", "s\xfbm").encode("latin-1"),
        GOOD.rstrip().encode(),
    ],
    ids=["crlf", "bom", "tabs", "latin-1", "no-final-newline"],
)
def test_files_as_people_save_them(passopt_command, data):
    assert passopt_command("--cse", input=data).stdout == AFTER_CSE


DOUBLING = "#a0 = 1\n" + "".join(f"#a{n + 1} = [#a{n}, #a{n}]\n" for n in range(40))
BAD = {
    "syntax": ([], GOOD.replace(", %x", " %x"), "<stdin>:2:21: error: expected ','"),
    "invalid": ([], GOOD.replace("-> i8", "-> i1"), "<stdin>:3:3: error: type of return operand"),
    "pipeline": (["-p", "func(csee)"], GOOD, "pass pipeline\nfunc(csee)\n     ^\n"),
    "option": (["--symbol-privatize=bad=1"], GOOD, "no such option bad"),
    "flag": (["--mlir-print-generic"], GOOD, "did you mean '--mlir-print-op-generic'"),
    "flag-value": (["--verify-each=maybe"], GOOD, "maybe"),
    "missing-file": (["absent.mlir"], "", "cannot open input file 'absent.mlir'"),
    "folder": (["."], "", "cannot open input file '.'"),
    "bytecode": ([], b"ML\xefR\x0d", "MLIR bytecode"),
    "other-dialect": ([], "tosa.yield", "write them in generic form"),
    "deep-regions": ([], nested("module {", "", "}", 1001), "limit of 1,000 levels"),
    "deep-types": ([], attribute(nested("tuple<", "i1", ">", 1001)), "limit of 1,000 levels"),
    "very-deep": ([], attribute(nested("[", "1", "]", 100_000)), "limit of 1,000 levels"),
    "deep-elements": ([], attribute(f"dense<{nested('[', '1', ']', 1001)}>"), "limit of 1,000"),
    "long-number": ([], attribute("9" * 200_000), "limit of 100,000 digits"),
    "doubling": ([], DOUBLING + attribute("#a40"), "limit of 64 MB"),
}


@pytest.mark.parametrize("case", BAD)
def test_bad_input_leaves_the_output_file_alone(passopt_command, tmp_path, case):
    flags, text, message = BAD[case]
    (tmp_path / "out").write_text("precious")
    done = passopt_command(*flags, "-o", "out", input=text)
    assert done.returncode == 1
    assert message in done.stderr.decode(errors="replace")
    assert (tmp_path / "out").read_text() == "precious"
    assert os.listdir(tmp_path) == ["out"]


def test_nesting_up_to_the_limit_works(passopt_command):
    body = nested("scf.if %c {\n", "func.call @f(%c) : (i1) -> ()\n", "}\n", 998)
    text = f"func.func @f(%c: i1) attributes {{a = {nested('[', '', ']', 990)}}} {{{body}return}}"
    done = passopt_command("--cse", "--symbol-dce", "--strip-debuginfo", input=text)
    assert done.stdout.count(b"scf.if") == 998


def test_a_diagnostic_shows_the_line_a_caret_the_op_and_notes(passopt_command):
    text = 'func.func private @"é"()\n\tfunc.func private @"é"()'
    assert passopt_command(input=text).stderr.decode().splitlines() == [
        "<stdin>:2:2: error: redefinition of symbol named 'é'",
        '        func.func private @"é"()',
        "        ^",
        "<stdin>:2:2: note: see current operation: ",
        '"func.func"() <{function_type = () -> (), sym_name = "\\C3\\A9", '
        'sym_visibility = "private"}> ({',
        "}) : () -> ()",
        "<stdin>:1:1: note: see existing symbol definition here",
        'func.func private @"é"()',
        "^",
    ]


@pytest.mark.parametrize(
    ("comment", "flag", "complaint"),
    [
        ("expected-error @+1 {{is unknown}}", "all", ""),
        ("expected-error-re @below {{op '{{[a-z]+}}' is}}", "all", ""),
        ("", "only-expected", ""),
        ("", "all", "unexpected error: custom op 'oops' is unknown"),
        ("expected-error {{is unknown}}", "only-expected", '"is unknown" was not produced'),
        ("expected-warning @below {{is unknown}}", "all", "when expecting a 'warning'"),
        ("expected-error-re @below {{{{(}}}}", "all", "invalid regex"),
    ],
)
def test_verify_diagnostics(passopt_command, comment, flag, complaint):
    done = passopt_command(f"--verify-diagnostics={flag}", input=f"// {comment}\noops\n")
    assert done.returncode == bool(complaint)
    assert complaint in done.stderr.decode()


def test_output_keeps_links_and_permissions(passopt_command, tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text(GOOD)
    real.chmod(0o640)
    link.symlink_to(real)
    assert passopt_command("link", "--cse", "-o", "link").returncode == 0
    assert link.is_symlink()
    assert (real.read_bytes(), stat.S_IMODE(real.stat().st_mode)) == (AFTER_CSE, 0o640)


@pytest.mark.parametrize("descriptor", [0, 1])
def test_a_closed_standard_stream(passopt_command, descriptor):
    done = passopt_command(preexec_fn=lambda: os.close(descriptor))
    assert done.returncode == 1
    assert b"the stream is closed" in done.stderr


def test_a_closed_pipe_ends_the_run_quietly(passopt_command):
    reader, writer = os.pipe()
    os.close(reader)
    done = passopt_command(input=GOOD, stdout=writer)
    os.close(writer)
    assert done.returncode != 0
    assert done.stderr == b""


@pytest.mark.parametrize(
    ("flag", "expected"),
    [
        ("--help", "Printing:\n  --mlir-print-op-generic"),
        ("--version", "passopt 0."),
        ("--show-dialects", "Available Dialects: affine,arith,"),
        ("--list-passes", "exclude=<string,...>: Symbols to leave as they are (default: none)"),
    ],
)
def test_information(passopt_command, flag, expected):
    assert expected in passopt_command(flag).stdout.decode()


def test_passes_are_a_table_on_a_terminal():
    assert "Runs on" in on_a_terminal("--list-passes")


def test_start_up_stays_lean(passopt_command):
    environment = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    passopt_command("--cse", input=GOOD)  # a checkout builds its tables on the first run
    log = passopt_command("--cse", input=GOOD, env=environment).stderr.decode()
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "passopt.cli.driver" in imported and "click" not in imported
    heavy = {"lark", "rich", "importlib.metadata", "multiprocessing", "json", "passopt.instrument"}
    assert not imported & heavy
    assert not imported & {"passopt.pm.instrumentation", "passopt.dialects.memref.access"}


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_output_to_a_descriptor_keeps_what_its_file_holds(passopt_command, tmp_path, name):
    (tmp_path / "log").write_text("earlier\n")
    with open(tmp_path / "log", "a") as log:
        passopt_command("-o", name, stdout=log)
    assert (tmp_path / "log").read_text() == "earlier\nmodule {\n}\n\n"
