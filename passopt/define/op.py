"""The base class of ops that a dialect defines."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar, dataclass_transform

from passopt.asm.syntax import Directive, Syntax
from passopt.define import construct, fields, mistakes
from passopt.define.describe import describe
from passopt.define.fields import Declaration
from passopt.define.trait import Trait
from passopt.ir.constants import Constants, Folded
from passopt.ir.core import Operation, Region, Value
from passopt.ir.definition import ANYTHING, Check, OpDefinition
from passopt.ir.effects import Effect

Method = TypeVar("Method", bound=Callable[[Any], None])


def verifier(reads: int = ANYTHING, *, after_regions: bool = False) -> Callable[[Method], Method]:
    """Mark a method as a rule of the op. It raises `self.error(...)` when the rule is broken.

    Rules run in the order written, once the fields are known to be right; `after_regions`, once
    the ops inside are too. A rule that `reads` less is skipped for an op that is the same in that:

    - SIGNATURE: its properties, its attributes, and the types of its operands and results.
    - OUTLINE: also the argument types of its blocks and successors, and the signature of the last
      op in each block.
    """
    if callable(reads):
        raise TypeError("write `@verifier()`, with the parentheses")

    def mark(method: Method) -> Method:
        vars(method)["check"] = Check(method, reads, after_regions)
        return method

    return mark


class _WithoutInstanceDict(type):
    """All of an op's state is in `Operation`. This saves memory, and catches a misspelt field."""

    def __new__(cls, title: str, bases: Any, namespace: dict[str, Any], /, **options: Any) -> Any:
        return super().__new__(cls, title, bases, {"__slots__": ()} | namespace, **options)


@dataclass_transform(
    eq_default=False,
    field_specifiers=(
        fields.operand,
        fields.optional_operand,
        fields.variadic,
        fields.operand_groups,
        fields.output,
        fields.outputs,
        fields.typed_output,
        fields.typed_outputs,
        fields.prop,
        fields.region,
        fields.regions,
        fields.successor,
        fields.successors,
    ),
)
class Op(Operation, metaclass=_WithoutInstanceDict):
    """`class Add(Op, name="demo.add", traits=[Pure])`, with fields and a `syntax`.

    A class without a name is a family or an interface: its subclasses get its fields, traits and
    rules, and `isinstance` finds them.
    """

    # A format string, a `Syntax`, or None for the generic form only.
    syntax: ClassVar[str | Syntax | None] = None
    # What `custom<Name>` means in the format, beside the standard directives.
    directives: ClassVar[Mapping[str, Directive]] = {}
    # The dialect whose ops go without their prefix in this op's regions.
    default_dialect: ClassVar[str] = ""

    full_name: ClassVar[str] = ""
    declarations: ClassVar[dict[str, Declaration]] = {}
    rules: ClassVar[tuple[Trait | Check, ...]] = ()
    _definition: ClassVar[OpDefinition | None] = None

    def __init_subclass__(cls, name: str = "", traits: Iterable[Trait] = ()) -> None:
        declarations: dict[str, Declaration] = {}
        rules: list[Trait | Check] = []
        for base in cls.__bases__:
            if issubclass(base, Op):
                declarations |= base.declarations
                rules += base.rules
        for trait in mistakes.checked_traits(traits):
            rules += trait.with_implied()
        for key, value in vars(cls).items():
            if isinstance(value, Declaration):
                if hasattr(Op, key):
                    raise TypeError(
                        f"{cls.__name__}.{key} would hide Op.{key}; "
                        f'call it something else, and give it `name="{key}"`'
                    )
                declarations[key] = value
            elif isinstance(check := getattr(value, "check", None), Check):
                rules.append(check)
        mistakes.check_op_class(cls, name)
        cls.full_name, cls.declarations, cls.rules = name, declarations, tuple(rules)
        cls._definition = None
        cls.__match_args__ = tuple(  # type: ignore[attr-defined, misc]
            key for key, declaration in declarations.items() if declaration.in_constructor
        )

    @classmethod
    def describe(cls) -> OpDefinition:
        if cls._definition is None:
            if not cls.full_name:
                raise TypeError(f"{cls.__name__} has no name, so it is a family and not an op")
            cls._definition = describe(cls, Op)
        return cls._definition

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        given = construct.bind(type(self), arguments, keywords)
        construct.gather(self.describe(), given).fill(self)
        self.build()

    def build(self) -> None:
        """Finish an op that the constructor made, such as by giving its blocks arguments."""

    def result_names(self) -> Sequence[str]:
        """Names to print the results with, without `%`. They may depend on the signature only."""
        return ()

    def argument_names(self, region: Region) -> Sequence[str]:
        """Names to print the arguments of a region's entry block with."""
        return ()

    def memory_effects(self) -> Iterable[Effect]:
        """Override this when traits and the `effects` of fields cannot describe the op."""
        raise NotImplementedError

    def can_speculate(self) -> bool:
        """Override this when it depends on the op whether it always ends, and is always defined."""
        raise NotImplementedError

    def fold(self, known: Constants) -> Folded:
        """What the results equal: values that exist already, or constants. It changes nothing.

        Ask `known` which operands are constants, since an analysis may be asking "what if?".
        """
        return None

    def can_inline(self, into: Region, values: Mapping[Value, Value]) -> bool:
        """Whether a copy may stand in `into`, where `values` replace its function's arguments."""
        return True

    def after_inlining(self) -> None:
        """Adapt the op to the values that now stand for its function's arguments."""

    def accepts_inlined(self, body: Region) -> bool:
        """Whether this function body may be inlined directly into one of the op's regions."""
        return True
