// RUN: toyc %s --linalg-vectorize --cpu=x86-64-v3 | FileCheck %s

#all = affine_map<(i) -> (i)>
#one = affine_map<(i) -> ()>

// CHECK-LABEL: @free(
// CHECK: scf.for {{.*}} -> (vector<16xf64>)
// CHECK: vector.maskedload
// CHECK: vector.shuffle
func.func @free(%a: memref<100xf64>, %sum: memref<f64>) {
  linalg.generic {indexing_maps = [#all, #one], iterator_types = ["reduction"]}
      ins(%a : memref<100xf64>) outs(%sum : memref<f64>) attrs = {toy.kernel} {
  ^bb0(%x: f64, %total: f64):
    %next = arith.addf %total, %x fastmath<reassoc> : f64
    linalg.yield %next : f64
  }
  return
}

// CHECK-LABEL: @in_order(
// CHECK-NEXT: linalg.generic
func.func @in_order(%a: memref<100xf64>, %sum: memref<f64>) {
  linalg.generic {indexing_maps = [#all, #one], iterator_types = ["reduction"]}
      ins(%a : memref<100xf64>) outs(%sum : memref<f64>) attrs = {toy.kernel} {
  ^bb0(%x: f64, %total: f64):
    %next = arith.addf %total, %x : f64
    linalg.yield %next : f64
  }
  return
}

// Four short rows have their lanes joined at once, and the two that are left one by one.
// CHECK-LABEL: @short_rows(
// CHECK: scf.for {{.*}} to %c8 step %c4
// CHECK-COUNT-4: vector.maskedload
// CHECK: vector.store {{.*}} vector<4xf64>
// CHECK: scf.for {{.*}} = %c8 to %c10 step %c1
// CHECK: memref.store
func.func @short_rows(%a: memref<10x5xf64>, %sums: memref<10xf64>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
                  iterator_types = ["parallel", "reduction"]}
      ins(%a : memref<10x5xf64>) outs(%sums : memref<10xf64>) attrs = {toy.kernel} {
  ^bb0(%x: f64, %total: f64):
    %next = arith.addf %total, %x fastmath<reassoc> : f64
    linalg.yield %next : f64
  }
  return
}
