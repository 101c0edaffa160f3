// What a pass or LLVM might take for granted, and must not.
memref.global "private" @kept : memref<1xi64> = dense<0>

// Not the C library's.
func.func @cos(%x: f64) -> f64 attributes {no_inline} {
  %twice = arith.addf %x, %x : f64
  return %twice : f64
}

func.func @keep_address(%m: memref<100000xf64>) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %kept = memref.get_global @kept : memref<1xi64>
  %address = memref.extract_aligned_pointer_as_index %m : memref<100000xf64> -> index
  %word = arith.index_cast %address : index to i64
  memref.store %word, %kept[%c0] : memref<1xi64>
  return
}

// The first buffer looks dead when the second is made.
func.func @read_through_kept_address() {
  %c0 = arith.constant 0 : index
  %three = arith.constant 3.0 : f64
  %nine = arith.constant 9.0 : f64
  %first = memref.alloc() : memref<100000xf64>
  memref.store %three, %first[%c0] : memref<100000xf64>
  call @keep_address(%first) : (memref<100000xf64>) -> ()
  %second = memref.alloc() : memref<100000xf64>
  memref.store %nine, %second[%c0] : memref<100000xf64>
  %kept = memref.get_global @kept : memref<1xi64>
  %word = memref.load %kept[%c0] : memref<1xi64>
  %pointer = llvm.inttoptr %word : i64 to !llvm.ptr
  %a = llvm.load %pointer : !llvm.ptr -> f64
  %b = memref.load %second[%c0] : memref<100000xf64>
  vector.print %a : f64
  vector.print %b : f64
  memref.dealloc %second : memref<100000xf64>
  memref.dealloc %first : memref<100000xf64>
  return
}

func.func @multiply(%a: memref<48x48xf64>, %b: memref<48x48xf64>, %c: memref<48x48xf64>)
    attributes {no_inline} {
  linalg.matmul ins(%a, %b : memref<48x48xf64>, memref<48x48xf64>) outs(%c : memref<48x48xf64>)
  return
}

// Later rows of the product read the earlier ones.
func.func @product_over_its_input() {
  %c47 = arith.constant 47 : index
  %small = arith.constant 0.03125 : f64
  %one = arith.constant 1.0 : f64
  %a = memref.alloc() : memref<48x48xf64>
  %b = memref.alloc() : memref<48x48xf64>
  linalg.fill ins(%small : f64) outs(%a : memref<48x48xf64>)
  linalg.fill ins(%one : f64) outs(%b : memref<48x48xf64>)
  call @multiply(%a, %b, %b) : (memref<48x48xf64>, memref<48x48xf64>, memref<48x48xf64>) -> ()
  %last = memref.load %b[%c47, %c47] : memref<48x48xf64>
  vector.print %last : f64
  memref.dealloc %a : memref<48x48xf64>
  memref.dealloc %b : memref<48x48xf64>
  return
}

func.func @main() {
  %x = arith.constant 4.0 : f64
  %y = call @cos(%x) : (f64) -> f64
  vector.print %y : f64
  call @read_through_kept_address() : () -> ()
  call @product_over_its_input() : () -> ()
  return
}

// Output:
// 8
// 3
// 9
// 7.76492
