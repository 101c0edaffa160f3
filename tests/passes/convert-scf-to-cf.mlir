// RUN: not toyc %s --split-input-file --convert-scf-to-cf 2>/dev/null | FileCheck %s
// RUN: not toyc %s --split-input-file --convert-loop-to-std 2>&1 >/dev/null | FileCheck %s --check-prefix=ERROR

// CHECK: cf.br ^[[TEST:.*]](%arg0, %arg2 : index, f32)
// CHECK-NEXT: ^[[TEST]](%[[I:.*]]: index, %[[SUM:.*]]: f32):
// CHECK-NEXT: %[[GOES_ON:.*]] = arith.cmpi slt, %[[I]], %arg1
// CHECK-NEXT: cf.cond_br %[[GOES_ON]], ^{{.*}}, ^{{.*}}(%[[SUM]] : f32)
// CHECK: cf.br ^[[TEST]](
func.func @loop(%from: index, %to: index, %x: f32) -> f32 {
  %r = scf.for %i = %from to %to step %from iter_args(%sum = %x) -> f32 {
    %next = arith.addf %sum, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// -----

func.func @inside_affine(%flag: i1) {
  affine.for %i = 0 to 4 {
    // ERROR: :[[@LINE+1]]:5: error: {{.*}} stands in 'affine.for', which cannot hold branches
    scf.if %flag {
      vector.print %i : index
    }
  }
  return
}
