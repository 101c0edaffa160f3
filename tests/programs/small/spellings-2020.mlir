// A matrix product as blog posts of 2020 wrote it.
func @main() {
  %c0 = constant 0 : index
  %c1 = constant 1 : index
  %one = constant 1.0 : f32
  %two = addf %one, %one : f32
  %a = alloc() : memref<2x3xf32>
  %b = alloc() : memref<3x2xf32>
  %c = alloc() : memref<2x2xf32>
  linalg.fill(%a, %two) : memref<2x3xf32>, f32
  linalg.fill(%b, %one) : memref<3x2xf32>, f32
  linalg.fill(%c, %one) : memref<2x2xf32>, f32
  linalg.matmul(%a, %b, %c) : memref<2x3xf32>, memref<3x2xf32>, memref<2x2xf32>
  %n = dim %c, %c1 : memref<2x2xf32>
  loop.for %i = %c0 to %n step %c1 {
    %x = load %c[%i, %i] : memref<2x2xf32>
    %y = mulf %x, %two : f32
    store %y, %c[%i, %i] : memref<2x2xf32>
  }
  %any = memref_cast %c : memref<2x2xf32> to memref<*xf32>
  call @print_memref_f32(%any) : (memref<*xf32>) -> ()
  dealloc %a : memref<2x3xf32>
  dealloc %b : memref<3x2xf32>
  dealloc %c : memref<2x2xf32>
  return
}

func @print_memref_f32(memref<*xf32>)

// Output:
// Unranked Memref base@ = ADDRESS rank = 2 offset = 0 sizes = [2, 2] strides = [2, 1] data =
// [[14,   7],
//  [7,   14]]
