"""Inputs that a fuzzer found, and that a lit file cannot hold."""

from passopt import api


def test_a_nul_byte_in_an_unknown_attribute_prints_as_its_escape():
    text = '"a.b"() {x = #s.t<"a\0\0b">, y = affine_map<() -> (0)>} : () -> ()'
    assert r'#s.t<"a\00\00b">, y = #map' in str(api.parse(text, allow_unregistered=True))


def test_an_anchor_of_control_characters_is_kept():
    assert "\x1c()" in str(api.PassManager().add_pipeline("\x1c()"))
