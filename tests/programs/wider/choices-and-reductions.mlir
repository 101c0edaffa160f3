// Switches, regions of several blocks, and parallel loops with results.
func.func @by_branch(%flag: i32) -> i32 {
  %ten = arith.constant 10 : i32
  %twenty = arith.constant 20 : i32
  cf.switch %flag : i32, [
    default: ^done(%flag : i32),
    1: ^sum(%ten, %twenty : i32, i32),
    -2: ^twenty,
    3: ^done(%ten : i32)
  ]
^sum(%a: i32, %b: i32):
  %sum = arith.addi %a, %b : i32
  cf.br ^done(%sum : i32)
^twenty:
  cf.br ^done(%twenty : i32)
^done(%result: i32):
  return %result : i32
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %low = arith.constant -2 : index
  %first = arith.constant dense<[1, 2]> : tensor<2xi32>
  scf.for %i = %low to %c4 step %c1 {
    %flag = arith.index_cast %i : index to i32
    %chosen = func.call @by_branch(%flag) : (i32) -> i32
    %t, %n = scf.index_switch %i -> tensor<2xi32>, index
    case 0 {
      scf.yield %first, %c4 : tensor<2xi32>, index
    }
    case 2 {
      %u = tensor.insert %chosen into %first[%c1] : tensor<2xi32>
      scf.yield %u, %c2 : tensor<2xi32>, index
    }
    default {
      %u = tensor.splat %chosen : tensor<2xi32>
      scf.yield %u, %i : tensor<2xi32>, index
    }
    %size = scf.execute_region -> index {
      %is_negative = index.cmp slt(%n, %c0)
      cf.cond_br %is_negative, ^negate, ^keep(%n : index)
    ^negate:
      %negated = index.sub %c0, %n
      cf.br ^keep(%negated : index)
    ^keep(%kept: index):
      scf.yield %kept : index
    }
    %last = tensor.extract %t[%c1] : tensor<2xi32>
    %wide = arith.index_cast %last : i32 to index
    %both = vector.from_elements %wide, %size : vector<2xindex>
    vector.print %both : vector<2xindex>
  }

  %one = arith.constant 1.0 : f32
  %sum, %product = scf.parallel (%i, %j) = (%c1, %c0) to (%c4, %c4) step (%c1, %c2) init (%c4, %one) -> (index, f32) {
    %term = arith.addi %i, %j : index
    %integer = arith.index_cast %term : index to i32
    %factor = arith.sitofp %integer : i32 to f32
    scf.reduce(%term, %factor : index, f32) {
    ^bb0(%a: index, %b: index):
      %c = arith.addi %a, %b : index
      scf.reduce.return %c : index
    }, {
    ^bb0(%a: f32, %b: f32):
      %c = arith.mulf %a, %b : f32
      scf.reduce.return %c : f32
    }
  }
  vector.print %sum : index
  vector.print %product : f32
  %most, %least, %total = affine.parallel (%i, %j) = (0, 1) to (3, 3) reduce ("addi", "minimumf", "addf") -> (i32, f32, f32) {
    %k = affine.apply affine_map<(i, j) -> (i * 2 + j - 9)>(%i, %j)
    %integer = arith.index_cast %k : index to i32
    %x = arith.sitofp %integer : i32 to f32
    affine.yield %integer, %x, %x : i32, f32, f32
  }
  vector.print %most : i32
  vector.print %least : f32
  vector.print %total : f32

  %grid = arith.constant dense<[[1, 2], [3, 4], [5, 6], [7, 8]]> : tensor<4x2xi32>
  %squared = scf.forall (%i) = (0) to (%c4) step (2) shared_outs(%out = %grid) -> tensor<4x2xi32> {
    %row = tensor.extract_slice %out[%i, 0] [1, 2] [1, 1] : tensor<4x2xi32> to tensor<2xi32>
    %square = scf.execute_region -> tensor<2xi32> {
      %s = arith.muli %row, %row : tensor<2xi32>
      scf.yield %s : tensor<2xi32>
    }
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %square into %out[%i, 0] [1, 2] [1, 1] : tensor<2xi32> into tensor<4x2xi32>
    }
  }
  %padding = arith.constant 0 : i32
  %all = vector.transfer_read %squared[%c0, %c0], %padding : tensor<4x2xi32>, vector<4x2xi32>
  vector.print %all : vector<4x2xi32>
  scf.forall (%i, %j) in (2, %c1) {
    vector.print %i : index
  }
  return
}

// Output:
// ( 20, 2 )
// ( 18446744073709551615, 1 )
// ( 2, 4 )
// ( 30, 1 )
// ( 2, 2 )
// ( 10, 3 )
// 22
// 360
// -33
// -8
// -33
// ( ( 1, 4 ), ( 3, 4 ), ( 25, 36 ), ( 7, 8 ) )
// 0
// 1
