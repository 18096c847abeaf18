"""Loading plugins, and the examples in `registry_plugins`."""

import os
import shutil
import sys

import pytest
from driving import PLUGINS, TWICE, opt

from passopt import api, registry

HELLO = '''
from passopt import api

class Hello(api.Pass[api.Operation], name="hello"):
    """Says hello."""
    def run(self, op, analyses):
        print("hello")
        return api.Preserved.ALL

class Leaf(api.Op, name="garden.leaf"):
    syntax = "attr-dict"

PLUGIN = api.Plugin(Hello, Leaf, api_version=1)
'''


def load(name):
    return f"--load-pass-plugin={PLUGINS / name}.py"


def with_path(*folders, **more):
    path = os.pathsep.join([*map(str, folders), os.environ.get("PYTHONPATH", "")])
    return {**os.environ, "PYTHONPATH": path.rstrip(os.pathsep), **more}


def install(folder):
    (folder / "hello-1.dist-info").mkdir(parents=True)
    (folder / "hello-1.dist-info/entry_points.txt").write_text("[passopt.plugins]\nhello = hello\n")
    (folder / "hello.py").write_text(HELLO)
    return folder


@pytest.mark.parametrize(
    ("flags", "variable"),
    [
        (["--load-pass-plugin=lib/hello.py"], ""),
        (["--load-dialect-plugin", "hello"], ""),
        ([], f"{PLUGINS / 'tidy.py'}{os.pathsep}lib/hello.py"),
        (["--load-pass-plugin=./lib/hello.py"], "lib/hello.py"),
    ],
    ids=["file", "module", "variable", "twice"],
)
def test_ways_to_name_a_plugin(passopt_command, tmp_path, flags, variable):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/hello.py").write_text(HELLO)
    environment = with_path(tmp_path / "lib", PASSOPT_PLUGINS=variable)
    done = passopt_command("--hello", *flags, input="garden.leaf", env=environment)
    assert done.stdout == b"hello\nmodule {\n  garden.leaf\n}\n\n"


@pytest.mark.parametrize(
    ("flags", "text", "expected"),
    [
        (["--hello"], "", b"hello"),
        (["-p", "hello"], "", b"hello"),
        ([], "garden.leaf", b"garden.leaf"),
        (["--list-passes"], "", b"hello [any]: Says hello."),
        (["--help"], "", b"--hello"),
    ],
)
def test_an_installed_package_needs_no_flag(passopt_command, tmp_path, flags, text, expected):
    environment = with_path(install(tmp_path / "site"))
    assert expected in passopt_command(*flags, input=text, env=environment).stdout


def test_nothing_is_loaded_from_the_current_folder_or_for_an_input(passopt_command, tmp_path):
    shutil.copytree(PLUGINS, install(tmp_path) / "registry_plugins")
    (tmp_path / "hello.py").write_text("open('loaded', 'w')")
    stored = '{-# external_resources: { mlir_reproducer: { pipeline: "hello" } } #-}'
    text = f'// RUN: passopt --load-pass-plugin=hello.py\n"hello.op"() : () -> ()\n{stored}'
    for flags in (["--run-reproducer", "--allow-unregistered-dialect"], ["--count-ops"]):
        assert passopt_command(*flags, input=text, env=with_path(tmp_path)).returncode == 1
    assert not (tmp_path / "loaded").exists()


def test_a_plugin_is_gone_after_a_run_in_this_process(tmp_path):
    (tmp_path / "hello.py").write_text(HELLO)
    modules = {name for name in sys.modules if "hello" in name}
    for _ in range(2):
        assert opt(tmp_path, "garden.leaf", f"--load-pass-plugin={tmp_path}/hello.py").status == 0
        assert opt(tmp_path, "garden.leaf").status == opt(tmp_path, "", "--hello").status == 1
    assert {name for name in sys.modules if "hello" in name} == modules


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"hello"', '"cse"', "pass 'cse' is defined by both passopt itself and bad.py"),
        ('"hello"', '"tidy"', f"pass 'tidy' is defined by both {PLUGINS / 'tidy.py'} and bad.py"),
        ("garden.leaf", "arith.addi", "op 'arith.addi' is defined by both passopt itself and"),
        ("Leaf, api", "api.Dialect('func'), api", "dialect 'func' is defined by both"),
        ("api_version=1", "api_version=2", "it is for api_version=2, not 1"),
        ("PLUGIN =", "", "indentation level (bad.py, line 13)"),
        ("PLUGIN =", "OTHER =", "it has no `PLUGIN = api.Plugin(...)`"),
        ("Hello, Leaf", "Hello, 3", "3 cannot be a member of a plugin"),
        ('"attr-dict"', "1 / 0", "ZeroDivisionError: division by zero\nbad.py:11:5: note: raised"),
    ],
)
def test_a_bad_plugin(tmp_path, old, new, message):
    (tmp_path / "bad.py").write_text(HELLO.replace(old, new))
    done = opt(tmp_path, "", load("tidy"), f"--load-pass-plugin={tmp_path / 'bad.py'}")
    assert done.status == 1
    assert "error: cannot load plugin 'bad.py': " in done.err
    assert message in done.err


