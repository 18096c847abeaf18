"""MLIR's string literals. They hold bytes; those that are not UTF-8 live as surrogate escapes."""

from typing import Final

from passopt.support.limits import Malformed

_NAMED_ESCAPES: Final = {"n": b"\n", "t": b"\t", '"': b'"', "\\": b"\\"}
_HEX_DIGITS: Final = "0123456789abcdefABCDEF"


def to_bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def quote(value: str) -> str:
    if value.isascii() and value.isprintable() and '"' not in value and "\\" not in value:
        return f'"{value}"'
    return '"' + "".join([_escape(byte) for byte in to_bytes(value)]) + '"'


def _escape(byte: int) -> str:
    if byte == ord("\\"):
        return "\\\\"
    return chr(byte) if 32 <= byte < 127 and byte != ord('"') else f"\\{byte:02X}"


def unquote(literal: str) -> str:
    """The value of a literal that still has its quotes."""
    body = literal[1:-1]
    if "\\" not in body:
        return body
    pieces: list[bytes] = []
    start = 0
    while (slash := body.find("\\", start)) >= 0:
        pieces.append(to_bytes(body[start:slash]))
        code = body[slash + 1 : slash + 3]
        if code[0] in _NAMED_ESCAPES:
            pieces.append(_NAMED_ESCAPES[code[0]])
            start = slash + 2
        elif len(code) == 2 and not code.strip(_HEX_DIGITS):
            pieces.append(bytes.fromhex(code))
            start = slash + 3
        else:
            raise Malformed("unknown escape in string literal")
    pieces.append(to_bytes(body[start:]))
    return b"".join(pieces).decode("utf-8", "surrogateescape")


def hex_bytes(value: str) -> bytes | None:
    """The bytes that a string such as `0x00FF` spells, if it has that form."""
    try:
        data = bytes.fromhex(value[2:])
    except ValueError:
        return None
    return data if value.startswith("0x") and len(value) == 2 * len(data) + 2 else None


def hex_literal(data: bytes) -> str:
    return f'"0x{data.hex().upper()}"'


def is_word_character(code: int) -> bool:
    return (
        ord("a") <= code <= ord("z")
        or ord("0") <= code <= ord("9")
        or ord("A") <= code <= ord("Z")
        or code == ord("_")
        or code == ord(".")
        or code == ord("$")
    )


def keyword_or_quoted(name: str) -> str:
    """A name as it stands in a dictionary key or after `@`."""
    for index in range(len(name)):
        if not is_word_character(ord(name[index])):
            return quote(name)
    return name if name and name[0] not in "0123456789.$" else quote(name)
