"""Random IR text in the generic form, from hypothesis."""

from hypothesis import strategies as st

from passopt.support.floats import FORMATS


def joined(items, template="{}", **sizes):
    return st.lists(items, **{"max_size": 3, **sizes}).map(
        lambda xs: template.format(", ".join(xs))
    )


def formatted(template, *parts):
    return st.tuples(*parts).map(lambda values: template.format(*values))


strings = st.binary(max_size=5).map(lambda data: '"' + "".join(f"\\{b:02x}" for b in data) + '"')
names = st.sampled_from(["a", "b.c", "_$1", "loc", "index", '"two words"', '"0"'])
dimensions = st.lists(st.sampled_from(["0x", "4x", "?x", "17 x "]), max_size=3).map("".join)

scalar_types = st.sampled_from(["i1", "i32", "si7", "ui128", "index", *FORMATS])
types = st.recursive(
    st.one_of(
        scalar_types,
        st.sampled_from(["none", "complex<f32>", "!demo.t", "!demo.t<(a) -> [b]>", '!demo<"x">']),
        formatted("tensor<{}{}>", dimensions | st.just("*x"), scalar_types),
        formatted("memref<{}{}{}>", dimensions, scalar_types, st.sampled_from(["", ", 3"])),
        formatted("vector<{}{}>", st.sampled_from(["", "2x", "[4]x3x"]), scalar_types),
    ),
    lambda inner: (
        joined(inner, "tuple<{}>") | formatted("({}) -> ({})", joined(inner), joined(inner))
    ),
    max_leaves=4,
)

constants = st.integers(-4, 9).map(str)
affine_expressions = st.recursive(
    st.sampled_from(["d0", "d1", "s0"]) | constants,
    lambda inner: (
        formatted("({} {} {})", inner, st.sampled_from("+-"), inner)
        | formatted(
            "({} {} {})",
            inner,
            st.sampled_from(["*", "floordiv", "ceildiv", "mod"]),
            constants | st.just("s0"),
        )
    ),
    max_leaves=6,
)

# Printing drops the parentheses of a sum inside a sum, so only flat sums come back identical.
TERMS = ["d0", "d1 * -3", "d0 floordiv 2", "(d1 + s0) mod 4", "d1 * s0", "s0", "-7"]
flat_sums = st.sets(st.sampled_from(TERMS), min_size=1, max_size=3).map(
    lambda terms: " + ".join(sorted(terms, key=TERMS.index))
)

locations = st.recursive(
    st.just("unknown") | strings | formatted("{}:{}:2", strings, st.integers(0, 99)),
    lambda inner: (
        formatted("callsite({} at {})", inner, inner)
        | formatted("{}({})", strings, inner)
        | joined(inner, "fused[{}]")
    ),
    max_leaves=4,
)


@st.composite
def floats(draw):
    name = draw(st.sampled_from(sorted(FORMATS.keys() - {"f80"})))
    return f"0x{draw(st.integers(0, 2 ** FORMATS[name].width - 1)):X} : {name}"


@st.composite
def dense(draw):
    width = draw(st.sampled_from([1, 5, 8, 64, 70]))
    values = draw(st.lists(st.integers(0, 2**width - 1), min_size=6, max_size=6))
    return f"dense<{[values[:3], values[3:]]}> : tensor<2x3xi{width}>"


def dictionaries(values):
    entries = st.dictionaries(names, values, max_size=3)
    return entries.map(lambda d: "{" + ", ".join(f"{k} = {v}" for k, v in d.items()) + "}")


attributes = st.recursive(
    st.one_of(
        st.sampled_from(["unit", "true", "1.5", "#demo.a<1> : i8", "strided<[?, -1], offset: 2>"]),
        st.integers(-(2**63), 2**63 - 1).map(str),
        floats(),
        dense(),
        strings,
        types,
        formatted("@{}::@{}", names, names),
        joined(constants, "array<i16: {}>", min_size=1),
        joined(flat_sums, "affine_map<(d0, d1)[s0] -> ({})>"),
        formatted("affine_set<(d0, d1)[s0] : ({} >= 0)>", flat_sums),
        formatted("loc({})", locations),
    ),
    lambda inner: joined(inner, "[{}]") | dictionaries(inner),
    max_leaves=5,
)


@st.composite
def modules(draw):
    """Valid IR: ops of an unknown dialect, with values, regions, blocks and branches."""
    counter = iter(range(10**6))

    def ops(visible, depth):
        lines = []
        for _ in range(draw(st.integers(1, 3))):
            used = draw(st.lists(st.sampled_from(visible), max_size=2)) if visible else []
            made, name = draw(st.lists(types, max_size=2)), f"%v{next(counter)}"
            line = f"{name}:{len(made)} = " if made else ""
            line += f'"demo.op"({", ".join(value for value, _ in used)})'
            line += draw(st.just("") | formatted(" <{}>", dictionaries(attributes)))
            if depth and draw(st.booleans()):
                line += f" ({region(visible, depth - 1)})"
            line += draw(st.just("") | dictionaries(attributes))
            line += f" : ({', '.join(type_ for _, type_ in used)}) -> ({', '.join(made)})"
            lines.append(line + draw(st.just("") | formatted(" loc({})", locations)))
            visible = visible + [(f"{name}#{i}", type_) for i, type_ in enumerate(made)]
        return "\n".join(lines)

    def region(visible, depth):
        count, blocks = draw(st.integers(0, 3)), []
        for number in range(count):
            argument = (f"%a{next(counter)}", draw(types))
            targets = draw(st.lists(st.integers(1, count - 1), max_size=2)) if count > 1 else []
            jump = f"[{', '.join(f'^b{target}' for target in targets)}]" if targets else ""
            blocks.append(
                f"^b{number}({argument[0]}: {argument[1]}):\n{ops([*visible, argument], depth)}\n"
                f'"demo.end"(){jump} : () -> ()'
            )
        return "{\n" + "\n".join(blocks) + "\n}"

    return ops([], 2)
