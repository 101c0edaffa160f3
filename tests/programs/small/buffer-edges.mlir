// Where a buffer's offset, its allocation or its elements' size is not the plain one.
!row = memref<2xf32, strided<[1], offset: 2>>
!descriptor = !llvm.struct<(ptr, ptr, i64)>

llvm.func @malloc(i64) -> !llvm.ptr

func.func private @through_tensors(%row: !row) {
  %first = arith.constant 0 : index
  %tensor = bufferization.to_tensor %row restrict : !row to tensor<2xf32>
  %plain = bufferization.to_buffer %tensor read_only : tensor<2xf32> to memref<2xf32>
  %x = memref.load %plain[%first] : memref<2xf32>
  vector.print %x : f32

  %unranked = memref.cast %row : !row to memref<*xf32>
  %any = bufferization.to_tensor %unranked restrict : memref<*xf32> to tensor<*xf32>
  %ranked = tensor.cast %any : tensor<*xf32> to tensor<2xf32>
  %y = tensor.extract %ranked[%first] : tensor<2xf32>
  vector.print %y : f32
  return
}

func.func private @aligned_inside() {
  %size = llvm.mlir.constant(128 : i64) : i64
  %allocated = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %aligned = llvm.getelementptr %allocated[48] : (!llvm.ptr) -> !llvm.ptr, i8
  %zeros = llvm.mlir.zero : !descriptor
  %half = llvm.insertvalue %allocated, %zeros[0] : !descriptor
  %whole = llvm.insertvalue %aligned, %half[1] : !descriptor
  %cell = builtin.unrealized_conversion_cast %whole : !descriptor to memref<f32>
  memref.dealloc %cell : memref<f32>
  return
}

func.func @main() {
  %numbers = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : vector<4xf32>
  %first = arith.constant 0 : index
  %all = memref.alloca() : memref<4xf32>
  vector.store %numbers, %all[%first] : memref<4xf32>, vector<4xf32>
  %row = memref.subview %all[2] [2] [1] : memref<4xf32> to !row
  call @through_tensors(%row) : (!row) -> ()
  call @aligned_inside() : () -> ()

  %seven = arith.constant 7 : i24
  %padded = memref.alloca() : memref<4xi24>
  linalg.fill ins(%seven : i24) outs(%padded : memref<4xi24>)
  %lanes = vector.transfer_read %padded[%first], %seven : memref<4xi24>, vector<4xi24>
  vector.print %lanes : vector<4xi24>

  %narrow = llvm.mlir.constant(255 : i64) : i8
  %wide = arith.extsi %narrow : i8 to i32
  vector.print %wide : i32
  return
}

// Output:
// 3
// 3
// ( 7, 7, 7, 7 )
// -1
