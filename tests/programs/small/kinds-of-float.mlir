// MLIR 22 cannot judge these: it has no lowering of the first two, and that of the third always
// gives the upper bound.
func.func @main() {
  %odd = arith.constant dense<[1.0, 0.0, 1.0e-40, 0xFF800000, 0x7FC00000]> : vector<5xf32>
  %infinite = math.isinf %odd : vector<5xf32>
  %normal = math.isnormal %odd : vector<5xf32>
  vector.print %infinite : vector<5xi1>
  vector.print %normal : vector<5xi1>
  %low = arith.constant dense<0.5> : vector<5xf32>
  %high = arith.constant dense<0.75> : vector<5xf32>
  %clamped = math.clampf %odd to [%low, %high] : vector<5xf32>
  vector.print %clamped : vector<5xf32>
  return
}

// Output:
// ( 0, 0, 0, 1, 0 )
// ( 1, 0, 0, 0, 0 )
// ( 0.75, 0.5, 0.5, 0.5, nan )
