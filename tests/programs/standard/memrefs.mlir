// Globals, views of views, copies between layouts, and buffers whose rank is not in their type.
memref.global "private" constant @table : memref<3x4xf32> =
    dense<[[0.0, 1.0, 2.0, 3.0], [4.0, 5.5, 6.0, 7.0], [8.0, 9.0, 1.0e10, -0.000011]]>
memref.global @counter : memref<index> = dense<40>
memref.global "private" @spare : memref<2x2xf32> = uninitialized
func.func private @printMemrefF32(memref<*xf32>)

func.func @describe(%m: memref<*xf32>) {
  %c0 = arith.constant 0 : index
  %rank = memref.rank %m : memref<*xf32>
  %rows = memref.dim %m, %c0 : memref<*xf32>
  vector.print %rank : index
  vector.print %rows : index
  call @printMemrefF32(%m) : (memref<*xf32>) -> ()
  return
}

func.func @make(%n: index) -> (memref<?xf32>, memref<2xf32>) {
  %x = arith.constant 1.5 : f32
  %a = memref.alloc(%n) {alignment = 64} : memref<?xf32>
  %b = memref.alloc() : memref<2xf32>
  linalg.fill ins(%x : f32) outs(%a : memref<?xf32>)
  linalg.fill ins(%x : f32) outs(%b : memref<2xf32>)
  return %a, %b : memref<?xf32>, memref<2xf32>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %table = memref.get_global @table : memref<3x4xf32>
  %part = memref.subview %table[%c1, %c1] [%c2, 2] [1, %c2]
      : memref<3x4xf32> to memref<?x2xf32, strided<[4, ?], offset: ?>>
  %column = memref.subview %part[0, 1] [2, 1] [1, 1]
      : memref<?x2xf32, strided<[4, ?], offset: ?>> to memref<2xf32, strided<[4], offset: ?>>
  %0 = memref.cast %column : memref<2xf32, strided<[4], offset: ?>> to memref<*xf32>
  call @describe(%0) : (memref<*xf32>) -> ()

  %spare = memref.get_global @spare : memref<2x2xf32>
  memref.copy %part, %spare : memref<?x2xf32, strided<[4, ?], offset: ?>> to memref<2x2xf32>
  %flat = memref.collapse_shape %spare [[0, 1]] : memref<2x2xf32> into memref<4xf32>
  %1 = memref.cast %flat : memref<4xf32> to memref<*xf32>
  call @printMemrefF32(%1) : (memref<*xf32>) -> ()
  %turned = memref.reinterpret_cast %table to offset: [2], sizes: [2, 1, 3], strides: [1, 1, 4]
      : memref<3x4xf32> to memref<2x1x3xf32, strided<[1, 1, 4], offset: 2>>
  %2 = memref.cast %turned : memref<2x1x3xf32, strided<[1, 1, 4], offset: 2>> to memref<*xf32>
  call @describe(%2) : (memref<*xf32>) -> ()

  %made, %pair = call @make(%c3) : (index) -> (memref<?xf32>, memref<2xf32>)
  %3 = memref.cast %made : memref<?xf32> to memref<*xf32>
  call @printMemrefF32(%3) : (memref<*xf32>) -> ()
  memref.dealloc %made : memref<?xf32>
  memref.dealloc %pair : memref<2xf32>

  // Each iteration still sees the view that the one before it made.
  %last = scf.for %i = %c1 to %c3 step %c1 iter_args(%before = %1) -> memref<*xf32> {
    %start = memref.subview %flat[0] [%i] [1] : memref<4xf32> to memref<?xf32, strided<[1]>>
    %any = memref.cast %start : memref<?xf32, strided<[1]>> to memref<*xf32>
    %size = memref.dim %before, %c0 : memref<*xf32>
    %counter = memref.get_global @counter : memref<index>
    %count = memref.load %counter[] : memref<index>
    %more = arith.addi %count, %size : index
    memref.store %more, %counter[] : memref<index>
    vector.print %more : index
    scf.yield %any : memref<*xf32>
  }
  return
}

// Output:
// 1
// 2
// Unranked Memref base@ = ADDRESS rank = 1 offset = 7 sizes = [2] strides = [4] data =
// [7,  -1.1e-05]
// Unranked Memref base@ = ADDRESS rank = 1 offset = 0 sizes = [4] strides = [1] data =
// [5.5,  7,  9,  -1.1e-05]
// 3
// 2
// Unranked Memref base@ = ADDRESS rank = 3 offset = 2 sizes = [2, 1, 3] strides = [1, 1, 4] data =
// [[[2,    6,    1e+10]],
//  [[3,    7,    -1.1e-05]]]
// Unranked Memref base@ = ADDRESS rank = 1 offset = 0 sizes = [3] strides = [1] data =
// [1.5,  1.5,  1.5]
// 44
// 45
