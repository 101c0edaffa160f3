// The functions that mlir-runner's libraries give a program, with the same output. Those that a
// program declares are compiled along with it.
//
// The many `printMemref...` differ only in their element and in how they are called, so
// cli/runner_library.c writes those that are wanted, and the `@element` that they lead to.

llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @dprintf(i32, !llvm.ptr, ...) -> i32
llvm.func @putchar(i32) -> i32
llvm.func @memmove(!llvm.ptr, !llvm.ptr, i64) -> !llvm.ptr
llvm.func @clock_gettime(i32, !llvm.ptr) -> i32
llvm.mlir.global internal constant @text_format("%s\00")
llvm.mlir.global internal constant @base_format("Memref base@ = %p\00")
llvm.mlir.global internal constant @flops_format("%lf GFLOPS\0A\00")

func.func @printF32(%x: f32) {
  vector.print %x : f32 punctuation <no_punctuation>
  return
}

func.func @printF64(%x: f64) {
  vector.print %x : f64 punctuation <no_punctuation>
  return
}

func.func @printF16(%bits: i16) {
  %x = arith.bitcast %bits : i16 to f16
  vector.print %x : f16 punctuation <no_punctuation>
  return
}

func.func @printBF16(%bits: i16) {
  %x = arith.bitcast %bits : i16 to bf16
  vector.print %x : bf16 punctuation <no_punctuation>
  return
}

func.func @printI64(%x: i64) {
  vector.print %x : i64 punctuation <no_punctuation>
  return
}

func.func @printU64(%x: index) {
  vector.print %x : index punctuation <no_punctuation>
  return
}

func.func @printOpen() {
  vector.print punctuation <open>
  return
}

func.func @printClose() {
  vector.print punctuation <close>
  return
}

func.func @printComma() {
  vector.print punctuation <comma>
  return
}

func.func @printNewline() {
  vector.print punctuation <newline>
  return
}

func.func @printString(%text: !llvm.ptr) {
  %format = llvm.mlir.addressof @text_format : !llvm.ptr
  %0 = llvm.call @printf(%format, %text) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, !llvm.ptr) -> i32
  return
}

func.func @printFlops(%flops: f64) {
  %stderr = arith.constant 2 : i32
  %billion = arith.constant 1.0e9 : f64
  %giga = arith.divf %flops, %billion : f64
  %format = llvm.mlir.addressof @flops_format : !llvm.ptr
  %0 = llvm.call @dprintf(%stderr, %format, %giga) vararg(!llvm.func<i32 (i32, ptr, ...)>) : (i32, !llvm.ptr, f64) -> i32
  return
}

func.func private @word(%words: !llvm.ptr, %index: i64) -> i64 {
  %address = llvm.getelementptr %words[%index] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %word = llvm.load %address : !llvm.ptr -> i64
  return %word : i64
}

func.func private @second_pointer(%words: !llvm.ptr) -> !llvm.ptr {
  %address = llvm.getelementptr %words[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %pointer = llvm.load %address : !llvm.ptr -> !llvm.ptr
  return %pointer : !llvm.ptr
}

func.func private @nanoseconds() -> i64 {
  %realtime = arith.constant 0 : i32
  %one = arith.constant 1 : i64
  %billion = arith.constant 1000000000 : i64
  %time = llvm.alloca %one x !llvm.array<2 x i64> : (i64) -> !llvm.ptr
  %0 = llvm.call @clock_gettime(%realtime, %time) : (i32, !llvm.ptr) -> i32
  %seconds = llvm.load %time : !llvm.ptr -> i64
  %fraction = call @word(%time, %one) : (!llvm.ptr, i64) -> i64
  %whole = arith.muli %seconds, %billion : i64
  %sum = arith.addi %whole, %fraction : i64
  return %sum : i64
}

func.func @_mlir_ciface_nanoTime() -> i64 {
  %now = call @nanoseconds() : () -> i64
  return %now : i64
}

func.func @rtclock() -> f64 {
  %billion = arith.constant 1.0e9 : f64
  %now = call @nanoseconds() : () -> i64
  %real = arith.sitofp %now : i64 to f64
  %seconds = arith.divf %real, %billion : f64
  return %seconds : f64
}

func.func private @lanes(%data: !llvm.ptr) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %four = arith.constant 4 : i64
  vector.print str "("
  scf.for %i = %zero to %four step %one : i64 {
    %follows = arith.cmpi ne, %i, %zero : i64
    scf.if %follows {
      vector.print punctuation <comma>
    }
    %address = llvm.getelementptr %data[%i] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %lane = llvm.load %address : !llvm.ptr -> f32
    vector.print %lane : f32 punctuation <no_punctuation>
  }
  vector.print str ")"
  return
}

