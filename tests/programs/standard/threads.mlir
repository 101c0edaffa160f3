// Enough work for -opt to use threads: a parallel loop with a buffer of its own, and a product.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %n = arith.constant 203 : index
  %zero = arith.constant 0.0 : f64
  %a = memref.alloc() : memref<203x203xf64>
  %c = memref.alloc() : memref<203x203xf64>
  linalg.fill ins(%zero : f64) outs(%a : memref<203x203xf64>)
  scf.parallel (%i) = (%c1) to (%n) step (%c3) {
    %row = memref.alloc() : memref<203xf64>
    scf.for %j = %c0 to %n step %c1 {
      %product = arith.muli %i, %j : index
      %rest = arith.remui %product, %c7 : index
      %integer = arith.index_cast %rest : index to i32
      %x = arith.sitofp %integer : i32 to f64
      memref.store %x, %row[%j] : memref<203xf64>
    }
    scf.for %j = %c0 to %n step %c1 {
      %x = memref.load %row[%j] : memref<203xf64>
      memref.store %x, %a[%i, %j] : memref<203x203xf64>
    }
    memref.dealloc %row : memref<203xf64>
  }
  memref.copy %a, %c : memref<203x203xf64> to memref<203x203xf64>
  scf.for %again = %c0 to %c3 step %c1 {
    linalg.matmul ins(%a, %a : memref<203x203xf64>, memref<203x203xf64>)
                  outs(%c : memref<203x203xf64>)
  }
  %sum = affine.for %i = 0 to 203 iter_args(%outer = %zero) -> f64 {
    %rows = affine.for %j = 0 to 203 iter_args(%inner = %outer) -> f64 {
      %x = affine.load %c[%i, %j] : memref<203x203xf64>
      %next = arith.addf %inner, %x : f64
      affine.yield %next : f64
    }
    affine.yield %rows : f64
  }
  %whole = arith.fptosi %sum : f64 to i64
  vector.print %whole : i64
  memref.dealloc %a : memref<203x203xf64>
  memref.dealloc %c : memref<203x203xf64>
  return
}

// Output:
// 21546420
