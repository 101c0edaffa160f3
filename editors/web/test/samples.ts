// Texts that the tests and the pictures share.

export const MISMATCH = `def main() {
  var a = [[1, 2, 3], [4, 5, 6]];
  print(matmul(a, a));
}
`;

export const ENDLESS = `func.func @main() {
  cf.br ^again
^again:
  cf.br ^again
}
`;

export const OUT_OF_BOUNDS = `func.func @main() -> f32 {
  %buffer = memref.alloca() : memref<4xf32>
  %four = arith.constant 4 : index
  %x = memref.load %buffer[%four] : memref<4xf32>
  return %x : f32
}
`;

export const LOG = `// -----// IR Dump After CSE (cse) //----- //
func.func @twice(%arg0: i32) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %0 = arith.addi %arg0, %c0_i32 : i32
  %1 = arith.addi %0, %0 : i32
  return %1 : i32
}

// -----// IR Dump After Canonicalizer (canonicalize) //----- //
func.func @twice(%arg0: i32) -> i32 {
  %0 = arith.addi %arg0, %arg0 : i32
  return %0 : i32
}
`;
