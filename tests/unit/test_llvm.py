"""Building llvm ops from Python, and loading the dialect in parts."""

import subprocess
import sys

import pytest

from passopt import api
from passopt.dialects import llvm
from passopt.ir.types import f32, i32, i64


def test_constructors_work_out_types():
    pair = llvm.StructType((i32, f32))
    module = api.parse("")
    function = llvm.Func.of("f", llvm.FuncType(f32, (llvm.ptr,), is_variadic=True))
    module.body.append(function)
    entry = function.add_entry_block()
    insert = api.Builder(entry).insert
    one = insert(llvm.Constant.integer(1, i64)).result
    address = insert(llvm.GEP.of(entry.arguments[0], llvm.ArrayType(2, pair), [0, one])).result
    member = insert(llvm.ExtractValue.at(insert(llvm.Load(address, pair)).result, 1)).result
    insert(llvm.Call.of(function, [address, member]))
    insert(llvm.Return(insert(llvm.intrinsic("sin")(member)).result))
    text = str(module)
    assert "llvm.getelementptr %arg0[0, %0] : (!llvm.ptr, i64) -> !llvm.ptr" in text
    assert "llvm.call @f(%1, %3) vararg(!llvm.func<f32 (ptr, ...)>)" in text
    assert "llvm.intr.sin(%3) : (f32) -> f32" in text


def test_an_unknown_intrinsic_is_named():
    with pytest.raises(KeyError, match="sine"):
        llvm.intrinsic("sine")


def test_rare_parts_load_only_when_named():
    script = """if True:
        import sys
        from passopt import api
        api.parse("llvm.func @f(%p: !llvm.ptr) { llvm.return }")
        print(*(name.rpartition(".")[2] for name in sys.modules if ".llvm." in name))
    """
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert b"functions" in loaded.split()
    assert {b"intrinsics", b"metadata", b"linking", b"patterns"}.isdisjoint(loaded.split())
