// RUN: grep -v '^//' %s > %t
// RUN: passopt %s | diff %t -
// RUN: passopt %s --mlir-print-op-generic | passopt | diff %t -
// Written as it prints, so both the custom and the generic form must give it back.
module {
  func.func @never() {
    %0 = ub.poison : vector<2xi8>
    ub.unreachable
  }
}

