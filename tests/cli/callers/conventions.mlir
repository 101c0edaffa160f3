// Called by conventions.c, and calling it.
!triple = !llvm.struct<(i64, i64, i64)>

llvm.func @c_sum(!llvm.ptr {llvm.byval = !triple}) -> i64
llvm.func win64cc @c_difference(i64, i64) -> i64
func.func private @c_split(i32) -> (i32, f64) attributes {llvm.emit_c_interface}
llvm.mlir.global external thread_local @counter(0 : i32) : i32

llvm.func @doubled(%out: !llvm.ptr {llvm.sret = !triple}, %in: !llvm.ptr {llvm.byval = !triple}) {
  %whole = llvm.load %in : !llvm.ptr -> !triple
  %sum = llvm.call @c_sum(%in) : (!llvm.ptr {llvm.byval = !triple}) -> i64
  %twice = llvm.add %sum, %sum : i64
  %changed = llvm.insertvalue %twice, %whole[2] : !triple
  llvm.store %changed, %out : !triple, !llvm.ptr
  llvm.return
}

llvm.func @difference(%a: i64, %b: i64) -> i64 {
  %d = llvm.call win64cc @c_difference(%a, %b) : (i64, i64) -> i64
  llvm.return %d : i64
}

llvm.func @count() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %place = llvm.mlir.addressof @counter : !llvm.ptr
  %old = llvm.load %place : !llvm.ptr -> i32
  %new = llvm.add %old, %one : i32
  llvm.store %new, %place : i32, !llvm.ptr
  llvm.return %new : i32
}

// C declares these two with int, which shows the bits above the narrow value.
llvm.func @c_signed(i8 {llvm.signext}) -> i32
llvm.func @c_unsigned(i8 {llvm.zeroext}) -> i32

llvm.func @widened(%x: i32) -> i32 {
  %low = llvm.trunc %x : i32 to i8
  %a = llvm.call @c_signed(%low) : (i8) -> i32
  %b = llvm.call @c_unsigned(%low) : (i8) -> i32
  %sum = llvm.add %a, %b : i32
  llvm.return %sum : i32
}

func.func @swapped(%x: i32) -> (f64, i32) attributes {llvm.emit_c_interface} {
  %whole, %part = call @c_split(%x) : (i32) -> (i32, f64)
  return %part, %whole : f64, i32
}
