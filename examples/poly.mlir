func.func private @printI64(i64)
func.func private @printNewline()

func.func private @show(%x: i64) {
  %y = poly.eval [0, 2, 0, 1] at %x
  call @printI64(%y) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @main() {
  %one = arith.constant 1 : i64
  %four = arith.constant 4 : i64
  scf.for %x = %one to %four step %one : i64 {
    func.call @show(%x) : (i64) -> ()
  }
  %ten = arith.constant 10 : i64
  call @show(%ten) : (i64) -> ()
  return
}
