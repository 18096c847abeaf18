"""Seeded programs for the benchmarks: loops over buffers, branches, calls and arithmetic."""

import random
from collections.abc import Callable, Sequence

Writer = Callable[[random.Random, str], list[str]]

_INTEGER_OPS = ("addi", "subi", "muli", "andi", "xori", "maxsi")
_FLOAT_OPS = ("addf", "mulf", "subf", "divf")


def _kernel(rng: random.Random, name: str) -> list[str]:
    """A nest of two loops that reads, computes and writes."""
    rows, columns = rng.choice((8, 16, 64, 100)), rng.randrange(2, 200)
    buffer = f"memref<{rows}x{columns}xf32>"
    lines = [f"func.func @{name}(%a: {buffer}, %b: {buffer}) {{"]
    for counter, bound in (("i", rows), ("j", columns)):
        for part, value in (("low", 0), ("high", bound), ("step", 1)):
            lines.append(f"%{counter}_{part} = arith.constant {value} : index")
        lines.append(
            f"scf.for %{counter} = %{counter}_low to %{counter}_high step %{counter}_step {{"
        )
    lines += [f"%v{n} = memref.load %{rng.choice('ab')}[%i, %j] : {buffer}" for n in range(3)]
    count = rng.randrange(5, 14)
    for n in range(3, count):
        operands = f"%v{n - 1}, %v{rng.randrange(n)}"
        lines.append(f"%v{n} = arith.{rng.choice(_FLOAT_OPS)} {operands} : f32")
    return [
        *lines,
        f"memref.store %v{count - 1}, %b[%i, %j] : {buffer}",
        "}",
        "}",
        "func.return",
        "}",
    ]


def _branchy(rng: random.Random, name: str) -> list[str]:
    """Integer arithmetic, with some of it repeated, in a chain of diamonds."""
    type_ = rng.choice(("i8", "i32", "i64"))
    lines = [f"func.func @{name}(%v0: {type_}, %y: {type_}) -> {type_} {{"]
    count = rng.randrange(1, 5)
    for n in range(count):
        op = f"arith.{rng.choice(_INTEGER_OPS)} %v{n}, %k{n} : {type_}"
        lines += [
            f"%k{n} = arith.constant {rng.randrange(100)} : {type_}",
            f"%p{n} = {op}",
            f"%c{n} = arith.cmpi slt, %p{n}, %y : {type_}",
            f"cf.cond_br %c{n}, ^then{n}, ^join{n}(%p{n} : {type_})",
            f"^then{n}:",
            f"%q{n} = {op}",
            f"%r{n} = func.call @{name}(%q{n}, %y) : ({type_}, {type_}) -> {type_}",
            f"cf.br ^join{n}(%r{n} : {type_})",
            f"^join{n}(%v{n + 1}: {type_}):",
        ]
    return [*lines, f"func.return %v{count} : {type_}", "}"]


def _front_end(rng: random.Random, name: str) -> list[str]:
    """As a simple front end writes: variables in memory, constant conditions, a small helper."""
    type_ = rng.choice(("i16", "i32", "i64"))
    lines = [
        f"func.func private @{name}_helper(%x: {type_}, %unused: {type_}) -> {type_} {{",
        f"%k = arith.constant {rng.randrange(50)} : {type_}",
        f"%y = arith.{rng.choice(_INTEGER_OPS)} %x, %k : {type_}",
        f"func.return %y : {type_}",
        "}",
        f"func.func @{name}(%v0: {type_}) -> {type_} {{",
        f"%pair = memref.alloca() : memref<2x{type_}>",
        f"%cell = memref.alloca() : memref<{type_}>",
        "%first = arith.constant 0 : index",
    ]
    count = rng.randrange(1, 5)
    for n in range(count):
        lines += [
            f"%k{n} = arith.constant {rng.randrange(4)} : {type_}",
            f"memref.store %k{n}, %pair[%first] : memref<2x{type_}>",
            f"memref.store %v{n}, %cell[] : memref<{type_}>",
            f"%a{n} = memref.load %pair[%first] : memref<2x{type_}>",
            f"%b{n} = memref.load %cell[] : memref<{type_}>",
            f"%s{n} = arith.{rng.choice(_INTEGER_OPS)} %b{n}, %k{n} : {type_}",
            f"%c{n} = arith.cmpi slt, %k{n}, {rng.choice(('%k0', '%v0'))} : {type_}",
            f"%v{n + 1} = scf.if %c{n} -> {type_} {{",
            f"%r = func.call @{name}_helper(%s{n}, %a{n}) : ({type_}, {type_}) -> {type_}",
            f"scf.yield %r : {type_}",
            "} else {",
            f"scf.yield %a{n} : {type_}",
            "}",
        ]
    return [*lines, f"func.return %v{count} : {type_}", "}"]


