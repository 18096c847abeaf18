"""The built-in FileCheck gives LLVM's verdict, or none."""

import subprocess
from collections import Counter
from contextlib import suppress

import pytest
from filecheck_cases import random_case
from lit_fixtures import LLVM_FILECHECK, llvm_path, needs_llvm, run_lit, write_files

from passopt.lit.check.command import check
from passopt.lit.check.errors import Unsupported
from passopt.lit.check.options import Options

# The exit status, the directives, the input and the flags. " / " ends a line, and C is CHECK.
TABLE = r"""
0 ; C: a   b / C: c                         ; x a b / c
1 ; C: b / C: a                             ; a / b
1 ; C: a / C-NEXT: c                        ; a / b / c
1 ; C: a / C-NEXT: b                        ; a b / b
0 ; C: a / C-NEXT: b / C-SAME: b            ; a / b b
1 ; C: a / C-SAME: b                        ; a / b
0 ; C: a / C-NOT: b / C: bc                 ; a / bc
1 ; C: a / C-NOT: b                         ; a / b
1 ; C-NOT: b / C-DAG: c / C-DAG: a          ; b a c
0 ; C-DAG: b / C-DAG: a / C: c              ; a b c
1 ; C-DAG: a / C-DAG: a                     ; a
1 ; C-DAG: b / C-NOT: x / C-DAG: a          ; a b
1 ; C-LABEL: f / C: a / C-LABEL: g          ; f / g / a
1 ; C: a / C-LABEL: f / C-NOT: a            ; a / f / a
0 ; C: a / C-EMPTY: / C-NEXT: b             ; a /  / b
1 ; C: a / C-EMPTY:                         ; a / b /  / c
0 ; C-COUNT-2: a / C-NOT: a                 ; a / a
1 ; C-COUNT-3: a                            ; a / a
0 ; C{LITERAL}: [[1]] {{a}}                 ; [[1]] {{a}}
0 ; C: %[[X:.*]] = a / C: b[%[[X]]]         ; %0 = a / b[%0]
1 ; C: %[[X:.*]] = a / C: b %[[X]],         ; %0 = a / b %1,
0 ; C: [[X:[a-z]+]], [[X]]                  ; a, b, b
1 ; C-NOT: [[X]]                            ; a
1 ; C: {{a|ab}} / C: b                      ; ab
0 ; C: [[X:a|ab]]{{.*}} / C: <[[X]]>        ; abc / <ab>
1 ; C: {{\d}}                               ; 1
1 ; C: a{{[^x]*}}b                          ; a / b
0 ; C: a{{[[:space:]]+}}b                   ; a / b
0 ; C: a / C: {{^}}b                        ; ab
0 ; C: [[@LINE]]:[[@LINE+2]]:[[#@LINE - 1]] ; 1:3:0
1 ; C: a / C: :[[@LINE]]                    ; a :1
0 ; COM: C: x / XC: x / C: a                ; a
1 ; C: a / COMMENT C: x                     ; a
2 ; C-NEXT: a                               ; a
2 ; C: a / C_NEXT: b                        ; a / b
2 ; C: a / C-DAG-NOT: b                     ; a
2 ; C-LABEL: [[X:.*]]                       ; a
2 ; no directive                            ; a
1 ; C: a / C: c                             ; a b c     ; --implicit-check-not=b
0 ; C: a b                                  ; a b       ; --implicit-check-not b
1 ; A: a / B: x                             ; a         ; --check-prefix=A -check-prefixes=B
2 ; A: a                                    ; a         ; --check-prefixes=A,B
0 ; A: a                                    ; a ; -check-prefixes A,B -allow-unused-prefixes
1 ; C: a b                                  ; a  b      ; --strict-whitespace
1 ; C: a                                    ; a b       ; --match-full-lines
0 ; C: a                                    ; A         ; --ignore-case
0 ; C: <[[T]]>                              ; <i32>     ; -DT=i32
1 ; C: [[X:a]] / C-LABEL: f / C: [[X]]      ; a / f / a ; --enable-var-scope
0 ; C: [[$X:a]] / C-LABEL: f / C: [[$X]]    ; a / f / a ; --enable-var-scope
"""
UNSUPPORTED = r"[[#N:]] [[0]] {{.*?}} {{(?:a)}} {{[\n]}} {{[:digit:]}} [[X:[a\]]] {{a {{}}"


def our_status(checks, data, flags):
    return check(checks, data, Options(["checks", *flags], {}))[0]


