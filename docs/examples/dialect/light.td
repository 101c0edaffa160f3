// light.td
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Light : Dialect {
  let name = "light";
  let useDefaultTypePrinterParser = 1;
}

def Color : TypeDef<Light, "Color"> {
  let mnemonic = "color";
  let summary = "a color";
  let parameters = (ins "unsigned":$bits);
  let assemblyFormat = "`<` $bits `>`";
}

def MixOp : Op<Light, "mix", [Pure, AllTypesMatch<["a", "b", "mixed"]>]> {
  let summary = "Mixes two colors";
  let arguments = (ins Color:$a, Color:$b, ConfinedAttr<I32Attr, [IntMaxValue<100>]>:$percent);
  let results = (outs Color:$mixed);
  let assemblyFormat = "$a `with` $percent `of` $b attr-dict `:` qualified(type($mixed))";
}

def MixWithItself : Pat<(MixOp $c, $c, $_), (replaceWithValue $c)>;
