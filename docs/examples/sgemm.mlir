// Times the textbook triple loop, then the same product as one linalg.matmul. The speeds go to
// standard error. Compare `toyc run sgemm.mlir` with `toyc run sgemm.mlir -opt`.
!matrix = memref<256x256xf32>

func.func private @rtclock() -> f64
func.func private @printFlops(f64)

func.func @naive(%a: !matrix, %b: !matrix, %c: !matrix) {
  affine.for %i = 0 to 256 {
    affine.for %j = 0 to 256 {
      affine.for %k = 0 to 256 {
        %x = affine.load %a[%i, %k] : !matrix
        %y = affine.load %b[%k, %j] : !matrix
        %sum = affine.load %c[%i, %j] : !matrix
        %product = arith.mulf %x, %y : f32
        %next = arith.addf %sum, %product : f32
        affine.store %next, %c[%i, %j] : !matrix
      }
    }
  }
  return
}

// Prints the speed since %start, and one element to show that the work was done.
func.func @report(%start: f64, %c: !matrix) {
  %end = call @rtclock() : () -> f64
  %seconds = arith.subf %end, %start : f64
  %operations = arith.constant 33554432.0 : f64 // 2 * 256^3
  %flops = arith.divf %operations, %seconds : f64
  call @printFlops(%flops) : (f64) -> ()
  %corner = affine.load %c[255, 255] : !matrix
  vector.print %corner : f32
  return
}

func.func @main() {
  %zero = arith.constant 0.0 : f32
  %half = arith.constant 0.5 : f32
  %three = arith.constant 3.0 : f32
  %a = memref.alloc() : !matrix
  %b = memref.alloc() : !matrix
  %c = memref.alloc() : !matrix
  linalg.fill ins(%half : f32) outs(%a : !matrix)
  linalg.fill ins(%three : f32) outs(%b : !matrix)
  linalg.fill ins(%zero : f32) outs(%c : !matrix)

  %first = call @rtclock() : () -> f64
  call @naive(%a, %b, %c) : (!matrix, !matrix, !matrix) -> ()
  call @report(%first, %c) : (f64, !matrix) -> ()
  // out: 384

  // Both add to %c.
  %second = call @rtclock() : () -> f64
  linalg.matmul ins(%a, %b : !matrix, !matrix) outs(%c : !matrix)
  call @report(%second, %c) : (f64, !matrix) -> ()
  // out: 768

  memref.dealloc %a : !matrix
  memref.dealloc %b : !matrix
  memref.dealloc %c : !matrix
  return
}
