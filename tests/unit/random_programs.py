"""Seeded random programs, with the flags, constants and control flow that passes get wrong."""

from random import Random

INTEGERS = {"i1": 1, "i8": 8, "i32": 32, "index": 64}
TYPES = [*INTEGERS, "i8", "i32", "f32"]
WRAPPING = ["addi", "subi", "muli", "shli"]
DIVIDING = ["divsi", "divui", "remsi", "remui", "ceildivsi", "ceildivui", "floordivsi"]
OTHERS = ["andi", "ori", "xori", "shrsi", "shrui", "maxsi", "minsi", "maxui", "minui"]
FLOATING = ["addf", "subf", "mulf", "divf", "maximumf", "minimumf", "maxnumf", "minnumf"]
FLOATS = ["0.0", "-0.0", "1.0", "-1.0", "2.5", "0x7F800000", "0xFF800000", "0x7FC00000"]
INTEGER_TESTS = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
FLOAT_TESTS = ["oeq", "olt", "oge", "one", "ord", "ueq", "ugt", "ule", "une", "uno"]
MAPS = ["d0 + 3", "d0 * 2 + d1", "d0 mod 3", "(d0 * 4 + d1) floordiv 2", "(d0 - d1) ceildiv 3"]
PARAMETERS = "%a: i32, %b: i8, %buffer: memref<4xi32>"
CASTS = {
    ("i1", "i8"): ["extsi", "extui"],
    ("i8", "i32"): ["extsi", "extui"],
    ("i32", "i8"): ["trunci"],
    ("i8", "i1"): ["trunci"],
    ("i32", "index"): ["index_cast", "index_castui"],
    ("index", "i8"): ["index_cast", "index_castui"],
    ("i8", "f32"): ["sitofp", "uitofp"],
    ("f32", "i32"): ["bitcast", "fptosi"],
}


