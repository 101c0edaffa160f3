// Tiles with edges, a triangle, conditions, loop-carried values, and division that rounds down.
#tile_end = affine_map<(i)[n] -> (i + 3, n)>
#inside = affine_set<(i, j)[n] : (i - 1 >= 0, n - j - 2 >= 0, (i + j) mod 2 == 0)>

func.func private @printMemrefI64(memref<*xi64>)

func.func @work(%m: memref<?x5xi64>, %n: index) {
  %zero = arith.constant 0 : i64
  affine.parallel (%i, %j) = (0, 0) to (symbol(%n), 5) {
    %k = affine.apply affine_map<(i, j) -> ((i - j * 3) floordiv 2 + (j - 4) mod 3 * 100)>(%i, %j)
    %x = arith.index_cast %k : index to i64
    affine.store %x, %m[%i, %j] : memref<?x5xi64>
  }
  affine.for %t = 0 to %n step 3 {
    affine.for %i = affine_map<(t) -> (t)>(%t) to min #tile_end(%t)[%n] {
      %sum = affine.for %j = max affine_map<(i) -> (i - 1, 0)>(%i) to 5
          iter_args(%s = %zero) -> i64 {
        %x = affine.if #inside(%i, %j)[%n] -> i64 {
          %above = affine.load %m[%i - 1, %j] : memref<?x5xi64>
          affine.yield %above : i64
        } else {
          %mirrored = affine.load %m[symbol(%n) - 1 - %i, (%j + 1) ceildiv 2] : memref<?x5xi64>
          affine.yield %mirrored : i64
        }
        %next = arith.addi %s, %x : i64
        affine.yield %next : i64
      }
      affine.store %sum, %m[%i, 0] : memref<?x5xi64>
    }
  }
  affine.for %i = -3 to 4 step 3 {
    %low = affine.min affine_map<(i)[n] -> (i ceildiv 2, n - 4)>(%i)[%n]
    %high = affine.max affine_map<(i) -> (i * -2, i)>(%i)
    %product = arith.muli %low, %high : index
    %x = arith.index_cast %product : index to i32
    vector.print %x : i32
  }
  return
}

func.func @main() {
  %n = arith.constant 5 : index
  %m = memref.alloc(%n) : memref<?x5xi64>
  call @work(%m, %n) : (memref<?x5xi64>, index) -> ()
  %any = memref.cast %m : memref<?x5xi64> to memref<*xi64>
  call @printMemrefI64(%any) : (memref<*xi64>) -> ()
  memref.dealloc %m : memref<?x5xi64>
  return
}

// Output:
// -6
// 0
// 3
// Unranked Memref base@ = ADDRESS rank = 2 offset = 0 sizes = [5, 5] strides = [5, 1] data =
// [[395,   -2,   97,   195,   -6],
//  [488,   -1,   97,   196,   -6],
//  [390,   -1,   98,   196,   -5],
//  [489,   0,   98,   197,   -5],
//  [292,   0,   99,   197,   -4]]
