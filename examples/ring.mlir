!elem = !ring.elem<17>

func.func private @square_of_negation(%x: !elem) -> !elem {
  %n = ring.neg %x : !elem
  %y = ring.mul %n, %n : !elem
  return %y : !elem
}

// -(3 * 3)^4 is 1, modulo 17.
func.func @main() -> i64 {
  %three = ring.constant <3> : !elem
  %nine = ring.mul %three, %three : !elem
  %power = ring.repeat 2 from %nine : !elem {
  ^bb0(%x: !elem):
    %y = func.call @square_of_negation(%x) : (!elem) -> !elem
    ring.yield %y : !elem
  }
  %negated = ring.neg %power : !elem
  %result = ring.to_int %negated : !elem
  return %result : i64
}
