"""Seeded programs and pipelines in which to hide each of the planted bugs.

A program is defined for every input, and all that it computes reaches its result or its memory.
"""

from collections.abc import Callable
from pathlib import Path
from random import Random

PLUGIN = Path(__file__).parents[1] / "registry_plugins" / "planted_bugs.py"
BUGS = """shift-divisions drop-dead-stores reassociate speculate normalize-conditions
    normalize-loops reuse-loads hoist shift-products use-reciprocals""".split()  # noqa: SIM905

_SOUND_PASSES = """canonicalize cse sccp loop-invariant-code-motion control-flow-sink mem2reg sroa
    canonicalize cse""".split()  # noqa: SIM905
_MEMORY = "memref<8xi32>"


def pipeline(bug: str, seed: int) -> str:
    """Ten passes, of which nine are sound."""
    passes = [*_SOUND_PASSES, bug]
    Random(f"{bug} {seed}").shuffle(passes)
    return f"func({','.join(passes)})"


def program(seed: int, ops: int = 500) -> str:
    """At least this many ops, in one to three functions."""
    random = Random(seed)
    count = random.randint(1, 3)
    return "".join(_Writer(random).function(f"f{n}", -(-ops // count)) for n in range(count))


class _Writer:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.lines: list[str] = []
        self.ops = 0
        self.values = ["%a", "%b", "%c"]  # the i32s in scope
        self.depth = 0

    def function(self, name: str, ops: int) -> str:
        total = "%a"
        while self.ops < ops:
            total = self.statement(total)
        head = f"func.func @{name}(%a: i32, %b: i32, %c: i32, %m: {_MEMORY}) -> i32 {{"
        return "\n".join([head, *self.lines, f"  return {total} : i32", "}\n"])

    def line(self, text: str) -> None:
        self.lines.append("  " * (self.depth + 1) + text)

    def op(self, text: str, has_result: bool = True) -> str:
        self.ops += 1
        self.line(f"%{self.ops} = {text}" if has_result else text)
        return f"%{self.ops}"

    def constant(self, value: float, type_: str = "i32") -> str:
        return self.op(f"arith.constant {value} : {type_}")

    def binary(self, name: str, lhs: str, rhs: str | int) -> str:
        return self.op(
            f"arith.{name} {lhs}, {self.constant(rhs) if isinstance(rhs, int) else rhs} : i32"
        )

    def pick(self) -> str:
        return self.random.choice(self.values[-8:])

    def statement(self, total: str) -> str:
        """Compute something, and mix it into the total."""
        kinds = [self.plain, self.scaled, self.scaled, self.balanced, self.floating, self.memory]
        kinds += [self.loop, self.branch, self.quotient] if self.depth < 2 else []
        value = self.random.choice(kinds)()
        self.values.append(self.binary("xori", self.binary("muli", total, 31), value))
        return self.values[-1]

    def region(self, compute: Callable[[], str], closer: str = "}") -> None:
        outer, self.depth = self.values[:], self.depth + 1
        self.op(f"scf.yield {compute()} : i32", has_result=False)
        self.values, self.depth = outer, self.depth - 1
        self.line(closer)

    def plain(self) -> str:
        name = self.random.choice(["addi", "subi", "muli", "andi", "ori", "maxsi", "minui"])
        return self.binary(name, self.pick(), self.pick())

    def scaled(self) -> str:
        name, number = self.random.choice([("muli", -3), ("muli", 4), ("divsi", 2), ("divsi", 8)])
        return self.binary(name, self.pick(), number)

    def balanced(self) -> str:
        """A sum of two numbers of opposite sign, which cannot overflow."""
        first, second = self.pick(), self.pick()
        other = self.binary("shrsi", self.binary("subi", self.binary("xori", first, -1), second), 1)
        return self.op(
            f"arith.addi {self.binary('addi', first, second)}, {other} overflow<nsw> : i32"
        )

    def floating(self) -> str:
        number = self.op(f"arith.sitofp {self.pick()} : i32 to f32")
        name = self.random.choice(["addf", "divf", "divf"])
        other = self.constant(self.random.choice([2.0, 3.0, 10.0]), "f32")
        result = self.op(f"arith.{name} {number}, {other} : f32")
        return self.op(f"arith.bitcast {result} : f32 to i32")

    def memory(self) -> str:
        places = [
            f"%m[{self.constant(n, 'index')}] : {_MEMORY}" for n in self.random.sample(range(8), 2)
        ]
        before = self.op(f"memref.load {places[0]}")
        for place in self.random.sample(places, self.random.randint(1, 2)):
            self.op(f"memref.store {self.pick()}, {place}", has_result=False)
        return self.binary("subi", before, self.op(f"memref.load {places[0]}"))

    def loop(self) -> str:
        bounds = (0, self.random.randint(3, 5), self.random.randint(1, 2))
        start, stop, step = (self.constant(bound, "index") for bound in bounds)
        carried, outside = f"%carried{self.ops}", self.pick()
        result = self.op(
            f"scf.for %i{self.ops} = {start} to {stop} step {step} "
            f"iter_args({carried} = {self.pick()}) -> i32 {{"
        )
        self.region(lambda: self.statement(self.statement(self.binary("subi", outside, carried))))
        return result

    def branch(self) -> str:
        predicate = self.random.choice(["sge", "sge", "ult"])
        test = self.op(f"arith.cmpi {predicate}, {self.pick()}, {self.pick()} : i32")
        result = self.op(f"scf.if {test} -> i32 {{")
        self.region(lambda: self.statement(self.pick()), "} else {")
        self.region(lambda: self.statement(self.pick()))
        return result

    def quotient(self) -> str:
        divisor = self.binary("andi", self.pick(), 3)
        test = self.op(f"arith.cmpi ne, {divisor}, {self.constant(0)} : i32")
        result = self.op(f"scf.if {test} -> i32 {{")
        self.region(lambda: self.binary("divui", self.pick(), divisor), "} else {")
        self.region(self.pick)
        return result
