// Toy's functions for models, for rules to name. They are apart from Toy.td, so that a project's
// own `Toy_ExpOp` can stand beside that.
#ifndef TOY_MODELS_TD
#define TOY_MODELS_TD

include "toy/Toy.td"

def Toy_AbsOp : Toy_UnaryOp<"abs">;
def Toy_ExpOp : Toy_UnaryOp<"exp">;
def Toy_LogOp : Toy_UnaryOp<"log">;
def Toy_SqrtOp : Toy_UnaryOp<"sqrt">;
def Toy_TanhOp : Toy_UnaryOp<"tanh">;
def Toy_SinOp : Toy_UnaryOp<"sin">;
def Toy_CosOp : Toy_UnaryOp<"cos">;
def Toy_MaximumOp : Toy_BinaryOp<"maximum">;
def Toy_MinimumOp : Toy_BinaryOp<"minimum">;
def Toy_PowOp : Toy_BinaryOp<"pow">;
def Toy_GreaterOp : Toy_BinaryOp<"greater">;
def Toy_BroadcastOp : Toy_BinaryOp<"broadcast">;

// With no axis, it is of all elements.
class Toy_ReductionOp<string mnemonic> : Toy_UnaryOp<mnemonic> {
  let arguments = (ins F64Tensor:$input, OptionalAttr<I64Attr>:$axis);
  let builders = [OpBuilder<(ins "::mlir::Value":$input, "::mlir::IntegerAttr":$axis)>];
}

def Toy_SumOp : Toy_ReductionOp<"sum">;
def Toy_MaxOp : Toy_ReductionOp<"max">;
def Toy_MeanOp : Toy_ReductionOp<"mean">;

#endif // TOY_MODELS_TD
