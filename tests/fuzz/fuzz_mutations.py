"""Random edits. Those of `vary` often leave IR valid, and those of `damage` seldom do."""

import re

from passopt import api

EDGES = [0, 0, 1, 1, -1, -1, 2, 3, 7, 64, 255, 2**31, 2**32, 2**63 - 1, -(2**63)]
FLOATS = ["0.0", "-0.0", "1.0", "-1.0", "0.5", "1.0e+38", "1.0e-45", "1.0e+308"]
_SCALARS = """
    i0 i1 i1 i2 i8 i32 i64 i65 i128 i1000 si32 ui8 index index f16 bf16 f32 f64 f80 f128 tf32
    f8E5M2 f8E8M0FNU f4E2M1FN complex<f32> complex<i8> vector<f32> vector<2xi1> vector<[2]xf32>
    vector<2x3xi32> vector<[2]x3xi32> vector<2x[3]xf32> vector<2xindex> tensor<i32> tensor<0xi32>
    tensor<?xf32> tensor<*xf32> memref<f32> memref<*xf32> tuple<> none !llvm.ptr !some.type
"""
SCALARS = _SCALARS.split()
TOKEN = re.compile(r'"[^"\n]*"|[%^@#!]?[A-Za-z_][\w.]*|[%^]?\d+|->|\S')
SHAPE = r"(?<=<)(?:(?:\d+|\?|\[\d+\])x)+"
NUMBER = r"(?<![\w%#^.+])-?\d+(?![\w.])"


def _rewrite(text, rng, pattern, new, partly=0.3):
    """Change one thing that matches, everywhere or here and there."""
    found = re.findall(pattern, text)
    if not found:
        return text
    old, share = rng.choice(found), 0.5 if rng.random() < partly else 1
    new = new(old) if callable(new) else str(new)
    return re.sub(pattern, lambda m: new if m[0] == old and rng.random() < share else m[0], text)


def _one(text, rng, pattern, new):
    found = list(re.finditer(pattern, text))
    if not found:
        return text
    match = rng.choice(found)
    return text[: match.start()] + str(new) + text[match.end() :]


def _scalar(text, rng):
    return _rewrite(text, rng, r"(?<![a-wyz])(?:[if]\d+|index)\b(?!\.)", rng.choice(SCALARS), 0.1)


def _size(text, rng):
    if rng.random() < 0.4:  # with the sizes and offsets that go with it
        return _rewrite(text, rng, r"(?<![a-wyz%#^.\d])\d+(?![\d.])", rng.choice("00112"))
    new = rng.choice(["0", "1", "?", "[{}]", "[{}]"]).format
    return _rewrite(text, rng, r"(?<=[<x])(?:\d+|\?)(?=x)", new)


def _shape(text, rng):
    new = rng.choice(["", "", "*x", "1x", "0x", "1x{}", "{}1x", "2x{}", "[2]x{}", "?x{}"]).format
    return _rewrite(text, rng, SHAPE, new)


def _layout(text, rng):
    extra = rng.choice(["1", '"far"', "#some.space", "strided", "map"])

    def changed(old):
        rank = len(re.findall(r"[\d?]x", old))
        strides = ", ".join(rng.choice(["?", "1", "2", "-1"]) for _ in range(rank))
        dims = [f"d{n}" for n in range(rank)]
        results = ", ".join(f"{dim} floordiv 2" for dim in dims)
        layouts = {
            "strided": f"strided<[{strides}], offset: ?>",
            "map": f"affine_map<({', '.join(dims)}) -> ({results})>",
        }
        return f"{old[:-1]}, {layouts.get(extra, extra)}>"

    return _rewrite(text, rng, r"memref<[^<>,]*>", changed, 0)


def _number(text, rng):
    if rng.random() < 0.2:
        return _one(text, rng, r"-?\d\.\d+(?:e[-+]\d+)?", rng.choice(FLOATS))
    return _one(text, rng, NUMBER, rng.choice(EDGES))


def _word(text, rng):
    family = rng.choice(
        ["true false", "floordiv ceildiv mod", "d0 d1 d2 s0", "parallel reduction", "tensor vector"]
    ).split()
    return _rewrite(text, rng, rf"\b(?:{'|'.join(family)})\b", rng.choice(family), 0.6)


def _values(module):
    for op in module.walk():
        yield from op.results
        for region in op.regions:
            for block in region.blocks:
                yield from block.arguments


def _swap_operand(op, module, rng):
    index = rng.randrange(len(op.operands))
    alike = [value for value in _values(module) if value.type is op.operands[index].type]
    op.set_operand(index, rng.choice(alike))


def _known_operands(op, module, rng):
    for index, value in enumerate(op.operands):
        if rng.random() < 0.7:
            source = _constant(value.type, rng)
            op.parent.insert(source, op)
            op.set_operand(index, source.results[0])


def _constant(type_, rng):
    kind = rng.choice(["arith.constant"] * 6 + ["ub.poison", "some.source"])
    if kind != "arith.constant":
        return api.create(kind, (), [type_])
    literal = rng.choice(FLOATS if re.search(r"f\d", str(type_)) else EDGES)
    try:
        spelled = f"dense<{literal}>" if "<" in str(type_) else literal
        return api.create(kind, (), [type_], {"value": api.parse_attribute(f"{spelled} : {type_}")})
    except api.DiagnosticError:
        return api.create("ub.poison", (), [type_])


