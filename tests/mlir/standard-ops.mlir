// One use of each spelling of the standard dialects, for the round-trip tests.
#same = affine_map<(i, j) -> (i, j)>
memref.global "private" constant @table : memref<2xf32> = dense<[1.0, 2.0]> {alignment = 64 : i64}
memref.global @state : memref<2xi32> = uninitialized
func.func private @external(i32) -> (f32, f32) attributes {llvm.emit_c_interface}

func.func @scalars(%i: i32, %x: f32 {my.note}, %n: index) -> f32 {
  %yes = arith.constant true
  %sum = arith.addi %i, %i overflow<nsw> : i32
  %quotient = arith.divsi %i, %i : i32
  %product = arith.mulf %x, %x fastmath<fast> : f32
  %less = arith.cmpi slt, %i, %sum : i32
  %same = arith.cmpf oeq, %x, %product : f32
  %pick = arith.select %less, %x, %product : f32
  %wide = arith.extf %x : f32 to f64
  %narrow = arith.trunci %i : i32 to i8
  %root = math.sqrt %x : f32
  %both:2 = func.call @external(%i) : (i32) -> (f32, f32)
  cf.assert %yes, "never"
  cf.cond_br %less, ^done(%x : f32), ^other
^other:
  cf.br ^done(%both#1 : f32)
^done(%result: f32):
  return %result : f32
}

func.func @buffers(%n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc(%n) {alignment = 64 : i64} : memref<4x?xf32>
  %bytes = memref.alloca() : memref<64xi8>
  %view = memref.view %bytes[%c0][] : memref<64xi8> to memref<4x4xf32>
  %part = memref.subview %m[1, %n] [2, 2] [1, 1] : memref<4x?xf32> to memref<2x2xf32, strided<[?, 1], offset: ?>>
  %flat = memref.reinterpret_cast %view to offset: [0], sizes: [16], strides: [1] : memref<4x4xf32> to memref<16xf32>
  %line = memref.collapse_shape %view [[0, 1]] : memref<4x4xf32> into memref<16xf32>
  %grid = memref.expand_shape %line [[0, 1]] output_shape [2, 8] : memref<16xf32> into memref<2x8xf32>
  %table = memref.get_global @table : memref<2xf32>
  %rank = memref.rank %m : memref<4x?xf32>
  memref.copy %flat, %line : memref<16xf32> to memref<16xf32>
  %total = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %x) -> (f32) {
    %v = memref.load %m[%c0, %i] : memref<4x?xf32>
    scf.yield %v : f32
  }
  scf.parallel (%i, %j) = (%c0, %c0) to (%n, %n) step (%c1, %c1) {
    memref.store %x, %m[%i, %j] : memref<4x?xf32>
  }
  %last = scf.while (%i = %c0) : (index) -> index {
    %more = arith.cmpi ult, %i, %n : index
    scf.condition(%more) %i : index
  } do {
  ^bb0(%i: index):
    %odd = arith.cmpi ne, %i, %c1 : index
    %next = scf.if %odd -> index {
      scf.yield %n : index
    } else {
      scf.yield %c1 : index
    }
    scf.yield %next : index
  }
  affine.for %i = max affine_map<()[s] -> (0, s - 4)>()[%n] to %n step 2 {
    %j = affine.apply affine_map<(d) -> (d floordiv 2 + d mod 3)>(%i)
    %k = affine.min affine_map<(d)[s] -> (4, s - d)>(%i)[%n]
    %v = affine.load %m[%j * 2 + 1, symbol(%n) - %i] : memref<4x?xf32>
    affine.if affine_set<(d)[s] : (d - 1 >= 0, s - d == 0)>(%i)[%n] {
      affine.store %v, %m[0, %i] : memref<4x?xf32>
    }
  }
  affine.parallel (%i, %j) = (0, 0) to (4, symbol(%n)) step (1, 2) {
    affine.store %x, %m[%i, %j] : memref<4x?xf32>
  }
  %mask = vector.constant_mask [3] : vector<4xi1>
  %splat = vector.broadcast %x : f32 to vector<4xf32>
  %loaded = vector.load %flat[%c0] : memref<16xf32>, vector<4xf32>
  %some = vector.maskedload %flat[%c0], %mask, %splat : memref<16xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %fused = vector.fma %splat, %loaded, %some : vector<4xf32>
  %lane = vector.extract %fused[1] : f32 from vector<4xf32>
  %set = vector.insert %lane, %fused [2] : f32 into vector<4xf32>
  %added = vector.reduction <add>, %set : vector<4xf32> into f32
  %mixed = vector.shuffle %set, %fused [0, 4, 1, 5] : vector<4xf32>, vector<4xf32>
  vector.store %fused, %flat[%c0] : memref<16xf32>, vector<4xf32>
  vector.maskedstore %flat[%c0], %mask, %fused : memref<16xf32>, vector<4xi1>, vector<4xf32>
  memref.prefetch %flat[%c0], read, locality<3>, data : memref<16xf32>
  vector.print %fused : vector<4xf32>
  vector.print %x : f32 punctuation <comma>
  vector.print str "done"
  memref.dealloc %m : memref<4x?xf32>
  return
}

