"""Compiles an op's `syntax` string, in the language of `grammars/format.lark`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache

from passopt.asm import format_elements as elements
from passopt.asm.format import Format, Inference, Slots
from passopt.asm.format_elements import Element, Variable
from passopt.asm.syntax import Directive
from passopt.grammar.engine import SyntaxProblem, TableParser
from passopt.grammar.tables import Grammar
from passopt.ir.attributes import UNIT
from passopt.ir.definition import MANY, BlockField, OpDefinition, ValueField
from passopt.support.limits import Malformed
from passopt.support.suggest import did_you_mean


class FormatError(TypeError):
    """A mistake in an op's `syntax`."""


def compile_format(
    text: str, definition: OpDefinition, directives: Mapping[str, Directive]
) -> Format:
    compiler = _Compiler(text, definition, directives)
    try:
        parsed: list[Element] = compiler.parse_whole("format", "expected a format element")
        inferences = compiler.finish()
    except SyntaxProblem as problem:
        raise FormatError(
            f"in the syntax of '{definition.name}': {problem.message}\n"
            f"{' '.join(text.splitlines())}\n{' ' * problem.offset}^"
        ) from None
    except Malformed as problem:
        raise FormatError(f"in the syntax of '{definition.name}': {problem}") from None
    _Spacing().apply(parsed)
    return Format(parsed, compiler.slots, inferences)


@cache
def _grammar() -> Grammar:
    return Grammar("format", lambda name: getattr(_Compiler, name))


