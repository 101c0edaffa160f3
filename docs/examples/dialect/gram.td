// gram.td
include "toy/Toy.td"

def GramOp : Toy_Op<"gram", [Pure]> {
  let summary = "The products of each row with each row";
  let arguments = (ins F64Tensor:$rows);
  let results = (outs F64Tensor:$products);
}

def ExpandGram : Pat<(GramOp $m), (Toy_MatmulOp $m, (Toy_TransposeOp $m))>;
