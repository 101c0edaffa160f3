// Loops that look independent, on buffers that turn out to overlap.
memref.global "private" @state : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func private @printMemrefI32(memref<*xi32>)

func.func @show(%m: memref<4xi32>) {
  %any = memref.cast %m : memref<4xi32> to memref<*xi32>
  call @printMemrefI32(%any) : (memref<*xi32>) -> ()
  return
}

func.func @scale_and_add(%from: memref<4xi32>, %to: memref<4xi32>) attributes {no_inline} {
  %ten = arith.constant 10 : i32
  affine.for %i = 0 to 4 {
    %x = affine.load %from[%i] : memref<4xi32>
    %y = arith.muli %x, %ten : i32
    affine.store %y, %from[%i] : memref<4xi32>
  }
  affine.for %i = 0 to 4 {
    %x = affine.load %from[%i] : memref<4xi32>
    %y = affine.load %to[%i] : memref<4xi32>
    %sum = arith.addi %x, %y : i32
    affine.store %sum, %to[%i] : memref<4xi32>
    %again = affine.load %from[%i] : memref<4xi32>
    %more = arith.addi %again, %sum : i32
    affine.store %more, %to[%i] : memref<4xi32>
  }
  return
}

func.func @reverse(%from: memref<4xi32>, %to: memref<4xi32>) attributes {no_inline} {
  %copy = memref.alloca() : memref<4xi32>
  affine.for %i = 0 to 4 {
    %x = affine.load %from[3 - %i] : memref<4xi32>
    affine.store %x, %copy[%i] : memref<4xi32>
  }
  affine.for %i = 0 to 4 {
    %x = affine.load %copy[%i] : memref<4xi32>
    affine.store %x, %to[%i] : memref<4xi32>
  }
  return
}

func.func @main() {
  %state = memref.get_global @state : memref<4xi32>
  call @scale_and_add(%state, %state) : (memref<4xi32>, memref<4xi32>) -> ()
  call @reverse(%state, %state) : (memref<4xi32>, memref<4xi32>) -> ()
  call @show(%state) : (memref<4xi32>) -> ()

  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %bytes = memref.alloc() : memref<20xi8>
  %early = memref.view %bytes[%c0][] : memref<20xi8> to memref<4xi32>
  %late = memref.view %bytes[%c4][] : memref<20xi8> to memref<4xi32>
  memref.copy %state, %late : memref<4xi32> to memref<4xi32>
  memref.copy %state, %early : memref<4xi32> to memref<4xi32>
  call @scale_and_add(%early, %late) : (memref<4xi32>, memref<4xi32>) -> ()
  call @show(%late) : (memref<4xi32>) -> ()
  memref.dealloc %bytes : memref<20xi8>
  return
}

// Output:
// Unranked Memref base@ = ADDRESS rank = 1 offset = 0 sizes = [4] strides = [1] data =
// [160,  120,  80,  40]
// Unranked Memref base@ = ADDRESS rank = 1 offset = 0 sizes = [4] strides = [1] data =
// [4400,  9600,  19600,  39240]