def _affine(rng: random.Random, name: str) -> list[str]:
    """A stencil."""
    size = rng.randrange(8, 300)
    buffer = f"memref<{size}x{size}xf32>"
    lines = [
        f"func.func @{name}(%a: {buffer}, %b: {buffer}, %v0: f32) {{",
        f"affine.for %i = 2 to {size - 2} {{",
        f"affine.for %j = 2 to {size - 2} {{",
    ]
    count = rng.randrange(2, 6)
    for n in range(count):
        lines += [
            f"%j{n} = affine.apply affine_map<(d0) -> (d0 + {rng.randrange(-2, 3)})>(%j)",
            f"%x{n} = affine.load %a[%i + {rng.randrange(3)}, %j{n}] : {buffer}",
            f"%e{n} = math.{rng.choice(('exp', 'sqrt', 'tanh', 'absf'))} %x{n} : f32",
            f"%v{n + 1} = arith.addf %v{n}, %e{n} : f32",
        ]
    return [*lines, f"affine.store %v{count}, %b[%i, %j] : {buffer}", "}", "}", "return", "}"]


def _linalg(rng: random.Random, name: str) -> list[str]:
    """A layer on tiles of buffers, and a row of it on vectors."""
    size = 4 * rng.randrange(1, 40)
    whole = f"memref<{2 * size}x{size}xf32>"
    tile = f"memref<{size}x{size}xf32, strided<[{size}, 1], offset: ?>>"
    out, maps = f"memref<{size}x{size}xf32>", "affine_map<(i, j) -> (i, j)>"
    return [
        f"func.func @{name}(%a: {whole}, %b: {out}, %c: {out}, %row: index) {{",
        "%zero = arith.constant 0.0 : f32",
        f"%tile = memref.subview %a[%row, 0] [{size}, {size}] [1, 1] : {whole} to {tile}",
        f"linalg.fill ins(%zero : f32) outs(%c : {out})",
        f"linalg.matmul ins(%tile, %b : {tile}, {out}) outs(%c : {out})",
        f'linalg.generic {{indexing_maps = [{maps}], iterator_types = ["parallel", "parallel"]}}'
        f" outs(%c : {out}) {{",
        "^bb0(%x: f32):",
        f"%y = arith.{rng.choice(('maximumf', 'addf'))} %x, %zero : f32",
        "linalg.yield %y : f32",
        "}",
        f"%v = vector.transfer_read %c[%row, %row], %zero : {out}, vector<2x4xf32>",
        "%w = arith.mulf %v, %v : vector<2x4xf32>",
        f"vector.transfer_write %w, %b[%row, %row] : vector<2x4xf32>, {out}",
        "return",
        "}",
    ]


def _ring(rng: random.Random, name: str) -> list[str]:
    """In the dialect of examples/ring.py."""
    type_ = f"!ring.elem<{rng.choice([17, 257, 65537])}>"
    lines = [f"func.func @{name}(%v0: {type_}) -> {type_} {{"]
    for n in range(count := rng.randint(5, 40)):
        ops = [f"mul %v{n}, %v{rng.randint(0, n)}"] * 3 + [f"neg %v{n}", f"constant <{n % 17}>"]
        lines += [f"%v{n + 1} = ring.{rng.choice(ops)} : {type_}"]
    return [*lines, f"return %v{count} : {type_}", "}"]


def _tiny(rng: random.Random, name: str) -> list[str]:
    return [f"func.func @{name}(%x: i32) -> i32 {{", "return %x : i32", "}"]


def program(ops: int, writers: Sequence[Writer] = (_kernel, _branchy)) -> str:
    """A module of about this many ops."""
    rng = random.Random(ops)
    lines: list[str] = []
    while len(lines) < ops * 1.1:  # a tenth of the lines are labels and braces
        lines += rng.choice(writers)(rng, f"f{len(lines)}")
    return "\n".join(lines) + "\n"


def _one_function(ops: int) -> str:
    rng = random.Random(ops)
    lines = ["func.func @huge(%v0: i64) -> i64 {"]
    for n in range(ops):
        operands = f"%v{n}, %v{rng.randint(max(n - 9, 0), n)}"
        op = f"{rng.choice(_INTEGER_OPS)} {operands}" if n % 9 else f"constant {n % 500}"
        lines += [f"%v{n + 1} = arith.{op} : i64"]
        lines += [] if n % 9 else [f"vector.print %v{n} : i64"]
    return "\n".join([*lines, f"return %v{ops} : i64", "}", ""])


def _constants(ops: int) -> str:
    """As many numbers as a program of this size has characters, as text, hex and a resource."""
    rng, count = random.Random(ops), 5 * ops
    numbers = ", ".join(f"{rng.uniform(-9, 9):.4f}" for _ in range(count))
    data = rng.randbytes(16 * count).hex()
    return f"""memref.global @text : memref<{count}xf32> = dense<[{numbers}]>
memref.global @hex : memref<{4 * count}xi32> = dense<"0x{data}">
memref.global @blob : memref<{4 * count}xi32> = dense_resource<blob>
{{-# dialect_resources: {{builtin: {{blob: "0x04000000{data}"}}}} #-}}
"""


# Each gives the text of about so many ops.
KINDS: dict[str, Callable[[int], str]] = {
    "loops": program,
    "front end": lambda ops: program(ops, [_front_end]),
    "affine": lambda ops: program(ops, [_affine]),
    "linalg": lambda ops: program(ops, [_linalg]),
    "mixed": lambda ops: program(ops, [_kernel, _branchy, _front_end, _affine, _linalg]),
    "tiny functions": lambda ops: program(ops, [_tiny]),
    "ring": lambda ops: program(ops, [_ring]),
    "one function": _one_function,
    "constants": _constants,
    "pieces": lambda ops: program(ops).replace("\nfunc.func", "\n// -----\nfunc.func"),
}