class _Compiler(TableParser):
    """Its methods are the grammar's actions."""

    def __init__(
        self, text: str, definition: OpDefinition, directives: Mapping[str, Directive]
    ) -> None:
        super().__init__(_grammar(), text)
        self.definition = definition
        self.directives = directives
        self.slots = Slots(definition)
        self.bound: list[Variable] = []  # what the format reads
        self.anchors: list[Element] = []
        self.dictionaries: list[elements.AttributeDictionary] = []

    def literal(self, token: str) -> Element:
        text = token[1:-1]
        return elements.Whitespace(text) if text in ("", " ", "\\n") else elements.Literal(text)

    def attribute_dictionary(self, keyword: bool = False) -> Element:
        self.dictionaries.append(elements.AttributeDictionary(keyword))
        return self.dictionaries[-1]

    def keyword_attribute_dictionary(self) -> Element:
        return self.attribute_dictionary(keyword=True)

    def variable(self, token: str) -> Variable:
        definition, slots, name = self.definition, self.slots, token[1:]
        kinds: list[tuple[type[Variable], Sequence[ValueField | BlockField], int]] = [
            (elements.Operands, definition.operands, slots.operands),
            (elements.Results, definition.results, slots.result_types),
            (elements.Regions, definition.regions, slots.regions),
            (elements.Successors, definition.successors, slots.successors),
        ]
        for kind, declared, first in kinds:
            for index, field in enumerate(declared):
                if field.field == name:
                    return self._bind(kind(index, field.arity, first + index))
        for index, prop in enumerate(definition.properties):
            if prop.field == name:
                return self._bind(elements.Property(index, prop))
        hint = did_you_mean(name, definition.op_class.declarations)
        raise Malformed(f"there is no field '{name}'{hint and '; '}{hint}")

    def all_operands(self) -> Variable:
        return self._bind(elements.Operands(-1, MANY, self.slots.operands - 1))

    def all_results(self) -> Variable:
        return self._bind(elements.Results(-1, MANY, self.slots.result_types - 1))

    def _bind(self, variable: Variable) -> Variable:
        self.bound.append(variable)
        return variable

    def types_of(self, values: Variable) -> elements.Types:
        if not isinstance(values, (elements.Operands, elements.Results)):
            raise Malformed("only operands and results have types")
        is_operand = isinstance(values, elements.Operands)
        types = elements.Types(
            values, self.slots.operand_types + values.index if is_operand else values.slot
        )
        self.bound[self.bound.index(values)] = types
        return types

    def reference(self, variable: Variable) -> Variable:
        self.bound.remove(variable)
        return variable

    def qualified(self, element: Element) -> Element:
        if isinstance(element, elements.Property):
            element.bare = None
        return element

    def functional_type(self, inputs: Variable, results: Variable) -> Element:
        return elements.FunctionalType(self.types_of(inputs), self.types_of(results))

    def custom(self, name: str, arguments: list[Variable]) -> Element:
        if name not in self.directives:
            raise Malformed(f"'{name}' is not among the op's `directives`")
        known = [argument for argument in arguments if argument not in self.bound]
        return elements.Custom(self.directives[name], arguments, known)

    def anchor(self, element: Element) -> Element:
        self.anchors.append(element)
        return element

    def optional_group(self, group: list[Element], otherwise: list[Element] | None) -> Element:
        anchors = [element for element in group if element in self.anchors]
        if len(anchors) != 1:
            raise Malformed("an optional group needs one anchor, marked with `^`")
        return self._group(group, anchors[0], otherwise or [])

    def clause_list(self, clauses: list[list[Element]]) -> Element:
        groups = []
        for clause in clauses:
            anchor = next((e for e in clause if isinstance(e, (Variable, elements.Custom))), None)
            if anchor is None or not isinstance(clause[0], elements.Literal):
                raise Malformed("a clause needs a keyword first, and a field")
            groups.append(self._group(clause, anchor, []))
        return elements.ClauseList(groups)

    def _group(
        self, group: list[Element], anchor: Element, otherwise: list[Element]
    ) -> elements.OptionalGroup:
        if isinstance(anchor, elements.Property) and anchor is not group[0]:
            anchor.is_flag = anchor.field.absent_value is False and anchor.field.kind.stores(UNIT)
        return elements.OptionalGroup(group, anchor, otherwise)

    def finish(self) -> list[Inference]:
        """Check that the format gives all that the op needs, and plan the types that it omits."""
        definition, slots = self.definition, self.slots
        if len(self.dictionaries) != 1:
            raise Malformed("`attr-dict` must appear once")
        if any(isinstance(variable, elements.Results) for variable in self.bound):
            raise Malformed("a result can stand only inside `type(...)`")
        properties = [v.index for v in self.bound if isinstance(v, elements.Property)]
        properties += [field.group_sizes for field in definition.operands if field.group_sizes >= 0]
        self.dictionaries[0].elided = {definition.properties[index].name for index in properties}

        filled = {variable.slot for variable in self.bound}
        kinds: list[tuple[Sequence[ValueField | BlockField], int]] = [
            (definition.operands, slots.operands),
            (definition.regions, slots.regions),
            (definition.successors, slots.successors),
        ]
        for declared, first in kinds:
            is_whole = first == slots.operands and first - 1 in filled
            for index, field in enumerate(declared):
                if first + index not in filled and not is_whole:
                    raise Malformed(f"'{field.field}' does not appear")
        return self._infer_types(filled)

    def _infer_types(self, filled: set[int]) -> list[Inference]:
        definition = self.definition
        typed: dict[str, tuple[int, ValueField]] = {}
        for declared, first in (
            (definition.operands, self.slots.operand_types),
            (definition.results, self.slots.result_types),
        ):
            if first - 1 not in filled:
                typed |= {field.field: (first + i, field) for i, field in enumerate(declared)}
        properties = {field.field: index for index, field in enumerate(definition.properties)}

        inferences = []
        for slot, field in typed.values():
            if slot not in filled and field.constraint.only is not None:
                inferences.append(Inference(slot, field.constraint.only, None))
                filled.add(slot)
        for rule in definition.type_rules * 2:  # a second round follows chains of rules
            if rule.target not in typed or typed[rule.target][0] in filled:
                continue
            step = Inference(typed[rule.target][0], None, rule)
            if rule.source in properties:
                step.source_property = properties[rule.source]
            elif rule.source in typed and typed[rule.source][0] in filled:
                step.source_slot, source = typed[rule.source]
                step.source_constraint = source.constraint if rule.derive else None
            else:
                continue
            inferences.append(step)
            filled.add(step.target)
        for name, (slot, _) in typed.items():
            if slot not in filled:
                raise Malformed(f"the type of '{name}' is neither written nor inferable")
        return inferences


class _Spacing:
    """Decides once where spaces go, by ODS's rules."""

    def __init__(self) -> None:
        self.wants_space = True
        self.after_punctuation = False

    def apply(self, group: list[Element]) -> None:
        for element in group:
            if isinstance(element, elements.Literal):
                self._literal(element)
            elif isinstance(element, elements.Whitespace):
                element.space = " " * (element.text == " ")
                if element.text != "\\n":
                    self.after_punctuation = not element.text
                self.wants_space = False
            elif isinstance(element, elements.OptionalGroup):
                self.apply(element.elements)
                self.apply(element.otherwise)
            elif isinstance(element, elements.ClauseList):
                for clause in element.clauses:
                    self.wants_space = True
                    self.apply([clause])
            elif isinstance(element, elements.AttributeDictionary):
                self.after_punctuation = False
            elif not (isinstance(element, elements.Property) and element.is_flag):
                element.space = " " * (self.wants_space or not self.after_punctuation)
                self.wants_space, self.after_punctuation = True, False

    def _literal(self, literal: elements.Literal) -> None:
        token = literal.token
        hugs = len(token) == 1 and token in (">)}]," if self.after_punctuation else "<>(){}[],")
        literal.space = " " * (self.wants_space and not hugs) + token
        self.wants_space = token not in ("<", "(", "{", "[")
        self.after_punctuation = not (token[0].isalpha() or token[0] == "_")
