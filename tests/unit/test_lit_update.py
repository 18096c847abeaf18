"""`passopt-lit --update`."""

import re
import subprocess

import pytest
from lit_fixtures import LLVM_FILECHECK, TWICE, needs_llvm, run_lit, write_files

import passopt
from passopt.lit.check.command import check
from passopt.lit.check.options import Options

RUN = "// RUN: passopt %s --cse | FileCheck %s\n"
RICH = """
func.func @loops(%m: memref<8xi32>, %n: index, %c: i1, %x: i32) -> i32 {
  %one = arith.constant 1 : index
  %minus = arith.constant -1 : i32
  %r:2 = scf.for %i = %one to %n step %one iter_args(%a = %x, %b = %minus) -> (i32, i32) {
    %j = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    %v = memref.load %m[%j] : memref<8xi32>
    %w = scf.if %c -> i32 {
      %s = arith.addi %v, %a : i32
      scf.yield %s : i32
    } else {
      %s = arith.subi %v, %b : i32
      scf.yield %s : i32
    }
    scf.yield %w, %a : i32, i32
  }
  cf.br ^later
^exit:
  return %sum : i32
^later:
  %sum = arith.muli %r#0, %r#1 : i32
  cf.cond_br %c, ^exit, ^later
}
func.func @many(ARGUMENTS) {
  cf.assert %c, "%arg1 [[ {{ RUN\\3A CHECK\\3A expected\\2Derror // -\\2D--- é"
  "other.use"(%a0, %a9) : (i1, i1) -> ()
  return
}
""".replace("ARGUMENTS", "%c: i1, " + ", ".join(f"%a{n}: i1" for n in range(20)))
CHECK_LINE = re.compile(r"(?m)^// (CHECK|A|B)[-A-Z]*:.*\n")


def update(folder, content):
    """The updated file, which must pass, differ only in checks, and not change again."""
    path = folder / "a.mlir"
    write_files(folder, {path.name: content})
    done = run_lit(folder, "--update", path.name)
    assert done.codes == {"a": "UPDATED"}, done.stdout
    updated = path.read_bytes()
    assert run_lit(folder, "--update", path.name).codes == {"a": "UNCHANGED"}
    assert path.read_bytes() == updated
    assert CHECK_LINE.sub("", updated.decode()) == CHECK_LINE.sub("", content)
    return updated.decode()


def test_stale_checks_are_replaced_and_all_else_stays(tmp_path):
    stale = TWICE.replace("  return", "// CHECK-NOT: stale\n  return")
    assert update(tmp_path, f"{RUN}// CHECK: old\n\n// A remark.  {stale}") == (
        f"{RUN}\n// A remark.  \n"
        "// CHECK:       module {\n"
        "// CHECK-LABEL:   func.func @twice(\n"
        "// CHECK-SAME:        %[[ARG0:[^ ]+]]: i32) -> i32 {\n"
        "// CHECK-NEXT:      %[[V0:.*]] = arith.addi %[[ARG0]], %[[ARG0]] : i32\n"
        "// CHECK-NEXT:      %[[V1:.*]] = arith.muli %[[V0]], %[[V0]] : i32\n"
        "// CHECK-NEXT:      return %[[V1]] : i32\n"
        "// CHECK-NEXT:    }\n"
        "// CHECK-NEXT:  }" + TWICE
    )


@pytest.mark.parametrize("generic", [False, True])
def test_any_wrong_operand_block_or_alias_fails_and_new_names_pass(tmp_path, generic):
    flags = "--allow-unregistered-dialect" + " --mlir-print-op-generic" * generic
    checks = update(tmp_path, f"// RUN: passopt %s {flags} | FileCheck %s\n{RICH}").encode()
    output = passopt.to_text(passopt.parse(RICH, allow_unregistered=True), generic=generic)
    assert checks.count(b"CHECK-LABEL") == 2

    def status(text):
        return check(checks, text.encode(), Options(["a", "--enable-var-scope"], {}))[0]

    blanked = re.sub(r'"[^"]*"|//.*', lambda found: " " * len(found[0]), output)
    names = list(re.finditer(r"[%^][\w-]+(#\d)?|#map", blanked))
    renamed = output
    for found in reversed(names):
        renamed = f"{renamed[: found.start() + 1]}new{renamed[found.start() + 1 :]}"
    assert (status(output), status(renamed)) == (0, 0)

    is_definition = re.compile(r":| = |\(%\w+:").match
    uses = [found for found in names if not is_definition(output, found.end())]
    assert len(uses) > 25
    for use in uses:
        others = sorted({each[0] for each in names if each[0][0] == use[0][0]} - {use[0]})
        for other in [use[0] + "1", *others[use.start() % 7 :: 7]]:
            assert status(output[: use.start()] + other + output[use.end() :]) == 1, (use, other)


@needs_llvm
def test_llvm_accepts_the_checks(tmp_path, passopt_command):
    update(tmp_path, f"// RUN: passopt %s --allow-unregistered-dialect | FileCheck %s\n{RICH}")
    output = passopt_command("a.mlir", "--allow-unregistered-dialect").stdout
    subprocess.run([LLVM_FILECHECK, tmp_path / "a.mlir"], input=output, check=True)