def _repeat(op, module, rng):
    """Once more, on its own results where the types allow."""
    twin = api.clone(op)
    op.parent.insert(twin, op)
    for index, value in enumerate(op.operands):
        for result in twin.results:
            if result.type is value.type and rng.random() < 0.7:
                op.set_operand(index, result)


def _make_unknown(op, module, rng):
    regions = [api.clone_region(region) for region in op.regions]
    types = [result.type for result in op.results]
    unknown = api.create("some.op", op.operands, types, None, regions, op.successors)
    op.parent.insert(unknown, op)
    op.replace_all_uses_with(unknown.results)
    op.erase()


def _drop_property(op, module, rng):
    if op.definition.property_index:
        op.set_attribute(rng.choice(list(op.definition.property_index)), None)


def _make_cyclic(op, module, rng):
    """Where dominance does not hold, an op may use its own result."""
    values = {}
    block = api.Block()
    for each in op.parent.ops():
        block.append(api.clone(each, values))
    results = [result for each in block.ops() for result in each.results]
    for each in block.ops():
        for index, value in enumerate(each.operands):
            alike = [result for result in results if result.type is value.type]
            if alike and rng.random() < 0.5:
                each.set_operand(index, rng.choice(alike))
    if rng.random() < 0.5:
        op.parent.parent.append(block)
    else:
        last = block.last
        block.append(api.create("some.end", last.operands))
        if not last.is_used():
            last.erase()
        graph = api.create("some.graph", regions=[api.Region(block)])
        op.parent.insert(graph, op.parent.last)


def _make_private(op, module, rng):
    for each in module.walk():
        if each.name == "func.func":
            each.set_attribute("sym_visibility", api.StringAttr("private"))


TEXT_EDITS = [_scalar, _scalar, _size, _size, _shape, _layout, _number, _number, _word]
GRAPH_EDITS = [_swap_operand, _known_operands, _repeat] * 2
GRAPH_EDITS += [_make_unknown, _drop_property, _make_cyclic, _make_cyclic, _make_private]


def vary(text, rng):
    """One edit of a valid program."""
    if rng.random() < 0.65:
        edited = (edit(text, rng) for edit in rng.sample(TEXT_EDITS, len(TEXT_EDITS)))
        return next((each for each in edited if each != text), text)
    module = api.parse(text, allow_unregistered=True, verify=False)
    if users := [op for op in module.walk() if op.operands]:
        rng.choice(GRAPH_EDITS)(rng.choice(users), module, rng)
    return api.to_text(module, generic=True, local_scope=True)


ODD_TOKENS = [*SCALARS, *map(str, EDGES), *'()[]{}<>,:=?*-"\0é', "unit", "[]", "{}", '""', "@f"]
ODD_TOKENS += ["array<i32>", "array<i64: -1>", "dense<1> : tensor<2xi8>", "affine_map<() -> ()>"]


def damage(text, rng):
    """Drop, repeat or replace a few tokens."""
    tokens = list(TOKEN.finditer(text))
    if not tokens:
        return text
    first = rng.randrange(len(tokens))
    last = min(first + rng.choice([0, 0, 0, 1, 1, 2, 5]), len(tokens) - 1)
    start, end = tokens[first].start(), tokens[last].end()
    new = rng.choice(["", text[start:end] * 2, rng.choice(tokens)[0], rng.choice(ODD_TOKENS)])
    return text[:start] + new + text[end:]


_ONE_WORD = "unit [] [[]] [0] [{}] {} @f @f::@g true 1.0 i32 -1 0 99 array<i64> array<i1:true>"
ODD_ATTRIBUTES = [
    *ODD_TOKENS[-4:],
    *_ONE_WORD.split(),
    *['""', '["a"]', "-1 : i32", "() -> ()", "array<i64: 0, 0>", "array<i32: 9>", "array<i64: 9>"],
    *["affine_map<(d0)[s0] -> (s0, 0)>", "[affine_map<(d0) -> (d0)>]", "affine_set<() : ()>"],
]


def misbuild(module, rng):
    """Give one op a part that its verifier may not expect."""
    op = rng.choice(module.walk()[-rng.choice([3, 100]) :])
    blocks = [block for region in op.regions for block in region.blocks]
    match rng.randrange(8):
        case 7 if op.operands:
            op.set_operands([])
        case 0 | 1 if op.definition.property_index:
            name = rng.choice(list(op.definition.property_index))
            op.set_attribute(name, api.parse_attribute(rng.choice(ODD_ATTRIBUTES)))
        case 2 if op.operands:
            op.set_operands(rng.choice([op.operands[1:], op.operands[:-1], op.operands * 2]))
        case 3 if blocks:
            rng.choice(blocks).add_argument(api.i32)
        case 4 if op.parent:
            types = [result.type for result in op.results]
            twin = api.clone(op)
            op.parent.insert(twin, op)
            for region in twin.regions[rng.randrange(2) :]:
                region.blocks[:] = rng.choice([[], [api.Block()], [api.Block(types)]])
        case _ if values := [*op.operands, *op.results]:
            rng.choice(values).type = api.parse_type(rng.choice(SCALARS), allow_unregistered=True)
