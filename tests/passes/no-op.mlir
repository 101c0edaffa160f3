// RUN: toyc %s --expand-strided-metadata --buffer-deallocation-pipeline | diff - <(toyc %s)

func.func @f(%m: memref<4xf32>) {
  %part = memref.subview %m[1] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: 1>>
  return
}
