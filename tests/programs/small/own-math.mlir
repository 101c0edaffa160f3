// A function may have the name of the C function that its own body needs.
func.func @tanh(%x: f64) -> f64 {
  %y = math.tanh %x : f64
  %twice = arith.addf %y, %y : f64
  return %twice : f64
}

func.func @erff(%v: vector<2xf32>) -> vector<2xf32> {
  %w = math.erf %v : vector<2xf32>
  return %w : vector<2xf32>
}

func.func @main() {
  %half = arith.constant 0.5 : f64
  %y = call @tanh(%half) : (f64) -> f64
  vector.print %y : f64
  %v = arith.constant dense<[0.0, 1.0]> : vector<2xf32>
  %w = call @erff(%v) : (vector<2xf32>) -> vector<2xf32>
  vector.print %w : vector<2xf32>
  return
}

// Output:
// 0.924234
// ( 0, 0.842701 )
