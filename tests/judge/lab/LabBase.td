// The enums, types and attributes of `lab`, a dialect that exists to be read by both toyc and a
// tool that MLIR generates. Nothing in it needs C++ of its own.
#ifndef LAB_BASE
#define LAB_BASE

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Lab_Dialect : Dialect {
  let name = "lab";
  let summary = "One of each thing that TableGen can declare";
  let cppNamespace = "::lab";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

def Lab_Bold : I32BitEnumCaseBit<"bold", 0>;
def Lab_Slanted : I32BitEnumCaseBit<"slanted", 1>;

let cppNamespace = "::lab" in {
  // Stored as plain integers. One case is no keyword, so it is written as a string.
  def Lab_Side : I32EnumAttr<"Side", "a side", [
    I32EnumAttrCase<"Left", 0, "left">, I32EnumAttrCase<"Right", 1, "right">,
    I32EnumAttrCase<"Both", 5, "both ways">]>;
  def Lab_Level : I64EnumAttr<"Level", "a level", [
    I64EnumAttrCase<"low", 1>, I64EnumAttrCase<"high", 2>]>;
  def Lab_Access : I32BitEnumAttr<"Access", "kinds of access", [
    I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"read", 0>,
    I32BitEnumAttrCaseBit<"write", 1>, I32BitEnumAttrCaseBit<"run", 3>]>;

  def Lab_Color : I32Enum<"Color", "a color", [
    I32EnumCase<"Red", 0, "red">, I32EnumCase<"Green", 1, "green">,
    I32EnumCase<"Blue", 2, "blue">]>;

  def Lab_Style : I32BitEnum<"Style", "styles", [
    I32BitEnumCaseNone<"plain">, Lab_Bold, Lab_Slanted, I32BitEnumCaseBit<"wide", 2>,
    BitEnumCaseGroup<"loud", [Lab_Bold, Lab_Slanted], "loud">]> {
    let separator = ", ";
    let printBitEnumPrimaryGroups = 1;
  }
}

def Lab_ColorAttr : EnumAttr<Lab_Dialect, Lab_Color, "color">;
def Lab_StyleAttr : EnumAttr<Lab_Dialect, Lab_Style, "style"> {
  let assemblyFormat = "`<` $value `>`";
}

class Lab_Type<string name, string word, dag fields, string format> : TypeDef<Lab_Dialect, name> {
  let mnemonic = word;
  let summary = "a " # word;
  let parameters = fields;
  let assemblyFormat = format;
}

def Lab_Token : TypeDef<Lab_Dialect, "Token"> {
  let mnemonic = "token";
  let summary = "a token";
}
def Lab_Point : Lab_Type<"Point", "point", (ins "unsigned":$rank), "`<` $rank `>`">;
def Lab_Box : Lab_Type<"Box", "box", (ins "::mlir::Type":$content), "`<` $content `>`">;
def Lab_Real : Lab_Type<"Real", "real", (ins AnyFloat:$storage), "`<` $storage `>`">;
def Lab_Grid : Lab_Type<"Grid", "grid",
  (ins "int":$rows, "int64_t":$columns, "::mlir::Type":$cell), "`<` params `>`">;
def Lab_Field : Lab_Type<"Field", "field",
  (ins "unsigned":$width, OptionalParameter<"std::optional<int>">:$offset,
       DefaultValuedParameter<"bool", "false">:$packed), "`<` struct(params) `>`">;
def Lab_Block : Lab_Type<"Block", "block",
  (ins ArrayRefParameter<"int64_t">:$sizes, "::mlir::Type":$cell),
  "`<` `[` $sizes `]` `of` $cell `>`">;
def Lab_Record : Lab_Type<"Record", "record",
  (ins StringRefParameter<>:$name, OptionalArrayRefParameter<"::mlir::Type">:$members),
  "`<` $name (`:` `(` $members^ `)`)? `>`">;
def Lab_Queue : Lab_Type<"Queue", "queue",
  (ins DefaultValuedParameter<"unsigned", "1">:$depth), "(`<` $depth^ `>`)?">;
def Lab_Maybe : Lab_Type<"Maybe", "maybe",
  (ins OptionalParameter<"::mlir::Type">:$content), "`<` (`of` $content^) : (`?`)? `>`">;
def Lab_Tagged : Lab_Type<"Tagged", "tagged",
  (ins EnumParameter<Lab_Color>:$color, "::mlir::Attribute":$tag), "`<` $color `,` $tag `>`">;
def Lab_Line : Lab_Type<"Line", "line", (ins Lab_Point:$from, Lab_Point:$to),
  "`<` $from `->` qualified($to) `>`">;

class Lab_Attr<string name, string word, dag fields, string format, list<Trait> traits = []>
    : AttrDef<Lab_Dialect, name, traits> {
  let mnemonic = word;
  let summary = "a " # word;
  let parameters = fields;
  let assemblyFormat = format;
}

def Lab_MarkAttr : AttrDef<Lab_Dialect, "Mark"> {
  let mnemonic = "mark";
}
def Lab_VersionAttr : Lab_Attr<"Version", "version",
  (ins "unsigned":$first, "unsigned":$second), "`<` params `>`">;
def Lab_RangeAttr : Lab_Attr<"Range", "range",
  (ins "int64_t":$low, "int64_t":$high, DefaultValuedParameter<"int64_t", "1">:$step),
  "`<` struct($low, $high, $step) `>`">;
def Lab_NoteAttr : Lab_Attr<"Note", "note",
  (ins "::mlir::StringAttr":$text, OptionalParameter<"::mlir::IntegerAttr">:$weight),
  "`<` $text (`,` `weight` `=` $weight^)? `>`">;
def Lab_ZeroAttr : Lab_Attr<"Zero", "zero",
  (ins AttributeSelfTypeParameter<"">:$type, "bool":$exact), "`<` $exact `>`",
  [TypedAttrInterface]>;
def Lab_ReleaseAttr : Lab_Attr<"Release", "release",
  (ins StringRefParameter<>:$name, Lab_VersionAttr:$version,
       OptionalParameter<"::lab::StyleAttr">:$style),
  "`<` $name `,` struct($version, $style) `>`">;
def Lab_HistoryAttr : ArrayOfAttr<Lab_Dialect, "History", "history", "::lab::VersionAttr">;

#endif // LAB_BASE
