// Slices and contractions of vectors, and accesses whose lanes do not lie side by side.
#product = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (n, m)>]
#dot = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>]
memref.global @table : memref<3x4xf32> = dense<[[0.0, 1.0, 2.0, 3.0], [10.0, 11.0, 12.0, 13.0], [20.0, 21.0, 22.0, 23.0]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %padding = arith.constant -1.0 : f32
  %m = memref.get_global @table : memref<3x4xf32>
  %whole = vector.type_cast %m : memref<3x4xf32> to memref<vector<3x4xf32>>
  %room = memref.alloca() {alignment = 64} : memref<3x4xf32>
  memref.copy %m, %room : memref<3x4xf32> to memref<3x4xf32>
  %cast = vector.type_cast %room : memref<3x4xf32> to memref<vector<3x4xf32>>
  %v = memref.load %cast[] : memref<vector<3x4xf32>>
  %block = vector.extract_strided_slice %v {offsets = [1, 1], sizes = [2, 3], strides = [1, 1]} : vector<3x4xf32> to vector<2x3xf32>
  %row = vector.extract %block[1] : vector<3xf32> from vector<2x3xf32>
  %with = vector.insert_strided_slice %row, %v {offsets = [0, 1], strides = [1]} : vector<3xf32> into vector<3x4xf32>
  vector.print %with : vector<3x4xf32>

  %left = vector.extract_strided_slice %v {offsets = [0, 0], sizes = [3, 3], strides = [1, 1]} : vector<3x4xf32> to vector<3x3xf32>
  %start = arith.constant dense<0.5> : vector<2x3xf32>
  %p = vector.contract {indexing_maps = #product, iterator_types = ["parallel", "parallel", "reduction"]} %left, %block, %start : vector<3x3xf32>, vector<2x3xf32> into vector<2x3xf32>
  vector.print %p : vector<2x3xf32>
  %d = vector.contract {indexing_maps = #dot, iterator_types = ["reduction", "reduction"]} %block, %block, %padding : vector<2x3xf32>, vector<2x3xf32> into f32
  vector.print %d : f32
  %bits = vector.bitcast %block : vector<2x3xf32> to vector<2x6xi16>
  vector.print %bits : vector<2x6xi16>
  %steps = vector.step : vector<4xindex>
  vector.print %steps : vector<4xindex>

  %across = vector.transfer_read %m[%c1, %c2], %padding {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x4xf32>, vector<3x2xf32>
  vector.print %across : vector<3x2xf32>
  %some = arith.constant dense<[true, false, true]> : vector<3xi1>
  %down = vector.transfer_read %m[%c0, %c1], %padding, %some {in_bounds = [true, false], permutation_map = affine_map<(i, j) -> (0, i)>} : memref<3x4xf32>, vector<2x3xf32>
  vector.print %down : vector<2x3xf32>
  %corner = arith.constant dense<[[true, true, false], [false, true, true]]> : vector<2x3xi1>
  vector.transfer_write %across, %room[%c0, %c0], %corner {permutation_map = affine_map<(i, j) -> (j, i)>} : vector<3x2xf32>, memref<3x4xf32>

  %flat = memref.collapse_shape %room [[0, 1]] : memref<3x4xf32> into memref<12xf32>
  %mask = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %where = arith.constant dense<[7, 99, 0, 3]> : vector<4xi32>
  %others = arith.constant dense<-5.0> : vector<4xf32>
  %gathered = vector.gather %flat[%c1] [%where], %mask, %others : memref<12xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.print %gathered : vector<4xf32>
  vector.scatter %flat[%c2] [%where], %mask, %gathered : memref<12xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %expanded = vector.expandload %flat[%c2], %mask, %others : memref<12xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.print %expanded : vector<4xf32>
  vector.compressstore %flat[%c0], %mask, %expanded : memref<12xf32>, vector<4xi1>, vector<4xf32>
  affine.for %i = 0 to 3 {
    affine.prefetch %flat[%i * 4], read, locality<3>, data : memref<12xf32>
    %pair = affine.vector_load %room[%i, 0] : memref<3x4xf32>, vector<2xf32>
    affine.vector_store %pair, %flat[%i * 4 + 1] : memref<12xf32>, vector<2xf32>
    %now = affine.vector_load %room[%i, 0] : memref<3x4xf32>, vector<4xf32>
    vector.print %now : vector<4xf32>
  }
  return
}

// Output:
// ( ( 0, 21, 22, 23 ), ( 10, 11, 12, 13 ), ( 20, 21, 22, 23 ) )
// ( ( 38.5, 398.5, 758.5 ), ( 68.5, 728.5, 1388.5 ) )
// 1887
// ( ( 0, 16688, 0, 16704, 0, 16720 ), ( 0, 16808, 0, 16816, 0, 16824 ) )
// ( 0, 1, 2, 3 )
// ( ( 12, 22 ), ( 13, 23 ), ( -1, -1 ) )
// ( ( 1, -1, 21 ), ( 1, -1, 21 ) )
// ( 20, -5, 13, 10 )
// ( 13, -5, 3, 10 )
// ( 13, 13, 3, 3 )
// ( 10, 10, 10, 13 )
// ( 20, 20, 20, 23 )