class Writer:
    """Each method that takes a type writes some ops, and returns a value of that type."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.lines = []
        self.scope = []
        self.depth = 0
        self.callees = []

    def name(self):
        return f"%v{len(self.lines)}"

    def emit(self, text, type_):
        self.scope.append((name := self.name(), type_))
        self.lines.append(f"{name} = {text}")
        return name

    def pick(self, type_):
        known = [name for name, each in self.scope if each == type_]
        if not known or self.random.random() < 0.25:
            return self.constant(type_)
        return self.random.choice(known[-4:])

    def constant(self, type_, number=None):
        if type_ == "f32":
            number = self.random.choice(FLOATS)
        elif number is None:
            top = 1 << (INTEGERS[type_] - 1)
            number = self.random.choice([0, -1] if top == 1 else [0, 1, -1, 2, 3, 7, -top, top - 1])
        return self.emit(f"arith.constant {number} : {type_}", type_)

    def arithmetic(self, type_):
        name = self.random.choice(FLOATING if type_ == "f32" else WRAPPING * 3 + DIVIDING + OTHERS)
        left, right = self.pick(type_), self.pick(type_)
        if name in [*DIVIDING, "shli", "shrsi", "shrui"] and self.random.random() < 0.8:
            right = self.constant(type_, -1 if type_ == "i1" else self.random.randint(1, 7))
        flags = ["", "", "overflow<nsw>", "overflow<nuw>"] if name in WRAPPING else [""]
        return self.emit(
            f"arith.{name} {left}, {right} {self.random.choice(flags)} : {type_}", type_
        )

    def cast(self, type_):
        source = self.random.choice([source for source, target in CASTS if target == type_])
        name = self.random.choice(CASTS[source, type_])
        return self.emit(f"arith.{name} {self.pick(source)} : {source} to {type_}", type_)

    def condition(self):
        type_ = self.random.choice(TYPES)
        name, tests = ("cmpf", FLOAT_TESTS) if type_ == "f32" else ("cmpi", INTEGER_TESTS)
        operands = f"{self.pick(type_)}, {self.pick(type_)}"
        return self.emit(f"arith.{name} {self.random.choice(tests)}, {operands} : {type_}", "i1")

    def select(self, type_):
        operands = f"{self.condition()}, {self.pick(type_)}, {self.pick(type_)}"
        return self.emit(f"arith.select {operands} : {type_}", type_)

    def subscript(self):
        operands = f"{self.pick('index')}, {self.pick('index')}"
        expr = f"({self.random.choice(MAPS)}) mod 4"
        return self.emit(f"affine.apply affine_map<(d0, d1) -> ({expr})>({operands})", "index")

    def memory(self, type_):
        if type_ == "i32":
            place = f"%buffer[{self.subscript()}] : memref<4xi32>"
        elif type_ == "i8":
            place = f"%pair[{self.constant('index', self.random.randrange(2))}] : memref<2xi8>"
        else:
            return self.arithmetic(type_)
        if self.random.random() < 0.5:
            return self.emit(f"memref.load {place}", type_)
        self.lines.append(f"memref.store {(value := self.pick(type_))}, {place}")
        return value

    def call(self, type_):
        callee, result = self.random.choice([("@outside", "i32"), *self.callees])
        operands = f"{self.pick('i32')}, {self.pick('i8')}, %buffer"
        self.emit(f"func.call {callee}({operands}) : (i32, i8, memref<4xi32>) -> {result}", result)
        return self.pick(type_)

    def block(self, type_, arguments=(), size=4):
        """Ops whose values do not outlive them."""
        outer, self.scope = self.scope, [*self.scope, *arguments]
        self.depth += 1
        simple = [self.arithmetic] * 5 + [self.cast, self.select, self.memory, self.memory]
        nested = [self.branch, self.loop, self.call] if self.depth < 3 else []
        for _ in range(self.random.randint(size // 2, size)):
            self.random.choice(simple + nested)(self.random.choice([type_, *TYPES]))
        result = self.pick(type_)
        self.depth -= 1
        self.scope = outer
        return result

    def branch(self, type_):
        flag, name = self.condition(), self.name()
        self.lines.append(f"{name} = scf.if {flag} -> {type_} {{")
        self.lines.append(f"scf.yield {self.block(type_)} : {type_}\n}} else {{")
        self.lines.append(f"scf.yield {self.block(type_)} : {type_}\n}}")
        self.scope.append((name, type_))
        return name

    def loop(self, type_):
        lower, step = (self.constant("index", self.random.randint(low, 2)) for low in (0, 1))
        upper, start, name = self.subscript(), self.pick(type_), self.name()
        self.lines.append(
            f"{name} = scf.for {name}_i = {lower} to {upper} step {step} "
            f"iter_args({name}_x = {start}) -> {type_} {{"
        )
        result = self.block(type_, [(f"{name}_i", "index"), (f"{name}_x", type_)])
        self.lines.append(f"scf.yield {result} : {type_}\n}}")
        self.scope.append((name, type_))
        return name

    def function(self, name, visibility, size):
        result = self.random.choice(TYPES)
        self.lines += [
            f"func.func {visibility} {name}({PARAMETERS}) -> {result} {{",
            "%pair = memref.alloca() : memref<2xi8>",
            *(f"%at{i} = arith.constant {i} : index" for i in range(2)),
            *(f"memref.store %b, %pair[%at{i}] : memref<2xi8>" for i in range(2)),
        ]
        value = self.block(result, [("%a", "i32"), ("%b", "i8")], size)
        self.lines.append(f"return {value} : {result}\n}}")
        self.callees.append((name, result))


def random_program(seed):
    writer = Writer(seed)
    writer.lines.append("func.func private @outside(i32, i8, memref<4xi32>) -> i32")
    writer.function("@helper", "private", 6)
    writer.function("@entry", "", 16)
    return "\n".join(writer.lines)
