"""The attributes that hold LLVM's metadata: debug information, loop hints, aliasing and targets.

This module loads when the first of them is met.
"""

from __future__ import annotations

from functools import partial
from typing import Any, Self

from passopt.asm.attribute_parser import AttributeParser
from passopt.define.parametric import DialectAttribute, parse_member
from passopt.dialects.llvm import records
from passopt.dialects.llvm.attributes import ChoiceAttribute, is_a, parse_choice
from passopt.dialects.llvm.enums import ComdatKind
from passopt.dialects.llvm.records import Aliased, choice, flags
from passopt.ir.attribute import Attribute, Renderer, Type
from passopt.ir.attributes import ArrayAttr, DistinctAttr, IntegerAttr, StringAttr, SymbolRefAttr
from passopt.ir.types import IntegerType
from passopt.support.integers import integer_text, to_signed
from passopt.support.limits import Malformed
from passopt.support.strings import quote


def _bits(names: str) -> dict[str, int]:
    """A bit for each name, from the lowest. `-` is one that has none."""
    return {name: 1 << bit for bit, name in enumerate(names.split()) if name != "-"}


_DI_FLAGS = {"Zero": 0, "Public": 3, "Protected": 2, "Private": 1} | _bits("""
    Bit0 Bit1 FwdDecl AppleBlock ReservedBit4 Virtual Artificial Explicit Prototyped
    ObjcClassComplete ObjectPointer Vector StaticMember LValueReference RValueReference
    ExportSymbols SingleInheritance - IntroducedVirtual BitField NoReturn - TypePassByValue
    TypePassByReference EnumClass Thunk NonTrivial BigEndian LittleEndian AllCallsDescribed
""")
_DI_FLAGS |= dict.fromkeys(["MultipleInheritance", "VirtualInheritance"], 1 << 16)
_SUBPROGRAM_FLAGS = _bits("""
    Virtual PureVirtual LocalToUnit Definition Optimized Pure Elemental Recursive MainSubprogram
    Deleted - ObjCDirect
""")

_KINDS = records.KINDS | {
    "flags": flags("LLVM DI flags", _DI_FLAGS),
    "subprogram": flags("LLVM DISubprogram flags", _SUBPROGRAM_FLAGS),
    "emission": choice("LLVM debug emission kind", "None Full LineTablesOnly DebugDirectivesOnly"),
    "names": choice("LLVM debug name table kind", "Default GNU None Apple"),
    "access": choice("LLVM ModRefInfo", "none read write readwrite"),
    "profile": choice("LLVM ProfileSummary format kinds", "SampleProfile InstrProf CSInstrProf"),
}


def _followups(names: str) -> str:
    return " ".join(f"followup{name}:loop_annotation?" for name in [*names.split(), "All"])


_PLACE = "file:di_file? line:int?"

