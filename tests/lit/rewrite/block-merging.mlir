// RUN: passopt %s --allow-unregistered-dialect --canonicalize=region-simplify=aggressive | FileCheck %s

func.func @blocks_that_differ_in_a_value(%x: i8, %y: i8) -> i8 {
  %c = "t.choose"() : () -> i8
  cf.switch %c : i8, [default: ^first, 1: ^second, 2: ^other]
^first:
  %a = "t.use"(%x, %x) : (i8, i8) -> i8
  return %a : i8
^second:
  %b = "t.use"(%y, %y) : (i8, i8) -> i8
  return %b : i8
^other:
  return %x : i8
}

func.func @an_argument_that_is_always_one_value(%c: i1, %x: i8) -> i8 {
  cf.br ^loop(%x : i8)
^loop(%same: i8):
  "t.use"(%same) : (i8) -> ()
  cf.cond_br %c, ^loop(%x : i8), ^done
^done:
  return %same : i8
}

func.func @unknown_branches_cannot_pass_more(%x: i8, %y: i8) -> i8 {
  "t.branch"()[^first, ^second] : () -> ()
^first:
  return %x : i8
^second:
  return %y : i8
}