func.func private @character(%data: !llvm.ptr, %offset: i64) {
  %address = llvm.getelementptr %data[%offset] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %byte = llvm.load %address : !llvm.ptr -> i8
  %character = arith.extui %byte : i8 to i32
  %0 = llvm.call @putchar(%character) : (i32) -> i32
  return
}

func.func private @square(%data: !llvm.ptr, %offset: i64) {
  %address = llvm.getelementptr %data[%offset] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<16 x f32>
  %second = llvm.getelementptr %address[4] : (!llvm.ptr) -> !llvm.ptr, f32
  %third = llvm.getelementptr %address[8] : (!llvm.ptr) -> !llvm.ptr, f32
  %fourth = llvm.getelementptr %address[12] : (!llvm.ptr) -> !llvm.ptr, f32
  vector.print str "("
  call @lanes(%address) : (!llvm.ptr) -> ()
  vector.print str ",   "
  call @lanes(%second) : (!llvm.ptr) -> ()
  vector.print str ",   "
  call @lanes(%third) : (!llvm.ptr) -> ()
  vector.print str ",  "
  call @lanes(%fourth) : (!llvm.ptr) -> ()
  vector.print str ")"
  return
}

func.func private @list(%words: !llvm.ptr, %count: i64) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  vector.print str "["
  scf.for %i = %zero to %count step %one : i64 {
    %follows = arith.cmpi ne, %i, %zero : i64
    scf.if %follows {
      vector.print punctuation <comma>
    }
    %word = func.call @word(%words, %i) : (!llvm.ptr, i64) -> i64
    vector.print %word : i64 punctuation <no_punctuation>
  }
  vector.print str "]"
  return
}

// The part of a memref that starts at `offset`, once `depth` of its indices are chosen.
func.func private @part(%kind: i64, %data: !llvm.ptr, %offset: i64, %depth: i64, %rank: i64,
                        %sizes: !llvm.ptr, %strides: !llvm.ptr) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %is_element = arith.cmpi eq, %depth, %rank : i64
  scf.if %is_element {
    func.call @element(%kind, %data, %offset) : (i64, !llvm.ptr, i64) -> ()
  } else {
    %size = func.call @word(%sizes, %depth) : (!llvm.ptr, i64) -> i64
    %stride = func.call @word(%strides, %depth) : (!llvm.ptr, i64) -> i64
    %deeper = arith.addi %depth, %one : i64
    %has_rows = arith.cmpi ne, %deeper, %rank : i64
    vector.print str "["
    scf.for %i = %zero to %size step %one : i64 {
      %follows = arith.cmpi ne, %i, %zero : i64
      scf.if %follows {
        vector.print punctuation <comma>
        scf.if %has_rows {
          vector.print punctuation <newline>
        }
        scf.for %space = %zero to %deeper step %one : i64 {
          vector.print str " "
        }
      }
      %distance = arith.muli %i, %stride : i64
      %start = arith.addi %offset, %distance : i64
      func.call @part(%kind, %data, %start, %deeper, %rank, %sizes, %strides)
          : (i64, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    }
    vector.print str "]"
  }
  return
}

// A descriptor's words are: allocated, aligned, offset, the sizes, the strides.
func.func private @shape(%rank: i64, %descriptor: !llvm.ptr) {
  %two = arith.constant 2 : i64
  %data = call @second_pointer(%descriptor) : (!llvm.ptr) -> !llvm.ptr
  %offset = call @word(%descriptor, %two) : (!llvm.ptr, i64) -> i64
  %sizes = llvm.getelementptr %descriptor[3] : (!llvm.ptr) -> !llvm.ptr, i64
  %strides = llvm.getelementptr %sizes[%rank] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %format = llvm.mlir.addressof @base_format : !llvm.ptr
  %0 = llvm.call @printf(%format, %data) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, !llvm.ptr) -> i32
  vector.print str " rank = "
  vector.print %rank : i64 punctuation <no_punctuation>
  vector.print str " offset = "
  vector.print %offset : i64 punctuation <no_punctuation>
  vector.print str " sizes = "
  call @list(%sizes, %rank) : (!llvm.ptr, i64) -> ()
  vector.print str " strides = "
  call @list(%strides, %rank) : (!llvm.ptr, i64) -> ()
  return
}