@pytest.mark.parametrize(
    ("name", "message"),
    [("absent.py", "No such file"), ("absent", "No module named"), ("lib.so", "shared library")],
)
def test_a_plugin_that_is_not_there(tmp_path, name, message):
    assert message in opt(tmp_path, "", f"--load-pass-plugin={name}").err


def test_registering_adds_all_or_nothing_and_other_members_install_themselves():
    class Member:
        def install(self):
            log.append("installed")
            return lambda: log.append("removed")

    class Again(api.Pass[api.Operation], name="cse"):
        pass

    log = []
    with pytest.raises(registry.DuplicateName, match=r"passopt itself and .*test_plugins\.py"):
        api.register(api.Plugin(Member(), api.Dialect("half"), Again, api_version=1))
    assert (log, "half" in registry.DIALECTS) == (["installed", "removed"], False)


def test_count_ops(tmp_path):
    flags = ["--count-ops=prefix=arith.", "--mlir-pass-statistics"]
    assert "(S) 3 found" in opt(tmp_path, TWICE, load("count_ops"), *flags).err
    assert len((PLUGINS / "count_ops.py").read_text().splitlines()) < 20


def test_units(tmp_path):
    metres = '!units.quantity<f32 in "m">'
    ops = [
        f"%0 = units.tag #units.prefix<kilo> %arg0 : {metres}",
        f"%1 = units.add %0, %0 : {metres}",
    ]
    text = f"func.func @f(%arg0: f32) {{ {' '.join(ops)} return }}"
    done = opt(tmp_path, text, load("units"), "--verify-roundtrip")
    assert all(op in done.out for op in ops)
    seconds = text.replace('"m"> return', '"s"> return')
    assert "expects different type" in opt(tmp_path, seconds, load("units")).err


def test_tidy(tmp_path):
    text = TWICE + TWICE.replace("@twice", "@spare")
    done = opt(tmp_path, text, load("tidy"), "--tidy=keep=twice rounds=2", "--dump-pass-pipeline")
    assert (done.out.count("arith.muli"), "max-iterations=2" in done.err) == (1, True)


def test_size_watch(tmp_path):
    pipeline = "func(size-limit,size-limit,cse,size-limit{ops=2})"
    assert opt(tmp_path, TWICE, load("size_watch"), "-p", pipeline).err.splitlines()[:4] == [
        "size-limit: computed the size",
        "cse: -1 ops in twice",
        "size-limit: computed the size",
        "in.mlir:1:1: error: 'func.func' op holds 3 ops, but the limit is 2",
    ]


@pytest.mark.skipif(not shutil.which("mlir-opt-22"), reason="needs mlir-opt-22")
def test_a_python_pass_between_upstream_ones(tmp_path):
    text = "func.func @f(%x: i8) -> i8 { %0 = demo.square %x : i8\n return %0 : i8 }"
    pipeline = "mlir-opt{pipeline=symbol-privatize},demo-expand,mlir-opt{pipeline=convert-to-llvm}"
    flags = [load("mlir_opt"), load("square"), "--mlir-print-debuginfo"]
    done = opt(tmp_path, text, *flags, "-p", pipeline)
    assert ("llvm.mul" in done.out, '"private"' in done.out, 'in.mlir":1:35' in done.out) == (
        True,
    ) * 3
    hostile = opt(tmp_path, text, *flags, f"--mlir-opt=pipeline={{cse;touch {tmp_path}/ran}}")
    assert ("mlir-opt failed with status 1" in hostile.err, (tmp_path / "ran").exists()) == (
        True,
        False,
    )


def test_mlir_opt_must_be_found_before_anything_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("MLIR_OPT", "absent")
    done = opt(tmp_path, "", load("mlir_opt"), "--print-ir", "--mlir-opt=pipeline=cse")
    assert (
        done.err == "<unknown>:0: error: cannot find absent; set MLIR_OPT to the program's path\n"
    )
