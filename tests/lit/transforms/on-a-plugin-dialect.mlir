// Each standard pass works on ops that it has never heard of.
// RUN: passopt %s --load-dialect-plugin=%plugins/mini.py --split-input-file --optimize --control-flow-sink | FileCheck %s

// CHECK:       module {
// CHECK-NOT:     @plus_one(
mini.func private @plus_one(%x: i64) -> i64 {
  %one = mini.number 1
  %y = mini.add %one, %x
  mini.return %y : i64
}
// CHECK-LABEL:   mini.func @inline_sroa_mem2reg_and_canonicalize(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i64) -> i64 {
// CHECK-NEXT:      %[[V0:.*]] = mini.number 2{{$}}
// CHECK-NEXT:      %[[V1:.*]] = mini.add %[[ARG0]], %[[V0]]{{$}}
// CHECK-NEXT:      mini.return %[[V1]] : i64
// CHECK-NEXT:    }
// CHECK-NEXT:  }
mini.func @inline_sroa_mem2reg_and_canonicalize(%x: i64) -> i64 {
  %v = mini.var : !mini.cells<2>
  %a = mini.call @plus_one(%x) : (i64) -> i64
  mini.set %v[1] = %a : !mini.cells<2>
  %b = mini.get %v[1] : !mini.cells<2>
  %zero = mini.get %v[0] : !mini.cells<2>
  %c = mini.call @plus_one(%b) : (i64) -> i64
  %d = mini.add %c, %zero
  mini.return %d : i64
}

// -----

// CHECK:       module {
// CHECK-LABEL:   mini.func @licm_cse_and_sink(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i64, %[[ARG1:[^ ]+]]: i64) {
// CHECK-NEXT:      %[[V0:.*]] = mini.add %[[ARG0]], %[[ARG1]]{{$}}
// CHECK-NEXT:      mini.repeat %[[ARG0]] {
// CHECK-NEXT:        mini.print %[[V0]]{{$}}
// CHECK-NEXT:        mini.print %[[V0]]{{$}}
// CHECK-NEXT:      }
// CHECK-NEXT:      mini.when %[[ARG0]] {
// CHECK-NEXT:        %[[V1:.*]] = mini.add %[[ARG1]], %[[ARG1]]{{$}}
// CHECK-NEXT:        mini.print %[[V1]]{{$}}
// CHECK-NEXT:      }
// CHECK-NEXT:      mini.return
// CHECK-NEXT:    }
// CHECK-NEXT:  }
mini.func @licm_cse_and_sink(%x: i64, %y: i64) {
  %late = mini.add %y, %y
  mini.repeat %x {
    %a = mini.add %x, %y
    %b = mini.add %y, %x
    mini.print %a
    mini.print %b
  }
  mini.when %x {
    mini.print %late
  }
  mini.return
}

// -----

// CHECK:       module {
// CHECK-LABEL:   mini.func private @not_inlined(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i64) attributes {no_inline} {
// CHECK-NEXT:      %[[V0:.*]] = mini.number 4{{$}}
// CHECK-NEXT:      mini.print %[[V0]]{{$}}
// CHECK-NEXT:      mini.return
// CHECK-NEXT:    }
mini.func private @not_inlined(%x: i64) attributes {no_inline} {
  %y = mini.add %x, %x
  mini.print %y
  mini.return
}
// CHECK-LABEL:   mini.func @sccp(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i64) {
// CHECK-NEXT:      %[[V0:.*]] = mini.number 2{{$}}
// CHECK-NEXT:      %[[V1:.*]] = mini.number 0{{$}}
// CHECK-NEXT:      mini.call @not_inlined(%[[V0]]) : (i64) -> ()
// CHECK-NEXT:      mini.when %[[V1]] {
// CHECK-NEXT:        mini.call @not_inlined(%[[ARG0]]) : (i64) -> ()
// CHECK-NEXT:      }
// CHECK-NEXT:      mini.return
// CHECK-NEXT:    }
// CHECK-NEXT:  }
mini.func @sccp(%unknown: i64) {
  %zero = mini.number 0
  %two = mini.number 2
  mini.call @not_inlined(%two) : (i64) -> ()
  mini.when %zero {
    mini.call @not_inlined(%unknown) : (i64) -> ()
  }
  mini.return
}
