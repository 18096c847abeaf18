// RUN: passopt %s --inline --split-input-file | FileCheck %s

// CHECK:       module {
// CHECK-LABEL:   llvm.func @use(!llvm.ptr)
llvm.func @use(!llvm.ptr)

// CHECK-NOT:     @with_slots(
llvm.func @with_slots(%c: i1, %n: i32) -> i32 attributes {sym_visibility = "private"} {
  %one = llvm.mlir.constant(1 : i32) : i32
  %fixed = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %more = llvm.alloca %one x i8 : (i32) -> !llvm.ptr
  %sized = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.call @use(%fixed) : (!llvm.ptr) -> ()
  llvm.call @use(%more) : (!llvm.ptr) -> ()
  llvm.cond_br %c, ^early, ^late
^early:
  llvm.return %one : i32
^late:
  llvm.call @use(%sized) : (!llvm.ptr) -> ()
  llvm.return %n : i32
}

// CHECK-LABEL:   llvm.func @slots_go_to_the_entry(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i1, %[[ARG1:[^ ]+]]: i32) -> i32 {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(1 : i32) : i32
// CHECK-NEXT:      %[[V1:.*]] = llvm.alloca %[[V0]] x i32 : (i32) -> !llvm.ptr
// CHECK-NEXT:      %[[V2:.*]] = llvm.alloca %[[V0]] x i8 : (i32) -> !llvm.ptr
// CHECK-NEXT:      llvm.br ^[[BB1:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB1]]:
// CHECK-NEXT:      %[[V3:.*]] = llvm.intr.stacksave : !llvm.ptr
// CHECK-NEXT:      llvm.intr.lifetime.start %[[V1]] : !llvm.ptr
// CHECK-NEXT:      llvm.intr.lifetime.start %[[V2]] : !llvm.ptr
// CHECK-NEXT:      %[[V4:.*]] = llvm.alloca %[[ARG1]] x i32 : (i32) -> !llvm.ptr
// CHECK-NEXT:      llvm.call @use(%[[V1]]) : (!llvm.ptr) -> ()
// CHECK-NEXT:      llvm.call @use(%[[V2]]) : (!llvm.ptr) -> ()
// CHECK-NEXT:      llvm.cond_br %[[ARG0]], ^[[BB2:[^ ]+]], ^[[BB3:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB2]]:
// CHECK-NEXT:      llvm.intr.stackrestore %[[V3]] : !llvm.ptr
// CHECK-NEXT:      llvm.intr.lifetime.end %[[V1]] : !llvm.ptr
// CHECK-NEXT:      llvm.intr.lifetime.end %[[V2]] : !llvm.ptr
// CHECK-NEXT:      llvm.br ^[[BB4:[^ ]+]](%[[V0]] : i32)
// CHECK-NEXT:    ^[[BB3]]:
// CHECK-NEXT:      llvm.call @use(%[[V4]]) : (!llvm.ptr) -> ()
// CHECK-NEXT:      llvm.intr.stackrestore %[[V3]] : !llvm.ptr
// CHECK-NEXT:      llvm.intr.lifetime.end %[[V1]] : !llvm.ptr
// CHECK-NEXT:      llvm.intr.lifetime.end %[[V2]] : !llvm.ptr
// CHECK-NEXT:      llvm.br ^[[BB4]](%[[ARG1]] : i32)
// CHECK-NEXT:    ^[[BB4]](%[[V5:[^ ]+]]: i32):
// CHECK-NEXT:      llvm.cond_br %[[ARG0]], ^[[BB1]], ^[[BB5:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB5]]:
// CHECK-NEXT:      llvm.return %[[V5]] : i32
// CHECK-NEXT:    }
// CHECK-NEXT:  }
llvm.func @slots_go_to_the_entry(%c: i1, %n: i32) -> i32 {
  llvm.br ^loop
^loop:
  %0 = llvm.call @with_slots(%c, %n) : (i1, i32) -> i32
  llvm.cond_br %c, ^loop, ^done
^done:
  llvm.return %0 : i32
}

// -----

// CHECK:       module {
// CHECK-LABEL:   llvm.func @use(!llvm.ptr)
llvm.func @use(!llvm.ptr)