# The keys of each attribute, as `records.py` reads them. These are printed under an alias.
_ALIASED = {
    "access_group": "id:id",
    "alias_scope_domain": "id:any description:str?",
    "tbaa_type_desc": "id:str members:{tbaa_member}",
    "tbaa_tag": "base_type:tbaa_type_desc access_type:tbaa_type_desc offset:signed constant:bool?",
    "di_basic_type": "tag:tag? name:str sizeInBits:int? encoding:encoding?",
    "di_common_block": f"scope:node decl:di_global_variable? name:str {_PLACE}",
    "di_compile_unit": """id:id sourceLanguage:language file:di_file producer:str? isOptimized:bool
        emissionKind:emission nameTableKind:names? splitDebugFilename:str?""",
    "di_composite_type": f"""recId:id? isRecSelf:bool? tag:tag? name:str? {_PLACE} scope:node?
        baseType:node? flags:flags? sizeInBits:int? alignInBits:int? dataLocation:di_expression?
        rank:di_expression? allocated:di_expression? associated:di_expression? elements:[node]?""",
    "di_derived_type": """tag:tag? name:str? baseType:node? sizeInBits:int? alignInBits:int?
        offsetInBits:int? dwarfAddressSpace:maybe? extraData:node?""",
    "di_global_variable": """scope:node? name:str? linkageName:str? file:di_file line:int type:node
        isLocalToUnit:bool? isDefined:bool? alignInBits:int?""",
    "di_global_variable_expression": "var:di_global_variable expr:di_expression?",
    "di_imported_entity": f"tag:tag? scope:node entity:node {_PLACE} name:str? elements:[node]?",
    "di_label": f"scope:node name:str? {_PLACE}",
    "di_lexical_block": f"scope:node {_PLACE} column:int?",
    "di_lexical_block_file": "scope:node file:di_file? discriminator:int",
    "di_local_variable": f"""scope:node name:str? {_PLACE} arg:int? alignInBits:int? type:node?
        flags:flags?""",
    "di_module": """file:di_file? scope:node? name:str? configMacros:str? includePath:str?
        apinotes:str? line:int? isDecl:bool?""",
    "di_namespace": "name:str? scope:node? exportSymbols:bool",
    "di_string_type": """tag:tag? name:str sizeInBits:int? alignInBits:int? stringLength:node?
        stringLengthExp:di_expression? stringLocationExp:di_expression? encoding:encoding?""",
    "di_subprogram": f"""recId:id? isRecSelf:bool? id:id? compileUnit:di_compile_unit? scope:node?
        name:str? linkageName:str? {_PLACE} scopeLine:int? subprogramFlags:subprogram?
        type:di_subroutine_type? retainedNodes:[node]? annotations:[node]?""",
    "di_subroutine_type": "callingConvention:convention? types:[node]?",
    "loop_annotation": """disableNonforced:number? vectorize:loop_vectorize?
        interleave:loop_interleave? unroll:loop_unroll? unrollAndJam:loop_unroll_and_jam?
        licm:loop_licm? distribute:loop_distribute? pipeline:loop_pipeline? peeled:loop_peeled?
        unswitch:loop_unswitch? mustProgress:number? isVectorized:number? startLoc:loc? endLoc:loc?
        parallelAccesses:[access_group]?""",
    "loop_distribute": f"disable:number? {_followups('Coincident Sequential Fallback')}",
    "loop_interleave": "count:number",
    "loop_licm": "disable:number? versioningDisable:number?",
    "loop_peeled": "count:number?",
    "loop_pipeline": "disable:number? initiationinterval:number?",
    "loop_unroll": f"""disable:number? count:number? runtimeDisable:number? full:number?
        {_followups("Unrolled Remainder")}""",
    "loop_unroll_and_jam": f"""disable:number? count:number?
        {_followups("Outer Inner RemainderOuter RemainderInner")}""",
    "loop_unswitch": "partialDisable:number?",
    "loop_vectorize": f"""disable:number? predicateEnable:number? scalableEnable:number?
        width:number? {_followups("Vectorized Epilogue")}""",
}
# And these in place.
_IN_PLACE = {
    "blockaddress": "function:symbol tag:blocktag",
    "blocktag": "id:int",
    "cgprofile_entry": "from:symbol? to:symbol? count:int",
    "dereferenceable": "bytes:int mayBeNull:bool?",
    "di_annotation": "name:str value:str",
    "di_generic_subrange": "count:any? lowerBound:any upperBound:any? stride:any",
    "di_subrange": "count:any? lowerBound:any? upperBound:any? stride:any?",
    "memory_effects": """other:access argMem:access inaccessibleMem:access errnoMem:access
        targetMem0:access targetMem1:access""",
    "profile_summary": """format:profile total_count:int max_count:int max_internal_count:int
        max_function_count:int num_counts:int num_functions:int is_partial_profile:maybe?
        partial_profile_ratio:float? detailed_summary:[profile_summary_detailed]""",
    "profile_summary_detailed": "cut_off:int min_count:int num_counts:int",
    "target": "triple:str chip:str features:target_features?",
    "vec_type_hint": "hint:type is_signed:bool?",
    "vscale_range": "minRange:number maxRange:number",
}


class _AliasScope(Aliased):
    def initialize(self) -> None:
        if not isinstance(self.parameters[0], (StringAttr, DistinctAttr)):
            raise Malformed("id of an alias scope must be a StringAttr or a DistrinctAttr")


class _Root(Aliased):
    def body(self, out: Renderer) -> str:
        return super().body(out).removeprefix("<>")


RECORDS = {
    f"llvm.{mnemonic}": partial(records.record, mnemonic, keys, _KINDS, *bases)
    for table, bases in (
        (_ALIASED, [Aliased]),
        (_IN_PLACE, []),
        ({"alias_scope": "id:any domain:alias_scope_domain description:str?"}, [_AliasScope]),
        ({"tbaa_root": "id:str?"}, [_Root]),
    )
    for mnemonic, keys in table.items()
}


class FramePointer(ChoiceAttribute, name="llvm.framePointerKind"):
    choices = ("none", "non-leaf", "all", "reserved", "non-leaf-no-reserve")
    noun = "LLVM FramePointerKind"


class UnwindTable(ChoiceAttribute, name="llvm.uwtableKind"):
    choices, noun = ("none", "sync", "async"), "LLVM Unwind Behavior"


class AddressSpace(DialectAttribute, name="llvm.address_space"):
    number: int


class WorkgroupAttribution(DialectAttribute, name="llvm.mlir.workgroup_attribution"):
    count: IntegerAttr
    element_type: Type