func.func @tensors(%a: tensor<2x2xf32>, %x: f32, %n: index) -> tensor<2x2xf32> {
  %empty = tensor.empty() : tensor<2x2xf32>
  %filled = linalg.fill ins(%x : f32) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  %product = linalg.matmul ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%filled : tensor<2x2xf32>) -> tensor<2x2xf32>
  %flipped = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%filled : tensor<2x2xf32>) -> tensor<2x2xf32>
  %sum = linalg.add ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  %turned = linalg.transpose ins(%a : tensor<2x2xf32>) outs(%empty : tensor<2x2xf32>) permutation = [1, 0]
  %mapped = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x2xf32>) outs(%empty : tensor<2x2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %row = linalg.index 0 : index
    linalg.yield %in : f32
  } -> tensor<2x2xf32>
  %element = tensor.extract %a[%n, %n] : tensor<2x2xf32>
  %changed = tensor.insert %element into %a[%n, %n] : tensor<2x2xf32>
  %pair = tensor.from_elements %x, %x : tensor<2xf32>
  %splat = tensor.splat %x : tensor<2xf32>
  %any = tensor.cast %a : tensor<2x2xf32> to tensor<*xf32>
  %size = tensor.dim %a, %n : tensor<2x2xf32>
  return %mapped : tensor<2x2xf32>
}

llvm.mlir.global internal constant @format("%f\0A\00")
llvm.mlir.global private @numbers(dense<[1.0, 2.0]> : tensor<2xf64>) {alignment = 8 : i64} : !llvm.array<2 x f64>
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func internal @low(%p: !llvm.ptr {llvm.noalias}, %i: i64, %v: vector<4xf64>, %mask: vector<4xi1>) -> i64 attributes {no_inline} {
  %one = llvm.mlir.constant(1 : index) : i64
  %null = llvm.mlir.zero : !llvm.ptr
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %slot = llvm.alloca %one x f64 {alignment = 8 : i64} : (i64) -> !llvm.ptr
  %at = llvm.getelementptr inbounds %p[%i, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<2 x f64>
  %x = llvm.load %at {alignment = 8 : i64} : !llvm.ptr -> f64
  llvm.store %x, %slot : f64, !llvm.ptr
  %count = llvm.call @printf(%format, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
  %none = llvm.mlir.poison : !llvm.struct<(ptr, array<2 x i64>)>
  %some = llvm.insertvalue %i, %none[1, 0] : !llvm.struct<(ptr, array<2 x i64>)>
  %back = llvm.extractvalue %some[1, 0] : !llvm.struct<(ptr, array<2 x i64>)>
  %sum = llvm.add %i, %one overflow<nsw> : i64
  %half = llvm.fmul %x, %x {fastmathFlags = #llvm.fastmath<contract>} : f64
  %less = llvm.icmp "slt" %i, %one : i64
  %same = llvm.fcmp "oeq" %x, %x : f64
  %pick = llvm.select %less, %i, %one : i1, i64
  %real = llvm.sitofp %i : i64 to f64
  %fused = llvm.intr.fmuladd(%v, %v, %v) : (vector<4xf64>, vector<4xf64>, vector<4xf64>) -> vector<4xf64>
  %set = llvm.insertelement %x, %v[%i : i64] : vector<4xf64>
  %lane = llvm.extractelement %v[%i : i64] : vector<4xf64>
  %all = llvm.shufflevector %v, %v [0, 0, 0, 0] : vector<4xf64>
  %part = llvm.intr.masked.load %p, %mask, %v {alignment = 8 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf64>) -> vector<4xf64>
  llvm.intr.masked.store %v, %p, %mask {alignment = 8 : i32} : vector<4xf64>, vector<4xi1> into !llvm.ptr
  "llvm.intr.memcpy"(%p, %slot, %i) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.cond_br %less, ^done(%i : i64), ^never
^never:
  llvm.unreachable
^done(%result: i64):
  llvm.return %result : i64
}