def llvm_status(folder, checks, data, flags):
    (folder / "checks").write_bytes(checks)
    command = [LLVM_FILECHECK, folder / "checks", *flags]
    return subprocess.run(command, input=data, capture_output=True).returncode


@pytest.mark.parametrize("row", TABLE.strip().splitlines(), ids=lambda row: " ".join(row.split()))
def test_verdict(row, tmp_path):
    status, checks, data, flags, *_ = [each.strip() for each in [*row.split(" ; "), ""]]
    for ending in ":-_{":
        checks = checks.replace("C" + ending, "CHECK" + ending)
    case = *(text.replace(" / ", "\n").encode() + b"\n" for text in (checks, data)), flags.split()
    assert our_status(*case) == int(status)
    if LLVM_FILECHECK:
        assert llvm_status(tmp_path, *case) == int(status)


@pytest.mark.parametrize("pattern", UNSUPPORTED.split())
def test_what_might_be_misread_gets_no_verdict(pattern):
    with pytest.raises(Unsupported):
        our_status(f"CHECK: {pattern}".encode(), b"a\n", [])


SPELLINGS = """
    --check-prefix=CHECK,B | --check-prefix CHECK | --check-prefixes=CHECK, | ---ignore-case
    | --check-prefixes=CHECK,CHECK | --check-prefix=CHECK --check-prefix=B | --check-prefix=RUN
    | --ignore-case= | --ignore-case=0 | --ignore-case --ignore-case=false | --ignore-case true
    | -D X=a | --D X=a | --DX=a | -D=X=a | -DX | -DX= | -DX=a -DX=b | -D1=a | -D#N=1 | --
    | --implicit-check-not= | --implicit-check-not | --implicit-check-not=b,c | --comment-prefix=B
    | --comment-prefixes=CHECK | --comment-prefixes= | --dump-input | --dump-input=sometimes
    | --dump-input fail | --dump-input-context=-1 | --dump-input-context=09
    | --check-prefixes=CHECK,C --allow-unused-prefixes=false | --input-file=- | --input-file=
"""


@needs_llvm
@pytest.mark.parametrize("flags", [each.strip() for each in SPELLINGS.split("|")])
def test_flags_are_read_as_llvm_reads_them(tmp_path, flags):
    for checks in (b"CHECK: a\nB: b\n", b"CHECK: A\n", b"CHECK: [[X]]\n"):
        case = checks, b"a b\n", flags.split()
        with suppress(Unsupported):
            assert our_status(*case) == llvm_status(tmp_path, *case)


@needs_llvm
def test_random_cases_agree_with_llvm(tmp_path):
    statuses = Counter()
    for seed in range(400):
        case = random_case(seed)
        try:
            status = our_status(*case)
        except Unsupported:
            continue
        statuses[status] += 1
        theirs = llvm_status(tmp_path, *case)
        # For some malformed files LLVM exits with 1 as soon as it meets the fault.
        assert status == theirs or (status, theirs) == (2, 1), case
    assert min(statuses[status] for status in (0, 1, 2)) > 40


NUMERIC = {
    "right.mlir": "// RUN: echo 1 2 | FileCheck %s\n// CHECK: [[#N:]]\n// CHECK: [[#N+1]]",
    "wrong.mlir": "// RUN: echo 1 3 | FileCheck %s\n// CHECK: [[#N:]]\n// CHECK: [[#N+1]]",
    "negated.mlir": "// RUN: echo a | not FileCheck %s -vv\n// CHECK: b",
    "late.mlir": r"// RUN: printf 'a\rb' | FileCheck %s" + "\n// CHECK: b",
}


@needs_llvm
def test_the_unsupported_goes_to_llvm(tmp_path):
    write_files(tmp_path, NUMERIC)
    codes = run_lit(tmp_path, ".", PATH=llvm_path()).codes
    assert codes == {"right": "PASS", "wrong": "FAIL", "negated": "PASS", "late": "PASS"}


def test_without_llvm_the_unsupported_is_an_error(tmp_path):
    files = {name: test.replace("printf", "/usr/bin/printf") for name, test in NUMERIC.items()}
    files = {name: test.replace("echo", "/bin/echo") for name, test in files.items()}
    write_files(tmp_path, files | {"FileCheck": "#!/bin/sh\necho another program"})
    (tmp_path / "FileCheck").chmod(0o755)
    done = run_lit(tmp_path, ".", PATH=str(tmp_path))
    assert list(done.codes.values()) == ["UNRESOLVED"] * 4
    assert "cannot judge a numeric block (line 2: [[#N:]]), and LLVM's" in done.stdout
