// Vectors of one dimension, with a mask at the end of a buffer.
memref.global "private" @data : memref<7xf32> = dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %half = arith.constant 0.5 : f32
  %data = memref.get_global @data : memref<7xf32>
  %halves = vector.broadcast %half : f32 to vector<4xf32>
  %mask = vector.constant_mask [3] : vector<4xi1>
  %head = vector.load %data[%c1] : memref<7xf32>, vector<4xf32>
  %tail = vector.maskedload %data[%c4], %mask, %halves
      : memref<7xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %fma = vector.fma %head, %tail, %halves : vector<4xf32>
  vector.print %fma : vector<4xf32>
  vector.maskedstore %data[%c4], %mask, %fma : memref<7xf32>, vector<4xi1>, vector<4xf32>
  vector.store %halves, %data[%c0] : memref<7xf32>, vector<4xf32>
  %all = vector.load %data[%c0] : memref<7xf32>, vector<7xf32>
  vector.print %all : vector<7xf32>

  %mixed = vector.shuffle %head, %all [10, 0, 3] : vector<4xf32>, vector<7xf32>
  vector.print %mixed : vector<3xf32>
  %lane = vector.extract %mixed[%c1] : f32 from vector<3xf32>
  %changed = vector.insert %lane, %tail [3] : f32 into vector<4xf32>
  %sum = vector.reduction <add>, %changed, %half : vector<4xf32> into f32
  vector.print %sum : f32
  %is_less = arith.cmpf olt, %head, %changed : vector<4xf32>
  vector.print %is_less : vector<4xi1>
  %roots = math.sqrt %head : vector<4xf32>
  %chosen = arith.select %is_less, %roots, %changed : vector<4xi1>, vector<4xf32>
  vector.print %chosen : vector<4xf32>

  %integers = arith.constant dense<[3, -7, 5]> : vector<3xi32>
  %cells = memref.alloc() : memref<2xvector<3xi32>>
  memref.store %integers, %cells[%c1] : memref<2xvector<3xi32>>
  %again = memref.load %cells[%c1] : memref<2xvector<3xi32>>
  memref.dealloc %cells : memref<2xvector<3xi32>>
  %least = vector.reduction <minsi>, %again : vector<3xi32> into i32
  vector.print %least : i32
  vector.print str "100% done\n"
  return
}

// Output:
// ( 10.5, 18.5, 28.5, 3 )
// ( 0.5, 0.5, 0.5, 0.5, 10.5, 18.5, 28.5 )
// ( 28.5, 2, 5 )
// 20.5
// ( 1, 1, 1, 0 )
// ( 1.41421, 1.73205, 2, 2 )
// -7
// 100% done
