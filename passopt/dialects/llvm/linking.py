"""The ops of the llvm dialect that speak to the linker and the loader. It loads on first use."""

from collections.abc import Mapping, Sequence
from typing import Any

from passopt.define import property_kinds as kinds, traits
from passopt.define.enums import integer_enum
from passopt.define.fields import TypedOutput, prop, region, typed_output
from passopt.define.interfaces import SymbolUser
from passopt.define.op import Op, verifier
from passopt.dialects.llvm.attributes import ZeroAttr, attribute_class, is_a, metadata
from passopt.dialects.llvm.constraints import Pointer
from passopt.dialects.llvm.enums import ComdatKind, Linkage
from passopt.dialects.llvm.functions import ArrayProp, Func, enclosing_function, shared_tables
from passopt.dialects.llvm.globals import AddressOf, Alias, Global, check_in_module
from passopt.ir.attribute import Attribute
from passopt.ir.attributes import ArrayAttr
from passopt.ir.constants import Constants, Folded
from passopt.ir.core import Operation, Region, Value
from passopt.ir.symbols import SymbolTables
from passopt.ir.verifier import SHARED_FACTS


class ComdatSelector(Op, name="llvm.comdat_selector", traits=[traits.Symbol]):
    """Says which of several definitions of a name the linker keeps."""

    sym_name: str = prop(kinds.SymbolNameProp)
    kind: ComdatKind = prop(integer_enum(ComdatKind, summary="LLVM Comdat Types"), name="comdat")
    syntax = "$sym_name $kind attr-dict"


class Comdat(
    Op,
    name="llvm.comdat",
    traits=[traits.NoTerminator, traits.NoRegionArguments, traits.IsSymbolTable, traits.Symbol],
):
    """A table of selectors."""

    sym_name: str = prop(kinds.SymbolNameProp)
    body: Region = region(min_blocks=1, max_blocks=1)
    syntax = "$sym_name $body attr-dict"

    @verifier(after_regions=True)
    def _holds_only_selectors(self) -> None:
        for op in self.body.entry:
            if not isinstance(op, ComdatSelector):
                problem = "only comdat selector symbols can appear in a comdat region"
                raise op.error(problem, prefix=False)


_Functions = kinds.array_of(kinds.FlatSymbolRefProp, "flat symbol ref array attribute")
_HOOKS = "`=` $functions `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict"


class Hooks(SymbolUser):
    """Functions to run in order of priority, each unless its `data` symbol has been dropped."""

    functions: Sequence[str] = prop(_Functions)
    priorities: Sequence[int] = prop(
        kinds.array_of(kinds.I32Prop, "32-bit integer array attribute")
    )
    data: ArrayAttr = prop(ArrayProp)

    @verifier()
    def _lists_line_up(self) -> None:
        for each in self.data.elements:
            if not isinstance(each, ZeroAttr) and not kinds.FlatSymbolRefProp.accepts(each):
                raise self.error("data element must be symbol or #llvm.zero", prefix=False)
        if not len(self.functions) == len(self.priorities) == len(self.data.elements):
            noun = self.definition.properties[0].name
            problem = f"{noun}, priorities, and data must have the same number of elements"
            raise self.error(problem, prefix=False)

    def verify_symbol_uses(self, tables: SymbolTables) -> None:
        for name in self.functions:
            function = tables.lookup(self, name)
            if not isinstance(function, Func):
                raise self.error(f"'{name}' does not reference a valid LLVM function")
            if function.is_declaration:
                raise self.error(f"'{name}' does not have a definition")


class GlobalCtors(Hooks, name="llvm.mlir.global_ctors"):
    """Functions to run when the module is loaded."""

    functions: Sequence[str] = prop(_Functions, name="ctors")
    syntax = f"`ctors` {_HOOKS}"


class GlobalDtors(Hooks, name="llvm.mlir.global_dtors"):
    """Functions to run when the module is unloaded."""

    functions: Sequence[str] = prop(_Functions, name="dtors")
    syntax = f"`dtors` {_HOOKS}"


class LinkerOptions(Op, name="llvm.linker_options"):
    """Arguments for the linker."""

    options: Sequence[str] = prop(kinds.array_of(kinds.StringProp, "string array attribute"))
    syntax = "$options attr-dict"

    _stands_in_a_module = verifier()(check_in_module)


class ModuleFlags(Op, name="llvm.module_flags"):
    """Facts about the module, each with the way to merge it with those of other modules."""

    flags: ArrayAttr = prop(ArrayProp)
    syntax = "$flags attr-dict"

    @verifier()
    def _holds_flags(self) -> None:
        check_in_module(self)
        if not all(is_a(flag, "mlir.module_flag") for flag in self.flags.elements):
            raise self.error("expected a module flag attribute")


class DSOLocalEquivalent(
    SymbolUser, name="llvm.dso_local_equivalent", traits=[traits.Pure, traits.ConstantLike]
):
    """A pointer to a function in this linked unit that does what the named one does."""

    function: str = prop(kinds.FlatSymbolRefProp, name="function_name")
    result: TypedOutput = typed_output(Pointer)
    syntax = "$function attr-dict `:` type($result)"

    def fold(self, known: Constants) -> Folded:
        constant: Attribute = attribute_class("dso_local_equivalent")(self.properties[0])
        return constant

    def verify_symbol_uses(self, tables: SymbolTables) -> None:
        target = tables.lookup(self, self.function)
        if not isinstance(target, (Func, Alias)):
            raise self.error("must reference a global defined by 'llvm.func' or 'llvm.mlir.alias'")
        for address in target.walk(AddressOf) if isinstance(target, Alias) else ():
            if isinstance(tables.lookup(self, address.symbol), Global):
                raise self.error("must reference an alias to a function")
        if target.linkage is Linkage.extern_weak:
            raise self.error("target function with 'extern_weak' linkage not allowed")


class BlockTag(Op, name="llvm.blocktag"):
    """Names its block for `llvm.blockaddress`."""

    tag: Attribute = prop(metadata("blocktag"))
    syntax = "$tag attr-dict"

    def can_inline(self, into: Region, values: Mapping[Value, Value]) -> bool:
        return False  # it is known by the name of its function

    @verifier()
    def _is_unique(self) -> None:
        function = enclosing_function(self)
        if function is not None and _tags_of(function)[self.tag] is not self:
            problem = f"duplicate block tag '{self.tag.parameters[0]}' in the same function: "
            raise self.error(problem, prefix=False)


def _tags_of(function: Operation) -> dict[Attribute | None, BlockTag]:
    """The first op with each tag."""
    key = (BlockTag, function)
    if key not in SHARED_FACTS:
        ops = reversed(function.walk(BlockTag))
        SHARED_FACTS[key] = {op.get_attribute("tag"): op for op in ops}
    tags: dict[Attribute | None, BlockTag] = SHARED_FACTS[key]
    return tags


class BlockAddress(Op, name="llvm.blockaddress", traits=[traits.Pure, traits.ConstantLike]):
    """A pointer to a tagged block, for `llvm.indirectbr`."""

    target: Any = prop(metadata("blockaddress"), name="block_addr")
    result: TypedOutput = typed_output(Pointer)
    syntax = "$target attr-dict `:` type($result)"

    def fold(self, known: Constants) -> Folded:
        return self.properties[0]

    @verifier()
    def _block_exists(self) -> None:
        function = shared_tables().lookup(self, self.target.function.root)
        if not isinstance(function, Func) or self.target.tag not in _tags_of(function):
            raise self.error("expects an existing block label target in the referenced function")
