func.func @values(%x: f32, %total: i32) {
  %a = arith.addi %x, %x : i32  // error: '%x' is used as i32, but it has type f32
  %b = arith.muli %x, %x : i32
  %c = arith.addi %totl, %total : i32  // error: did you mean '%total'?
  %c = arith.addi %total, %total : i32  // error: redefinition of '%c'
  return
}

func.func @dominance(%c: i1) -> i1 {
  cf.cond_br %c, ^one, ^two
^one:
  %x = arith.constant true
  cf.br ^two
^two:
  return %x : i1  // error: does not dominate this use
}

func.func @blocks(%c: i1) {
  cf.br ^next(%c : i1)  // error: the target block expects 0
^next:
  cf.br ^nowhere  // error: undefined block '^nowhere'
}

func.func @terminator() {
  %x = arith.constant true  // error: does not end with a terminator
}

func.func @result(%x: f32) -> f64 {
  return %x : f32  // error: has type f32, but the function's result type expects f64
}

func.func @calls(%x: f32) {
  %a = call @result(%x) : (f32) -> f32  // error: '@result' gives f64
  call @reslut() : () -> ()  // error: did you mean '@result'?
  return
}

func.func private @calls()  // error: redefinition of symbol '@calls'

// -----
func.func @calls(%m: memref<4x4xf32>, %i: index) {
  %x = memref.load %m[%i] : memref<4x4xf32>  // error: needs 2 indices
  %y = affine.apply #missing(%i)  // error: undefined alias '#missing'
  return
}

toy.func @shapes(%a: tensor<2xf64>, %b: tensor<3xf64>) {
  %c = toy.mul %a, %b : (tensor<2xf64>, tensor<3xf64>) -> tensor<*xf64>  // error: cannot multiply
  toy.return
}

// -----
llvm.func @printf(!llvm.ptr, ...) -> i32
memref.global "secret" @table : memref<2xf32>  // error: must be public, private or nested

func.func @details(%p: !llvm.ptr, %m: memref<2x3xf32>, %v: vector<4xf32>) {
  %n = llvm.call @printf(%p) : (!llvm.ptr) -> i32  // error: needs 'vararg(!llvm.func<i32 (ptr, ...)>)'
  %a = memref.collapse_shape %m [[1, 0]] : memref<2x3xf32> into memref<6xf32>  // error: in order
  %b = vector.reduction <sum>, %v : vector<4xf32> into f32  // error: its kind to be one of: add
  return
}

func.func @regions(%n: index, %m: memref<4xf32>) {
  scf.for %i = %n to %i step %n {  // error: '%i' is defined only inside this operation
  }
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%m : memref<4xf32>) {
  ^bb0(%x: f32):
    my.yield %x : f32  // error: does not end with linalg.yield
  }
  return
}

func.func @other_space(%m: memref<8xf32, 1>) {
  %s = memref.subview %m[0] [4] [1] : memref<8xf32, 1> to memref<?xf32, 1>  // error: has sizes that are not those of
  return
}

func.func @spaces_part_words(%a: !my.kind<max y>) -> !my.kind<maxy> {
  return %a : !my.kind<maxy>  // error: but it has type
}

func.func private @too_wide() attributes {a = array<i8: 300>}  // error: 300 does not fit in i8
func.func private @no_hex() attributes {a = dense<"zz01"> : tensor<1xi8>}  // error: starts with '0x'
