"""Seeded programs for the benchmarks: loops over buffers, branches, calls and arithmetic."""

import random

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


def program(ops: int) -> str:
    """A module of about this many ops."""
    rng = random.Random(ops)
    lines: list[str] = []
    while len(lines) < ops * 1.1:  # a tenth of the lines are labels and braces
        lines += rng.choice((_kernel, _branchy))(rng, f"f{len(lines)}")
    return "\n".join(lines) + "\n"
