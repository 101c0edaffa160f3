// The built-in toy dialect. Include this to add ops and rewrites to it.

#ifndef TOY_TD
#define TOY_TD

include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy_Dialect : Dialect {
  let name = "toy";
  let cppNamespace = "::mlir::toy";
  let summary = "The tutorial's ops on tensors of f64";
  // For toyc: the built-in ops stay.
  bit extendsBuiltIn = 1;
}

// The base of an op of your own. One that takes tensors and gives one is a function in Toy.
class Toy_Op<string mnemonic, list<Trait> traits = []> : Op<Toy_Dialect, mnemonic, traits>;

// Matches the value of a constant all of whose elements are this number: Toy_Splat<"1.0">.
class Toy_Splat<string number> : AttrConstraint<
  And<[CPred<"::llvm::isa<::mlir::DenseFPElementsAttr>($_self)">,
       CPred<"::llvm::cast<::mlir::DenseElementsAttr>($_self).isSplat()">,
       CPred<"::llvm::cast<::mlir::DenseElementsAttr>($_self).getSplatValue<::llvm::APFloat>()"
             ".isExactlyValue(" # number # ")">]>,
  "elements that are all " # number>;

def Toy_StructType : DialectType<Toy_Dialect, CPred<"::llvm::isa<StructType>($_self)">, "a struct">;
def Toy_Type : AnyTypeOf<[F64Tensor, Toy_StructType]>;

// These are declared so that rules can name them. Their syntax and checks are toyc's own.
class Toy_BuiltInOp<string mnemonic, list<Trait> traits = []> : Toy_Op<mnemonic, traits> {
  bit isBuiltIn = 1;
}

class Toy_UnaryOp<string mnemonic> : Toy_BuiltInOp<mnemonic, [Pure]> {
  let arguments = (ins F64Tensor:$input);
  let results = (outs F64Tensor:$result);
  let builders = [OpBuilder<(ins "::mlir::Value":$input)>];
}

class Toy_BinaryOp<string mnemonic> : Toy_BuiltInOp<mnemonic, [Pure]> {
  let arguments = (ins F64Tensor:$lhs, F64Tensor:$rhs);
  let results = (outs F64Tensor:$result);
  let builders = [OpBuilder<(ins "::mlir::Value":$lhs, "::mlir::Value":$rhs)>];
}

def Toy_AddOp : Toy_BinaryOp<"add">;
def Toy_SubOp : Toy_BinaryOp<"sub">;
def Toy_MulOp : Toy_BinaryOp<"mul">;
def Toy_DivOp : Toy_BinaryOp<"div">;
def Toy_MatmulOp : Toy_BinaryOp<"matmul">;
def Toy_NegOp : Toy_UnaryOp<"neg">;
def Toy_TransposeOp : Toy_UnaryOp<"transpose">;
def Toy_ReshapeOp : Toy_UnaryOp<"reshape">;
def Toy_CastOp : Toy_UnaryOp<"cast">;

def Toy_ConstantOp : Toy_BuiltInOp<"constant", [Pure]> {
  let arguments = (ins F64ElementsAttr:$value);
  let results = (outs F64Tensor:$result);
  let builders = [OpBuilder<(ins "::mlir::DenseElementsAttr":$value)>];
}

def Toy_ScalarAttr : FloatElementsAttr<64> {
  let constBuilderCall = "::mlir::DenseElementsAttr::get("
                         "::mlir::RankedTensorType::get({}, $_builder.getF64Type()), $0)";
}

// A tensor with no dimensions, for the result of a rule: (Toy_ConstantOp Toy_Scalar<"2.0">).
class Toy_Scalar<string number> : ConstantAttr<Toy_ScalarAttr, number>;

def Toy_PrintOp : Toy_BuiltInOp<"print"> {
  let arguments = (ins AnyTypeOf<[F64Tensor, F64MemRef]>:$input);
}

def Toy_StructConstantOp : Toy_BuiltInOp<"struct_constant", [Pure]> {
  let arguments = (ins ArrayAttr:$value);
  let results = (outs Toy_StructType:$result);
}

def Toy_StructAccessOp : Toy_BuiltInOp<"struct_access", [Pure]> {
  let arguments = (ins Toy_StructType:$input, I64Attr:$index);
  let results = (outs Toy_Type:$result);
}

def Toy_GenericCallOp : Toy_BuiltInOp<"generic_call"> {
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<Toy_Type>:$inputs);
  let results = (outs Variadic<Toy_Type>:$outputs);
}

def Toy_ReturnOp : Toy_BuiltInOp<"return", [Terminator]> {
  let arguments = (ins Variadic<AnyType>:$inputs);
}

#endif // TOY_TD
