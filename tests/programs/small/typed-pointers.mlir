// The llvm dialect as it was written before pointers lost their types.
llvm.func @malloc(!llvm.i64) -> !llvm<"i8*">
llvm.func @free(!llvm<"i8*">)

llvm.func @second(%p: !llvm.ptr<f32>) -> f32 {
  %one = llvm.mlir.constant(1 : index) : i64
  %q = llvm.getelementptr %p[%one] : (!llvm.ptr<f32>, i64) -> !llvm.ptr<f32>
  %x = llvm.load %q : !llvm.ptr<f32>
  llvm.return %x : f32
}

llvm.func @main() -> !llvm.float {
  %size = llvm.mlir.constant(8 : index) : !llvm.i64
  %one = llvm.mlir.constant(1 : index) : !llvm.i64
  %value = llvm.mlir.constant(6.5 : f32) : !llvm.float
  %bytes = llvm.call @malloc(%size) : (!llvm.i64) -> !llvm<"i8*">
  %floats = llvm.bitcast %bytes : !llvm<"i8*"> to !llvm<"float*">
  %place = llvm.getelementptr %floats[%one] : (!llvm<"float*">, !llvm.i64) -> !llvm<"float*">
  llvm.store %value, %place : !llvm<"float*">
  %read = llvm.call @second(%floats) : (!llvm<"float*">) -> !llvm.float
  llvm.call @free(%bytes) : (!llvm<"i8*">) -> ()
  llvm.return %read : !llvm.float
}

// Output:
// 6.500000
