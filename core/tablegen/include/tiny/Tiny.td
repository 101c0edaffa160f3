// The built-in tiny dialect. Include this to add ops and rewrites to it.

#ifndef TINY_TD
#define TINY_TD

include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Tiny_Dialect : Dialect {
  let name = "tiny";
  let cppNamespace = "::mlir::tiny";
  let summary = "Arithmetic on ranked tensors";
  // For toyc: the built-in ops stay.
  bit extendsBuiltIn = 1;
}

// The base of an op of your own.
class Tiny_Op<string mnemonic, list<Trait> traits = []> : Op<Tiny_Dialect, mnemonic, traits>;

// Matches the value of a constant all of whose elements are this float: Tiny_Splat<"1.0">.
class Tiny_Splat<string number> : AttrConstraint<
  CPred<"::llvm::isa<::mlir::DenseFPElementsAttr>($_self) && "
        "::llvm::cast<::mlir::DenseElementsAttr>($_self).isSplat() && "
        "::llvm::cast<::mlir::DenseElementsAttr>($_self).getSplatValue<::llvm::APFloat>()"
        ".isExactlyValue(" # number # ")">,
  "floats that are all " # number>;

// These are declared so that rules can name them. Their syntax and checks are toyc's own.
class Tiny_BuiltInOp<string mnemonic, list<Trait> traits = []>
    : Tiny_Op<mnemonic, traits # [Pure]> {
  let arguments = (ins AnyRankedTensor:$lhs, AnyRankedTensor:$rhs);
  let results = (outs AnyRankedTensor:$result);
  bit isBuiltIn = 1;
}

def Tiny_AddOp : Tiny_BuiltInOp<"add", [SameOperandsAndResultType]>;
def Tiny_MulOp : Tiny_BuiltInOp<"mul", [SameOperandsAndResultType]>;
def Tiny_MatmulOp : Tiny_BuiltInOp<"matmul">;

def Tiny_ConstantOp : Tiny_BuiltInOp<"constant", [AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins ElementsAttr:$value);
}

#endif // TINY_TD
