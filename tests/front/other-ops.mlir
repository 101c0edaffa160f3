// Valid MLIR that goes beyond our records. None of it may cause an error.
#map = affine_map<(d0, d1)[s0] -> (d0 * s0 + d1)>
#set = affine_set<(d0) : (d0 - 10 >= 0)>
#traits = {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"], doc = "sum"}
#sparse = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
!pair = tuple<i32, f32>
module @outer attributes {my.list = [1, 2.0, "three", @a::@b, unit], my.set = #set} {
  func.func private @types(!pair, complex<f32>, vector<[4]xf32>, vector<2x2x[4]xf32>, vector<f32>, tensor<4x4xf32, #sparse>, memref<4x4xf32, #map, 1>, memref<*xf32, 2>, tensor<0xi0>, f8E4M3FN, (i32) -> (), !llvm.ptr<3>, none, memref<2xmemref<2xf32>>, memref<4xf32, #gpu.address_space<workgroup>>)
  func.func nested @hidden()
  func.func @"odd name"() { return }
}

// -----
func.func @constants() {
  %0 = arith.constant 0x7FC00000 : f32
  %1 = arith.constant 0x7C00 : f16
  %2 = arith.constant 1.5 : bf16
  %3 = arith.constant -1 : i1
  %4 = arith.constant 255 : i8
  %5 = arith.constant 170141183460469231731687303715884105727 : i128
  %6 = arith.constant dense<[true, false]> : tensor<2xi1>
  %7 = arith.constant dense<(1.0, 2.0)> : tensor<complex<f32>>
  %8 = arith.constant dense<"0x0000803F00000040"> : tensor<2xf32>
  %9 = arith.constant dense<> : tensor<0xf32>
  %10 = arith.constant sparse<[[0, 1]], [1.0]> : tensor<2x2xf32>
  %11 = arith.constant dense_resource<blob> : tensor<2xi32>
  %12 = arith.constant dense<[0x7C00, 1.0]> : tensor<2xf16>
  %13 = arith.constant 1. : f64
  %14 = arith.constant 1.0e+400 : f64
  %15 = arith.constant 42
  %16 = arith.constant dense<[[1, 2]  // a row
                             ,[3, 4]]> : vector<2x2xindex>
  %17 = arith.constant {my.note = "a" : i32, my.array = array<f32: 1.0>, my.id = distinct[0]<42>} 1.0 : f128
  %f = constant @constants : () -> ()
  call_indirect %f() : () -> ()
  return
}
{-#
  dialect_resources: { builtin: { blob: "0x040000000100000002000000" } }
#-}

// -----
func.func @arithmetic(%i: i32, %x: f64, %n: index, %c: i1, %v: vector<4xf32>) {
  %sum, %carry = arith.addui_extended %i, %i : i32, i1
  %low, %high = arith.mulsi_extended %i, %i : i32
  %0 = arith.ceildivui %i, %i : i32
  %1 = arith.truncf %x to_nearest_even : f64 to f32
  %2 = arith.extf %1 fastmath<fast> : f32 to f64
  %3 = arith.trunci %i overflow<nsw> : i32 to i8
  %4 = arith.divsi %i, %i exact : i32
  %5 = arith.shrui %i, %i exact : i32
  %6 = math.erf %x : f64
  %7 = math.fpowi %x, %i : f64, i32
  %8 = index.add %n, %n
  %9 = index.constant 4
  %10 = index.cmp slt(%8, %9)
  %11 = complex.create %x, %x : complex<f64>
  %12 = ub.poison : i32
  %13 = arith.cmpf ult, %v, %v fastmath<nnan,ninf> : vector<4xf32>
  %14 = arith.select %13, %v, %v : vector<4xi1>, vector<4xf32>
  %15:2 = builtin.unrealized_conversion_cast %i, %x : i32, f64 to i64, i64
  %16 = builtin.unrealized_conversion_cast to i64
  cf.switch %i : i32, [
    default: ^other(%i : i32),
    1: ^one,
    2: ^other(%0 : i32)
  ]
^one:
  cf.cond_br %c weights([1, 2]), ^one, ^other(%4 : i32)
^other(%k: i32):
  return
}

// -----
func.func @control(%n: index, %m: memref<?xf32>, %x: f32, %t: tensor<8xf32>, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%x) -> f32 {
    %v = memref.load %m[%i] : memref<?xf32>
    scf.reduce(%v : f32) {
    ^bb0(%a: f32, %b: f32):
      %s = arith.addf %a, %b : f32
      scf.reduce.return %s : f32
    }
  }
  %1 = scf.execute_region -> f32 {
    cf.br ^next
  ^next:
    scf.yield %x : f32
  }
  %2 = scf.index_switch %n -> f32
  case 1 {
    scf.yield %x : f32
  }
  default {
    scf.yield %0 : f32
  }
  %3 = scf.forall (%i) in (8) shared_outs(%o = %t) -> (tensor<8xf32>) {
    %slice = tensor.extract_slice %o[%i] [1] [1] : tensor<8xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %slice into %o[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  scf.forall (%i, %j) in (4, %n) {
    memref.store %x, %m[%i] : memref<?xf32>
  }
  %4 = affine.parallel (%i) = (0) to (8) reduce ("addf") -> f32 {
    %v = affine.load %m[%i] : memref<?xf32>
    affine.yield %v : f32
  }
  affine.for %i = 0 to 8 {
    %v = affine.vector_load %m[%i] : memref<?xf32>, vector<4xf32>
    affine.vector_store %v, %m[%i + 4] : memref<?xf32>, vector<4xf32>
    affine.prefetch %m[%i], read, locality<3>, data : memref<?xf32>
    %p:2 = affine.delinearize_index %i into (2, 4) : index, index
  }
  memref.alloca_scope {
    %a = memref.alloca() : memref<f32>
  }
  scf.if %c {
  } else {
  }
  scf.for unsigned %i = %c0 to %n step %c1 {
  }
  return %4 : f32
}

// -----
#traits = {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"], doc = "sum"}
func.func @structured(%a: tensor<4x4xf32>, %v: tensor<4xf32>, %s: tensor<f32>, %x: f32, %m: memref<4x4xf32>, %n: index, %i: tensor<4x4xi8>, %w: tensor<4x4xi32>) {
  %0 = linalg.generic #traits ins(%v : tensor<4xf32>) outs(%s : tensor<f32>) {
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %in, %out : f32
    linalg.yield %sum : f32
  } -> tensor<f32>
  %1 = linalg.map { arith.addf } ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>)
  %2 = linalg.reduce ins(%a : tensor<4x4xf32>) outs(%v : tensor<4xf32>) dimensions = [1]
    (%in: f32, %out: f32) {
      %most = arith.maximumf %in, %out : f32
      linalg.yield %most : f32
    }
  %3 = linalg.broadcast ins(%v : tensor<4xf32>) outs(%a : tensor<4x4xf32>) dimensions = [0]
  %4 = linalg.exp ins(%a : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %5 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%i, %i : tensor<4x4xi8>, tensor<4x4xi8>) outs(%w : tensor<4x4xi32>) -> tensor<4x4xi32>
  %6 = tensor.pad %v low[1] high[%n] {
  ^bb0(%j: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  %7 = tensor.generate %n {
  ^bb0(%j: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  %8 = tensor.collapse_shape %a [[0, 1]] : tensor<4x4xf32> into tensor<16xf32>
  %9 = tensor.splat %x[%n] : tensor<?xf32>
  %10 = bufferization.to_tensor %m restrict writable : memref<4x4xf32> to tensor<4x4xf32>
  %11 = tosa.add %a, %a : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %12 = linalg.softmax dimension(1) ins(%a : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<4x4xf32> -> memref<f32>, index, index, index, index, index
  %13 = memref.transpose %m (i, j) -> (j, i) : memref<4x4xf32> to memref<4x4xf32, strided<[1, 4]>>
  %14 = memref.subview %m[0, 1] [4, 1] [1, 1] : memref<4x4xf32> to memref<4xf32, strided<[4], offset: 1>>
  %15 = memref.subview %m[2, 0] [2, 4] [1, 1] : memref<4x4xf32> to memref<2x4xf32, affine_map<(i, j) -> (i * 4 + j + 8)>>
  linalg.copy ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) {my.note}
  linalg.max ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>)
                 outs(%m : memref<4x4xf32>)
  return
}

// -----
func.func @vectors(%m: memref<?x?xf32>, %n: index, %x: f32, %v: vector<4xf32>, %s: vector<[4]xf32>, %z: vector<f32>) {
  %0 = vector.transfer_read %m[%n, %n], %x {in_bounds = [true, true]} : memref<?x?xf32>, vector<4x4xf32>
  %1 = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
                        iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>}
       %0, %v, %v : vector<4x4xf32>, vector<4xf32> into vector<4xf32>
  %mask = vector.create_mask %n : vector<4xi1>
  %2 = vector.mask %mask { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %3 = vector.extract %0[%n] : vector<4xf32> from vector<4x4xf32>
  %4 = vector.outerproduct %v, %v : vector<4xf32>, vector<4xf32>
  %5 = arith.addf %s, %s : vector<[4]xf32>
  %6 = vector.broadcast %x : f32 to vector<[4]xf32>
  %7 = vector.extract %z[] : f32 from vector<f32>
  %8 = arith.constant dense<0.0> : vector<[4]xf32>
  %9 = arith.cmpf olt, %s, %s : vector<[4]xf32>
  %10 = vector.load %m[%n, %n] : memref<?x?xf32>, vector<[4]xf32>
  vector.transfer_write %0, %m[%n, %n] : vector<4x4xf32>, memref<?x?xf32>
  vector.print punctuation <newline>
  vector.print %s : vector<[4]xf32>
  return
}

// -----
module attributes {gpu.container_module} {
  gpu.module @kernels {
    func.func @helper() { return }
    gpu.func @kernel(%x: f32, %m: memref<?xf32>) kernel {
      %i = gpu.thread_id x
      memref.store %x, %m[%i] : memref<?xf32>
      func.call @helper() : () -> ()
      gpu.return
    }
  }
  func.func @host(%x: f32, %m: memref<?xf32>, %n: index) {
    gpu.launch_func @kernels::@kernel blocks in (%n, %n, %n) threads in (%n, %n, %n)
        args(%x : f32, %m : memref<?xf32>)
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
               threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
      memref.store %x, %m[%tx] : memref<?xf32>
      gpu.terminator
    }
    %token, %value = async.execute -> !async.value<f32> {
      async.yield %x : f32
    }
    omp.parallel {
      omp.terminator
    }
    return
  }
}

// -----
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %found = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled, %loops:2 = transform.structured.tile_using_for %found tile_sizes [4, 4]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.apply_patterns to %root {
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    transform.yield
  }
}

// -----
llvm.mlir.global external thread_local @counter(0 : i32) {addr_space = 0 : i32} : i32
llvm.mlir.global internal constant @pair() : !llvm.struct<(i32, ptr)> {
  %0 = llvm.mlir.zero : !llvm.struct<(i32, ptr)>
  llvm.return %0 : !llvm.struct<(i32, ptr)>
}
llvm.func @takes(!llvm.struct<"named", (i32)>, !llvm.struct<packed (i8, i32)>)
llvm.func weak_odr coldcc @low(%p: !llvm.ptr {llvm.align = 8 : i64}, %i: i32, %x: f32, %v: vector<2x!llvm.ptr>) -> (i32 {llvm.noundef}) attributes {passthrough = ["nounwind"]} {
  %0 = llvm.load volatile %p : !llvm.ptr -> i32
  %1 = llvm.load %p atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32
  %2 = llvm.or disjoint %i, %i : i32
  %3 = llvm.sdiv exact %i, %i : i32
  %4 = llvm.zext nneg %i : i32 to i64
  %5 = llvm.trunc %4 overflow<nsw> : i64 to i32
  %6 = llvm.call %p(%i) : !llvm.ptr, (i32) -> i32
  %7 = llvm.call coldcc @low(%p, %i, %x, %v) : (!llvm.ptr {llvm.nonnull}, i32, f32, vector<2x!llvm.ptr>) -> (i32 {llvm.noundef})
  %8 = llvm.atomicrmw add %p, %i monotonic : !llvm.ptr, i32
  %9 = llvm.intr.ctpop(%i) : (i32) -> i32
  %10 = llvm.getelementptr inbounds|nuw %p[-1] : (!llvm.ptr) -> !llvm.ptr, i8
  %11 = llvm.alloca inalloca %i x i32 : (i32) -> !llvm.ptr
  %12 = llvm.mlir.constant("ab") : !llvm.array<2 x i8>
  %13 = llvm.inline_asm has_side_effects "nop", "=r" : () -> i32
  %14 = llvm.getelementptr %v[%i] : (vector<2x!llvm.ptr>, i32) -> vector<2x!llvm.ptr>, i8
  llvm.switch %i : i32, ^done [
    0: ^done,
    1: ^done
  ]
^done:
  llvm.return %0 : i32
}

// -----
func.func @located(%x: f32 loc("a.mlir":1:2)) {
  %0 = arith.addf %x, %x : f32 loc(#first)
  %1 = arith.addf %x, %x : f32 loc(callsite("f" at fused<"why">["a.mlir":1:2 to 3:4, unknown]))
  return loc(unknown)
} loc(#first)
#first = loc("a.mlir":3:4)