func.func private @memref(%kind: i64, %rank: i64, %descriptor: !llvm.ptr) {
  %zero = arith.constant 0 : i64
  %two = arith.constant 2 : i64
  %data = call @second_pointer(%descriptor) : (!llvm.ptr) -> !llvm.ptr
  %offset = call @word(%descriptor, %two) : (!llvm.ptr, i64) -> i64
  %sizes = llvm.getelementptr %descriptor[3] : (!llvm.ptr) -> !llvm.ptr, i64
  %strides = llvm.getelementptr %sizes[%rank] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  call @shape(%rank, %descriptor) : (i64, !llvm.ptr) -> ()
  vector.print str " data = \n"
  %is_scalar = arith.cmpi eq, %rank, %zero : i64
  scf.if %is_scalar {
    vector.print str "["
  }
  call @part(%kind, %data, %offset, %zero, %rank, %sizes, %strides)
      : (i64, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
  scf.if %is_scalar {
    vector.print str "]"
  }
  vector.print punctuation <newline>
  return
}

// The dimensions of `%from` and `%to`, two descriptors, from `depth` on. Offsets count elements.
func.func private @copy_part(%bytes: i64, %rank: i64, %depth: i64, %from: !llvm.ptr,
                             %from_offset: i64, %to: !llvm.ptr, %to_offset: i64) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %three = arith.constant 3 : i64
  %is_element = arith.cmpi eq, %depth, %rank : i64
  scf.if %is_element {
    %source = func.call @address(%from, %from_offset, %bytes) : (!llvm.ptr, i64, i64) -> !llvm.ptr
    %target = func.call @address(%to, %to_offset, %bytes) : (!llvm.ptr, i64, i64) -> !llvm.ptr
    %0 = llvm.call @memmove(%target, %source, %bytes) : (!llvm.ptr, !llvm.ptr, i64) -> !llvm.ptr
  } else {
    %size_at = arith.addi %three, %depth : i64
    %stride_at = arith.addi %size_at, %rank : i64
    %size = func.call @word(%from, %size_at) : (!llvm.ptr, i64) -> i64
    %from_stride = func.call @word(%from, %stride_at) : (!llvm.ptr, i64) -> i64
    %to_stride = func.call @word(%to, %stride_at) : (!llvm.ptr, i64) -> i64
    %deeper = arith.addi %depth, %one : i64
    %ends:2 = scf.for %i = %zero to %size step %one
        iter_args(%source = %from_offset, %target = %to_offset) -> (i64, i64) : i64 {
      func.call @copy_part(%bytes, %rank, %deeper, %from, %source, %to, %target)
          : (i64, i64, i64, !llvm.ptr, i64, !llvm.ptr, i64) -> ()
      %next_source = arith.addi %source, %from_stride : i64
      %next_target = arith.addi %target, %to_stride : i64
      scf.yield %next_source, %next_target : i64, i64
    }
  }
  return
}

func.func private @address(%descriptor: !llvm.ptr, %position: i64, %bytes: i64) -> !llvm.ptr {
  %two = arith.constant 2 : i64
  %data = call @second_pointer(%descriptor) : (!llvm.ptr) -> !llvm.ptr
  %offset = call @word(%descriptor, %two) : (!llvm.ptr, i64) -> i64
  %elements = arith.addi %offset, %position : i64
  %distance = arith.muli %elements, %bytes : i64
  %address = llvm.getelementptr %data[%distance] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  return %address : !llvm.ptr
}

// mlir-opt lowers a `memref.copy` between layouts to a call of this.
func.func @memrefCopy(%bytes: i64, %from_pair: !llvm.ptr, %to_pair: !llvm.ptr) {
  %zero = arith.constant 0 : i64
  %rank = llvm.load %from_pair : !llvm.ptr -> i64
  %from = call @second_pointer(%from_pair) : (!llvm.ptr) -> !llvm.ptr
  %to = call @second_pointer(%to_pair) : (!llvm.ptr) -> !llvm.ptr
  call @copy_part(%bytes, %rank, %zero, %from, %zero, %to, %zero)
      : (i64, i64, i64, !llvm.ptr, i64, !llvm.ptr, i64) -> ()
  return
}
