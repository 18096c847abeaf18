// An op's rule must not read the fields of an inner op that is still unchecked.
// RUN: passopt %s --verify-diagnostics

scf.forall (%i) in (2) {
  scf.forall.in_parallel {
    // expected-error @below {{'tensor.parallel_insert_slice' op}}
    "tensor.parallel_insert_slice"() <{operandSegmentSizes = array<i32: 1, 1, 0, 0, 0>, static_offsets = array<i64>, static_sizes = array<i64>, static_strides = array<i64>}> : () -> ()
  }
}