def test_prefixes_share_what_is_the_same(tmp_path):
    runs = (
        "// RUN: passopt %s --cse | FileCheck %s --check-prefixes=CHECK,A\n"
        "// RUN: passopt %s > %t\n// RUN: FileCheck %s --check-prefixes=B,CHECK --input-file=%t\n"
    )
    text = update(tmp_path, runs + TWICE + "func.func private @same()\n")
    labels = re.findall(r"(\w+)-LABEL:.*@(\w+)", text)
    assert labels == [("A", "twice"), ("B", "twice"), ("CHECK", "same")]
    assert "// B: " in update(tmp_path, runs + "func.func private @same()\n")


def test_each_piece_of_a_split_file_gets_its_own_checks(tmp_path):
    pieces = [
        "// RUN: passopt %s --split-input-file --verify-diagnostics --symbol-dce | FileCheck %s\n"
        "func.func private @dead()" + TWICE,
        "// expected-error @+1 {{unknown}}\nno_such_op\n",
        "memref.global @g : memref<i1>\n",
        TWICE,
    ]
    first, failing, plain, last = update(tmp_path, "// -----\n".join(pieces)).split("// -----\n")
    assert "// CHECK-NOT:     @dead(\nfunc.func private @dead()" in first
    assert failing == pieces[1]
    assert "// CHECK-NEXT:    memref.global @g" in plain
    assert first.count("CHECK-LABEL") == last.count("CHECK-LABEL") == 1


@pytest.mark.parametrize(
    "command",
    [
        "passopt %s --mlir-print-debuginfo | FileCheck %s",
        "passopt < %s --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s",
        "passopt %s --split-input-file --mlir-print-debuginfo | FileCheck %s",
        "not passopt %s -p 'func(arith.addi(cse))' 2>&1 | FileCheck %s",
        "passopt %s | FileCheck %s --match-full-lines",
        r"printf '4\n\n-2.5\n' | FileCheck %s",
        "true | FileCheck %s --allow-empty",
    ],
)
def test_other_kinds_of_output_survive_moving_the_file(tmp_path, command):
    text = update(tmp_path, f"// RUN: {command}{TWICE}// -----{TWICE.replace('twice', 'again')}")
    write_files(tmp_path, {"moved/a.mlir": "\n" + text})
    assert run_lit(tmp_path, "moved").codes == {"moved/a": "PASS"}


def test_line_endings_and_odd_bytes_stay(tmp_path):
    content = b"\xef\xbb\xbf" + (RUN + "// caf\xe9" + TWICE).strip().replace("\n", "\r\n").encode(
        "latin-1"
    )
    write_files(tmp_path, {"a.mlir": content})
    assert run_lit(tmp_path, "--update", "a.mlir").codes == {"a": "UPDATED"}
    updated = (tmp_path / "a.mlir").read_bytes()
    assert updated.count(b"\n") == updated.count(b"\r\n")
    assert re.sub(b"// CHECK.*\n", b"", updated) == content


def test_the_file_is_replaced_whole_through_a_link_and_keeps_its_mode(tmp_path):
    write_files(tmp_path, {"real.txt": RUN + TWICE})
    (tmp_path / "real.txt").chmod(0o640)
    (tmp_path / "a.mlir").symlink_to("real.txt")
    with open(tmp_path / "a.mlir") as reader:
        assert run_lit(tmp_path, "--update", "a.mlir").codes == {"a": "UPDATED"}
        assert reader.read() == RUN + TWICE
    assert "CHECK-LABEL" in (tmp_path / "real.txt").read_text()
    assert (tmp_path / "real.txt").stat().st_mode & 0o777 == 0o640
    assert sorted(each.name for each in tmp_path.iterdir()) == ["a.mlir", "real.txt"]


@pytest.mark.parametrize(
    "header, code, message",
    [
        ("// RUN: passopt %s --nope | FileCheck %s", "FAIL", "unknown command line argument"),
        (RUN + "// RUN: false", "FAIL", "The file is unchanged"),
        (RUN + "// RUN: passopt %s | FileCheck %s", "UNRESOLVED", "a prefix of its own"),
        (RUN + "module {} // CHECK: module", "UNRESOLVED", "line 2 has a CHECK directive after"),
        (RUN + "// RUN: not grep -q LABE[L] %s", "FAIL", "fails with its new checks"),
        (RUN + "// XFAIL: *", "UNSUPPORTED", "XFAIL"),
        ("// RUN: passopt %s | not FileCheck %s", "UNCHANGED", "up to date"),
    ],
)
def test_the_file_is_left_alone(tmp_path, header, code, message):
    content = f"{header}\n// CHECK: old{TWICE}"
    write_files(tmp_path, {"a.mlir": content})
    done = run_lit(tmp_path, "--update", "a.mlir")
    assert done.codes == {"a": code}
    assert message in done.stdout
    assert (tmp_path / "a.mlir").read_text() == content
