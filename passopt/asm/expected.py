"""What a syntax error says was expected, in mlir-opt's words.

A key is a symbol of `grammars/ir.lark`, or a rule and a symbol in it. Any other token is quoted.
"""

from typing import Any

AN_OPERATION = "operation name in quotes"
_A_TYPE = "non-function type"
_A_LOCATION = "location instance"
_AN_EXPRESSION = "affine expression"
_AN_ELEMENT = "element literal of primitive type"
_A_SIZE = "a 64-bit signed integer or '?'"

EXPECTED: dict[Any, str] = {
    "operation_body": AN_OPERATION,
    ("region", "'}'"): AN_OPERATION,
    "region": "'{' to begin a region",
    "result": "valid ssa identifier",
    ("result", "INTEGER"): "integer number of results",
    ("operation", "'='"): "'=' after SSA name",
    "operands": "'(' to start operand list",
    ("operands", "')'"): "')' to end operand list",
    ("regions", "')'"): "')' to end region list",
    "operand": "SSA operand",
    "successor": "block name",
    ("properties", "'>'"): "'>' to close properties",
    ("generic_operation", "':'"): "':' followed by operation type",
    ("block_label", "':'"): "':' after block name",
    "block_argument": "SSA operand",
    ("block_label", "list{block_argument}"): "SSA operand",
    ("block_argument", "':'"): "':' and type for SSA operand",
    ("define_alias", "'='"): "'=' in attribute alias definition",
    # Types
    "type": _A_TYPE,
    "result_types": _A_TYPE,
    ("type_list", "list{type}"): _A_TYPE,
    ("function_type", "'->'"): "'->' in function type",
    ("memref_type", "'>'"): "',' or '>' in memref type",
    **{(f"{kind}_type", "'<'"): f"'<' in {kind} type" for kind in ("memref", "tensor", "vector")},
    **{(f"{kind}_type", "'>'"): f"'>' in {kind} type" for kind in ("complex", "tensor", "vector")},
    ("dialect_type", "'>'"): "'>': unbalanced '<' character in pretty dialect name",
    ("dialect_attribute_text", "'>'"): "'>': unbalanced '<' character in pretty dialect name",
    # Attributes
    "attribute": "attribute value",
    ("array_attribute", "list{attribute}"): "attribute value",
    "dictionary": "'{' in attribute dictionary",
    "dictionary_entry": "attribute name",
    ("dictionary", "list{dictionary_entry}"): "attribute name",
    ("dictionary", "'}'"): "'}' in attribute dictionary",
    "symbol_name": "valid '@'-identifier for symbol name",
    "tensor_literal": _AN_ELEMENT,
    ("nested_literal", "list{tensor_literal}"): _AN_ELEMENT,
    ("dense_elements", "'<'"): "'<' after 'dense'",
    ("strided_layout", "'<'"): "'<' after 'strided'",
    "scalar": "integer or floating point literal",
    ("negative", "FLOAT"): "constant integer or floating point value",
    "size": _A_SIZE,
    ("strided_layout", "list{size}"): _A_SIZE,
    # Affine maps and sets
    "affine_map": "'(' in dimensional identifier list",
    "affine_set": "'(' in dimensional identifier list",
    ("affine_map", "'('"): "'(' in affine map range",
    "affine_sum": _AN_EXPRESSION,
    "affine_product": _AN_EXPRESSION,
    "affine_atom": _AN_EXPRESSION,
    ("affine_constraint", "COMPARISON"): "'== affine-expr' or '>= affine-expr'",
    "BARE_ID": "bare identifier",
    # Locations
    "location": _A_LOCATION,
    "literal_location": _A_LOCATION,
    "ATTRIBUTE_ALIAS": _A_LOCATION,
}
