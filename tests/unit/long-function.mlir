// A function that is long enough to be read in parts, with all that makes one op depend on another.
#map = affine_map<(d0) -> (d0)>
#loc1 = loc("a.py":1:1)
#loc2 = loc("a.py":2:1)
#loc3 = loc(callsite(#loc1 at #loc2))
"builtin.module"() <{sym_name = "net"}> ({
  func.func private @helper(i32) -> i32
  func.func @straight(%a: i32, %t: tensor<4xf32>, %m: memref<4xf32>, %n: index) -> i32 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index loc(#loc1)
    %one = arith.constant 1 : i32 loc(#loc3)
    %half = arith.constant 0.5 : f32
    %x1 = arith.addi %a, %one : i32
    %x2 = "arith.muli"(%x1, %one) : (i32, i32) -> i32
    %x3 = func.call @helper(%x2) : (i32) -> i32
    %e1 = tensor.empty() : tensor<4xf32>
    %g1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]}
        ins(%t : tensor<4xf32>) outs(%e1 : tensor<4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %s = arith.addf %in, %half : f32
      linalg.yield %s : f32
    } -> tensor<4xf32>
    %u1 = net.source {size = 3} : i32
    %u2 = net.twice %u1, %x3 : i32 -> i32
    %x4 = arith.subi %u2, %x3 : i32
    %x5 = arith.subi %x4, %u2 : i32
    net.loop %i from %c0 to %n {
      %w = net.step %i : index
      net.use %w, %x5
    }
    %p:2 = "net.pair"(%x5) : (i32) -> (i32, f32)
    %x6 = arith.addi %p#0, %one : i32
    %y1 = arith.mulf %p#1, %half : f32
    %low, %high = "net.pair"(%x6) : (i32) -> (i32, i32)
    %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %x6) -> (i32) {
      %l1 = arith.addi %sum, %one : i32
      %l2 = arith.muli %l1, %low : i32
      %l3 = arith.subi %l2, %high : i32
      %v = memref.load %m[%i] : memref<4xf32>
      %v1 = arith.addf %v, %y1 : f32
      %v2 = arith.mulf %v1, %half : f32
      memref.store %v2, %m[%i] : memref<4xf32>
      %less = arith.cmpi slt, %l3, %one : i32
      %l4 = scf.if %less -> (i32) {
        scf.yield %l1 : i32
      } else {
        scf.yield %l2 : i32
      }
      %l5 = arith.addi %l4, %l3 : i32 // a comment, with a { in it
      %l6 = arith.addi %l5, %l4 : i32 %l7 = arith.addi %l6, %l5 : i32
      %l8 = arith.addi %l7, %l6 : i32
      %l9 = arith.addi %l8, %l7 : i32
      %l10 = net.thing %l9 {text = "}"}
      %l11 = arith.addi %l10, %l8 : i32
      %l12 = arith.addi %l11, %l9 : i32
      %l13 = arith.addi %l12, %l11 : i32
      %l14 = arith.addi %l13, %l12 : i32
      %l15 = arith.addi %l14, %l13 : i32
      %l16 = arith.addi %l15, %l14 : i32
      %l17 = arith.addi %l16, %l15 : i32
      %l18 = arith.addi %l17, %l16 : i32
      %l19 = arith.addi %l18, %l17 : i32
      scf.yield %l19 : i32
    }
    %e2 = tensor.empty() : tensor<4xf32>
    %g2 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]}
        ins(%g1 : tensor<4xf32>) outs(%e2 : tensor<4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %s = arith.mulf %in, %half : f32
      linalg.yield %s : f32
    } -> tensor<4xf32>
    %k1 = arith.addi %n, %c1 : index
    %k2 = affine.apply #map(%k1)
    affine.for %i = 0 to %k2 {
      %v = affine.load %m[%i] : memref<4xf32>
      affine.store %v, %m[%i] : memref<4xf32>
    }
    %x7 = arith.addi %r, %x1 : i32
    %x8 = arith.addi %x7, %x2 : i32
    %x9 = arith.addi %x8, %x3 : i32
    %x10 = arith.addi %x9, %x8 : i32
    %x11 = arith.addi %x10, %x9 : i32
    %x12 = arith.addi %x11, %x10 : i32
    %x13 = arith.addi %x12, %x11 : i32
    %x14 = arith.addi %x13, %x12 : i32
    return %x14 : i32
  }
  func.func @branching(%a: i32, %flag: i1) -> i32 {
    %one = arith.constant 1 : i32
    %b1 = arith.addi %a, %one : i32
    %b2 = arith.addi %b1, %one : i32
    %b3 = arith.addi %b2, %b1 : i32
    %b4 = arith.addi %b3, %b2 : i32
    cf.br ^first
  ^second(%given: i32):
    %s1 = arith.addi %given, %late : i32
    %s2 = arith.addi %s1, %b4 : i32
    %s3 = net.thing %s2, %late
    %s4 = arith.addi %s3, %s2 : i32
    %s5 = arith.addi %s4, %s2 : i32
    %s6 = arith.addi %s5, %s4 : i32
    cf.cond_br %flag, ^last(%s6 : i32), ^second(%s5 : i32)
  ^first:
    %f1 = arith.muli %b4, %b3 : i32
    %f2 = arith.muli %f1, %b4 : i32
    %late = arith.muli %f2, %f1 : i32
    %f3 = arith.muli %late, %f2 : i32
    %f4 = arith.muli %f3, %f2 : i32
    %f5 = arith.muli %f4, %f3 : i32
    cf.br ^second(%f5 : i32)
  ^last(%result: i32):
    %z1 = arith.subi %result, %one : i32
    %z2 = arith.subi %z1, %one : i32
    %z3 = arith.subi %z2, %z1 : i32
    %z4 = arith.subi %z3, %z2 : i32
    %z5 = arith.subi %z4, %z3 : i32
    %z6 = arith.subi %z5, %z4 : i32
    %z7 = arith.subi %z6, %z5 : i32
    return %z7 : i32
  }
}) {net.version = 2} : () -> ()