// CHECK-NOT:     @by_value(
llvm.func @by_value(%p: !llvm.ptr {llvm.byval = f64, llvm.align = 16}) attributes {sym_visibility = "private"} {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i8 : (i32) -> !llvm.ptr
  llvm.call @use(%p) : (!llvm.ptr) -> ()
  llvm.call @use(%slot) : (!llvm.ptr) -> ()
  llvm.return
}

// CHECK-LABEL:   llvm.func @argument_is_copied(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: !llvm.ptr) {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(8 : i64) : i64
// CHECK-NEXT:      %[[V1:.*]] = llvm.mlir.constant(1 : i64) : i64
// CHECK-NEXT:      %[[V2:.*]] = llvm.mlir.constant(1 : i32) : i32
// CHECK-NEXT:      %[[V3:.*]] = llvm.alloca %[[V2]] x i8 : (i32) -> !llvm.ptr
// CHECK-NEXT:      %[[V4:.*]] = llvm.alloca %[[V1]] x f64 {alignment = 16 : i64} : (i64) -> !llvm.ptr
// CHECK-NEXT:      "llvm.intr.memcpy"(%[[V4]], %[[ARG0]], %[[V0]]) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
// CHECK-NEXT:      llvm.intr.lifetime.start %[[V3]] : !llvm.ptr
// CHECK-NEXT:      llvm.call @use(%[[V4]]) : (!llvm.ptr) -> ()
// CHECK-NEXT:      llvm.call @use(%[[V3]]) : (!llvm.ptr) -> ()
// CHECK-NEXT:      llvm.intr.lifetime.end %[[V3]] : !llvm.ptr
// CHECK-NEXT:      llvm.return
// CHECK-NEXT:    }
// CHECK-NEXT:  }
llvm.func @argument_is_copied(%p: !llvm.ptr) {
  llvm.call @by_value(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// -----

// CHECK:       #[[$ALIAS_SCOPE_DOMAIN:.*]] = #llvm.alias_scope_domain<id = distinct[0]<>>
// CHECK-NEXT:  #[[$ALIAS_SCOPE_DOMAIN1:.*]] = #llvm.alias_scope_domain<id = distinct[1]<>>
// CHECK-NEXT:  #[[$ALIAS_SCOPE_DOMAIN2:.*]] = #llvm.alias_scope_domain<id = distinct[2]<>>
// CHECK-NEXT:  #[[$ALIAS_SCOPE:.*]] = #llvm.alias_scope<id = distinct[3]<>, domain = #[[$ALIAS_SCOPE_DOMAIN]]>
// CHECK-NEXT:  #[[$ALIAS_SCOPE1:.*]] = #llvm.alias_scope<id = distinct[4]<>, domain = #[[$ALIAS_SCOPE_DOMAIN1]]>
// CHECK-NEXT:  #[[$ALIAS_SCOPE2:.*]] = #llvm.alias_scope<id = distinct[5]<>, domain = #[[$ALIAS_SCOPE_DOMAIN2]]>
// CHECK-NEXT:  module {
#domain = #llvm.alias_scope_domain<id = distinct[0]<>>
#scope = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>

// CHECK-NOT:     @copy(
llvm.func @copy(%from: !llvm.ptr, %to: !llvm.ptr) attributes {sym_visibility = "private"} {
  %0 = llvm.load %from {alias_scopes = [#scope]} : !llvm.ptr -> i32
  llvm.store %0, %to {noalias_scopes = [#scope]} : i32, !llvm.ptr
  llvm.return
}

// CHECK-LABEL:   llvm.func @each_call_gets_its_own_scopes(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: !llvm.ptr, %[[ARG1:[^ ]+]]: !llvm.ptr) {
// CHECK-NEXT:      %[[V0:.*]] = llvm.load %[[ARG0]] {alias_scopes = [#[[$ALIAS_SCOPE]]]} : !llvm.ptr -> i32
// CHECK-NEXT:      llvm.store %[[V0]], %[[ARG1]] {noalias_scopes = [#[[$ALIAS_SCOPE]]]} : i32, !llvm.ptr
// CHECK-NEXT:      %[[V1:.*]] = llvm.load %[[ARG1]] {alias_scopes = [#[[$ALIAS_SCOPE1]], #[[$ALIAS_SCOPE2]]]} : !llvm.ptr -> i32
// CHECK-NEXT:      llvm.store %[[V1]], %[[ARG0]] {alias_scopes = [#[[$ALIAS_SCOPE2]]], noalias_scopes = [#[[$ALIAS_SCOPE1]]]} : i32, !llvm.ptr
// CHECK-NEXT:      llvm.return
// CHECK-NEXT:    }
// CHECK-NEXT:  }
llvm.func @each_call_gets_its_own_scopes(%a: !llvm.ptr, %b: !llvm.ptr) {
  llvm.call @copy(%a, %b) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.call @copy(%b, %a) {alias_scopes = [#scope]} : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

// -----

// CHECK:       module {
// CHECK-LABEL:   llvm.func @marked() attributes {no_inline} {
// CHECK-NEXT:      llvm.return
// CHECK-NEXT:    }
llvm.func @marked() attributes {no_inline} { llvm.return }
// CHECK-LABEL:   llvm.func @variadic(...) {
// CHECK-NEXT:      llvm.return
// CHECK-NEXT:    }
llvm.func @variadic(...) { llvm.return }
// CHECK-LABEL:   llvm.func @twice() attributes {passthrough = ["returns_twice"]} {
// CHECK-NEXT:      llvm.return
// CHECK-NEXT:    }
llvm.func @twice() attributes {passthrough = ["returns_twice"]} { llvm.return }
// CHECK-LABEL:   llvm.func @tagged() {
// CHECK-NEXT:      llvm.blocktag <id = 0>
// CHECK-NEXT:      llvm.return
// CHECK-NEXT:    }
llvm.func @tagged() {
  llvm.blocktag <id = 0>
  llvm.return
}
// The linker may pick another body. mlir-opt inlines this one.
// CHECK-LABEL:   llvm.func weak @replaceable() {
// CHECK-NEXT:      llvm.return
// CHECK-NEXT:    }
llvm.func weak @replaceable() { llvm.return }
// CHECK-LABEL:   llvm.func @stops() {
// CHECK-NEXT:      llvm.unreachable
// CHECK-NEXT:    }
llvm.func @stops() { llvm.unreachable }

// CHECK-LABEL:   llvm.func @only_the_last_is_inlined() {
// CHECK-NEXT:      llvm.call @marked() : () -> ()
// CHECK-NEXT:      llvm.call @variadic() vararg(!llvm.func<void (...)>) : () -> ()
// CHECK-NEXT:      llvm.call @twice() : () -> ()
// CHECK-NEXT:      llvm.call @tagged() : () -> ()
// CHECK-NEXT:      llvm.call @replaceable() : () -> ()
// CHECK-NEXT:      llvm.unreachable
// CHECK-NEXT:    }
// CHECK-NEXT:  }
llvm.func @only_the_last_is_inlined() {
  llvm.call @marked() : () -> ()
  llvm.call @variadic() vararg(!llvm.func<void (...)>) : () -> ()
  llvm.call @twice() : () -> ()
  llvm.call @tagged() : () -> ()
  llvm.call @replaceable() : () -> ()
  llvm.call @stops() : () -> ()
  llvm.return
}

// -----

// CHECK:       #[[$ALIAS_SCOPE_DOMAIN:.*]] = #llvm.alias_scope_domain<id = distinct[0]<>, description = "restricted">
// CHECK-NEXT:  #[[$ALIAS_SCOPE:.*]] = #llvm.alias_scope<id = distinct[1]<>, domain = #[[$ALIAS_SCOPE_DOMAIN]]>
// CHECK-NEXT:  #[[$ALIAS_SCOPE1:.*]] = #llvm.alias_scope<id = distinct[2]<>, domain = #[[$ALIAS_SCOPE_DOMAIN]]>
// CHECK-NEXT:  module {
// CHECK-LABEL:   llvm.func @opaque()
llvm.func @opaque()

// CHECK-NOT:     @restricted(
llvm.func @restricted(%a: !llvm.ptr {llvm.noalias}, %b: !llvm.ptr {llvm.noalias}, %c: !llvm.ptr, %first: i1)
    attributes {sym_visibility = "private"} {
  %next = llvm.getelementptr %a[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %0 = llvm.load %next : !llvm.ptr -> i32
  llvm.store %0, %b : i32, !llvm.ptr
  llvm.store %0, %c : i32, !llvm.ptr
  %unknown = llvm.load %c : !llvm.ptr -> !llvm.ptr
  llvm.store %0, %unknown : i32, !llvm.ptr
  llvm.call @opaque() : () -> ()
  llvm.return
}

// CHECK-LABEL:   llvm.func @noalias_becomes_scopes(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: !llvm.ptr, %[[ARG1:[^ ]+]]: !llvm.ptr, %[[ARG2:[^ ]+]]: !llvm.ptr, %[[ARG3:[^ ]+]]: i1) {
// CHECK-NEXT:      llvm.intr.experimental.noalias.scope.decl #[[$ALIAS_SCOPE]]{{$}}
// CHECK-NEXT:      llvm.intr.experimental.noalias.scope.decl #[[$ALIAS_SCOPE1]]{{$}}
// CHECK-NEXT:      %[[V0:.*]] = llvm.getelementptr %[[ARG0]][1] : (!llvm.ptr) -> !llvm.ptr, i32
// CHECK-NEXT:      %[[V1:.*]] = llvm.load %[[V0]] {alias_scopes = [#[[$ALIAS_SCOPE]]], noalias_scopes = [#[[$ALIAS_SCOPE1]]]} : !llvm.ptr -> i32
// CHECK-NEXT:      llvm.store %[[V1]], %[[ARG1]] {alias_scopes = [#[[$ALIAS_SCOPE1]]], noalias_scopes = [#[[$ALIAS_SCOPE]]]} : i32, !llvm.ptr
// CHECK-NEXT:      llvm.store %[[V1]], %[[ARG2]] {noalias_scopes = [#[[$ALIAS_SCOPE]], #[[$ALIAS_SCOPE1]]]} : i32, !llvm.ptr
// CHECK-NEXT:      %[[V2:.*]] = llvm.load %[[ARG2]] {noalias_scopes = [#[[$ALIAS_SCOPE]], #[[$ALIAS_SCOPE1]]]} : !llvm.ptr -> !llvm.ptr
// CHECK-NEXT:      llvm.store %[[V1]], %[[V2]] : i32, !llvm.ptr
// CHECK-NEXT:      llvm.call @opaque() {noalias_scopes = [#[[$ALIAS_SCOPE]], #[[$ALIAS_SCOPE1]]]} : () -> ()
// CHECK-NEXT:      llvm.return
// CHECK-NEXT:    }
// CHECK-NEXT:  }
llvm.func @noalias_becomes_scopes(%p: !llvm.ptr, %q: !llvm.ptr, %r: !llvm.ptr, %first: i1) {
  llvm.call @restricted(%p, %q, %r, %first) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i1) -> ()
  llvm.return
}

// -----

// CHECK:       module {
// CHECK-LABEL:   llvm.func @read(!llvm.ptr)
llvm.func @read(!llvm.ptr)

// CHECK-NOT:     @forwards(
llvm.func @forwards(%p: !llvm.ptr) attributes {sym_visibility = "private"} {
  llvm.call tail @read(%p) : (!llvm.ptr) -> ()
  llvm.br ^late
^late:
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i8 : (i32) -> !llvm.ptr
  llvm.call @read(%slot) : (!llvm.ptr) -> ()
  llvm.return
}

// The call may now reach this frame, so it is no tail call. mlir-opt keeps the mark.
// CHECK-LABEL:   llvm.func @tail_is_dropped(
// CHECK-SAME:        %[[ARG0:[^ ]+]]: i32) {
// CHECK-NEXT:      %[[V0:.*]] = llvm.mlir.constant(1 : i32) : i32
// CHECK-NEXT:      %[[V1:.*]] = llvm.alloca %[[ARG0]] x i8 : (i32) -> !llvm.ptr
// CHECK-NEXT:      llvm.call @read(%[[V1]]) : (!llvm.ptr) -> ()
// CHECK-NEXT:      llvm.br ^[[BB1:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB1]]:
// CHECK-NEXT:      %[[V2:.*]] = llvm.alloca %[[V0]] x i8 : (i32) -> !llvm.ptr
// CHECK-NEXT:      llvm.call @read(%[[V2]]) : (!llvm.ptr) -> ()
// CHECK-NEXT:      llvm.br ^[[BB2:[^ ]+]]{{$}}
// CHECK-NEXT:    ^[[BB2]]:
// CHECK-NEXT:      llvm.return
// CHECK-NEXT:    }
// CHECK-NEXT:  }
llvm.func @tail_is_dropped(%n: i32) {
  %slot = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  llvm.call @forwards(%slot) : (!llvm.ptr) -> ()
  llvm.return
}