class TBAAMember(DialectAttribute, name="llvm.tbaa_member"):
    descriptor: Attribute
    offset: int


class DINullType(Aliased, name="llvm.di_null_type"):
    pass


class _Pair(Aliased):
    """Two strings, with `separator` between them."""

    first: str
    second: str
    separator = ""

    @classmethod
    def parse(cls, parser: AttributeParser) -> Self:
        parser.expect("<")
        first = parser.string()
        parser.expect(cls.separator.strip())
        second = parser.string()
        parser.expect(">")
        return cls(first, second)

    def body(self, out: Renderer) -> str:
        return f"<{quote(self.first)}{self.separator}{quote(self.second)}>"


class DIFile(_Pair, name="llvm.di_file"):
    separator = " in "


class MMRATag(_Pair, name="llvm.mmra_tag"):
    separator = ":"


class DependentLibraries(DialectAttribute, name="llvm.dependent_libraries"):
    names: tuple[str, ...]

    @classmethod
    def parse(cls, parser: AttributeParser) -> Self:
        return cls(tuple(parser.separated(parser.string, "<")))

    def body(self, out: Renderer) -> str:
        return f"<{', '.join(map(quote, self.names))}>"


class TargetFeatures(DialectAttribute, name="llvm.target_features"):
    features: tuple[str, ...]

    def initialize(self) -> None:
        for feature in self.features:
            if not feature:
                raise Malformed("target features can not be null or empty")
            if feature[0] not in "+-":
                raise Malformed("target features must start with '+' or '-'")
            if "," in feature:
                raise Malformed("target features can not contain ','")

    @classmethod
    def parse(cls, parser: AttributeParser) -> Self:
        parser.expect("<")
        features = parser.separated(parser.string, "[")
        parser.expect(">")
        return cls(tuple(features))

    def body(self, out: Renderer) -> str:
        return f"<[{', '.join(map(quote, self.features))}]>"


class ConstantRange(DialectAttribute, name="llvm.constant_range"):
    """`<i8, 1, 5>`: the numbers from the first up to the second, wrapping around."""

    type: IntegerType
    lower: int
    upper: int

    @classmethod
    def parse(cls, parser: AttributeParser) -> Self:
        written = super().parse(parser)
        width = written.type.width
        return cls(written.type, to_signed(written.lower, width), to_signed(written.upper, width))

    def body(self, out: Renderer) -> str:
        return f"<i{self.type.width}, {integer_text(self.lower)}, {integer_text(self.upper)}>"


class ComdatAttr(DialectAttribute, name="llvm.comdat"):
    kind: ComdatKind

    @classmethod
    def parse(cls, parser: AttributeParser) -> Self:
        return cls(parse_member(parser, ComdatKind))

    def body(self, out: Renderer) -> str:
        return f" {self.kind.name}"


class DSOLocalEquivalentAttr(DialectAttribute, name="llvm.dso_local_equivalent"):
    function: SymbolRefAttr

    @classmethod
    def parse(cls, parser: AttributeParser) -> Self:
        return cls(parser.parse_as(SymbolRefAttr))

    def body(self, out: Renderer) -> str:
        return f" {out.text(self.function)}"


_BEHAVIORS = ("error", "warning", "require", "override", "append", "append_unique", "max", "min")


class ModuleFlag(DialectAttribute, name="llvm.mlir.module_flag"):
    """`<behavior, "key", value>`"""

    behavior: str
    key: str
    value: Attribute

    def initialize(self) -> None:
        value = self.value
        if self.key == "CG Profile":
            entries: Any = value.elements if isinstance(value, ArrayAttr) else [None]
            if not all(is_a(entry, "cgprofile_entry") for entry in entries):
                raise Malformed("'CG Profile' key expects an array of '#llvm.cgprofile_entry'")
        elif self.key == "ProfileSummary":
            if not is_a(value, "profile_summary"):
                raise Malformed("'ProfileSummary' key expects a '#llvm.profile_summary' attribute")
        elif not isinstance(value, (IntegerAttr, StringAttr)):
            raise Malformed(
                "only integer and string values are currently supported for unknown key "
                f"'{quote(self.key)}'"
            )

    @classmethod
    def parse(cls, parser: AttributeParser) -> Self:
        parser.expect("<")
        behavior = parse_choice(parser, _BEHAVIORS, "LLVM Module Flag Behavior")
        parser.expect(",")
        key = parser.string()
        parser.expect(",")
        value = parser.attribute()
        parser.expect(">")
        return cls(behavior, key, value)

    def body(self, out: Renderer) -> str:
        return f"<{self.behavior}, {quote(self.key)}, {out.text(self.value)}>"
