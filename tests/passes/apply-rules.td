include "toy/Toy.td"

def Toy_TwiceOp : Toy_Op<"twice", [Pure]> {
  let arguments = (ins F64Tensor:$input);
  let results = (outs F64Tensor:$output);
}

def TwiceIsASum : Pat<(Toy_TwiceOp $x), (Toy_AddOp $x, $x)>;
