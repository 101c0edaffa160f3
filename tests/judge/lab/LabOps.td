// The operations and rules of `lab`. Each operation has samples in ../samples/lab.txt.

include "LabBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Lab_Op<string word, dag takes, dag gives, string format, list<Trait> traits = []>
    : Op<Lab_Dialect, word, traits> {
  let summary = "The " # word # " of the laboratory";
  let arguments = takes;
  let results = gives;
  let assemblyFormat = format;
}

// Operands and types.

def Lab_BareOp : Op<Lab_Dialect, "bare"> {
  let arguments = (ins I32:$input, I64Attr:$count);
  let results = (outs F32:$output);
}
def Lab_CallOp : Lab_Op<"call", (ins Variadic<AnyType>:$inputs), (outs Variadic<AnyType>:$outputs),
  "`(` operands `)` attr-dict `:` functional-type(operands, results)">;
def Lab_PairOp : Lab_Op<"pair", (ins AnyInteger:$first, AnyFloat:$second),
  (outs AnyType:$left, AnyType:$right),
  "operands attr-dict-with-keyword `:` type(operands) `->` type(results)">;
def Lab_BuiltOp : Lab_Op<"built", (ins Index:$at, Variadic<I32>:$items, Lab_Token:$after),
  (outs I1:$done), "$at `[` $items `]` `after` $after attr-dict">;
def Lab_MoveOp : Lab_Op<"move", (ins Lab_Point:$from), (outs Lab_Point:$to),
  "$from attr-dict `:` type($from) `to` qualified(type($to))">;
def Lab_MaybeOp : Lab_Op<"maybe", (ins Optional<AnyType>:$input), (outs Optional<AnyType>:$output),
  "(`from` $input^ `:` type($input)) : (`nothing`)? (`->` type($output)^)? attr-dict">;
def Lab_SegmentsOp : Lab_Op<"segments",
  (ins Variadic<AnyType>:$inputs, Optional<I1>:$guard, Index:$size, Variadic<Index>:$steps), (outs),
  [{ $size (`ins` `(` $inputs^ `:` type($inputs) `)`)? (`if` $guard^)? `[` $steps `]` attr-dict }],
  [AttrSizedOperandSegments]>;
def Lab_SplitOp : Lab_Op<"split", (ins),
  (outs Variadic<AnyInteger>:$whole, Variadic<AnyFloat>:$real),
  "attr-dict (`whole` type($whole)^)? (`real` type($real)^)?", [AttrSizedResultSegments]>;
def Lab_ZipOp : Lab_Op<"zip", (ins Variadic<I32>:$keys, Variadic<F32>:$values), (outs),
  "`[` $keys `]` `,` `[` $values `]` attr-dict", [SameVariadicOperandSize]>;
def Lab_GroupsOp : Lab_Op<"groups",
  (ins VariadicOfVariadic<AnyType, "sizes">:$groups, DenseI32ArrayAttr:$sizes), (outs),
  "$groups attr-dict `:` type($groups)">;
def Lab_SliceOp : Lab_Op<"slice",
  (ins AnyRankedTensor:$source, Variadic<Index>:$offsets, DenseI64ArrayAttr:$starts),
  (outs), "$source `` custom<DynamicIndexList>($offsets, $starts) attr-dict `:` type($source)">;
def Lab_TileOp : Lab_Op<"tile",
  (ins Variadic<Index>:$sizes, DenseI64ArrayAttr:$static_sizes, DenseBoolArrayAttr:$scalable),
  (outs), "custom<DynamicIndexList>($sizes, $static_sizes, $scalable) attr-dict">;
// `ref` is only allowed in a custom directive, and this one is C++ that toyc does not know.
def Lab_EchoOp : Lab_Op<"echo", (ins AnyType:$input), (outs AnyType:$output),
  "$input attr-dict `:` type($input) `` custom<SameType>(ref(type($input)), type($output))">;
def Lab_ClausesOp : Lab_Op<"clauses",
  (ins Optional<AnyInteger>:$threads, Variadic<AnyType>:$shared, UnitAttr:$nowait,
       OptionalAttr<Lab_Side>:$side, DefaultValuedAttr<I64Attr, "1">:$chunk), (outs),
  [{ oilist(`threads` `(` $threads `:` type($threads) `)`
            | `shared` `(` $shared `:` type($shared) `)`
            | `nowait` $nowait | `side` `=` $side | `chunk` $chunk) attr-dict }],
  [AttrSizedOperandSegments]>;
def Lab_SpacingOp : Lab_Op<"spacing", (ins I32:$a, I32:$b, I32:$c), (outs),
  [{ `<` $a `>` ` ` `(` `` $b ` ` `)` `*` `+` `?` `\n` `next` `` `=` `` $c `{` `-` `}` `...`
     attr-dict }]>;

// Attributes and properties.

def Lab_NumbersOp : Lab_Op<"numbers",
  (ins I8Attr:$small, SI32Attr:$signed_one, UI16Attr:$unsigned_one, IndexAttr:$at, F32Attr:$single,
       F64Attr:$precise, BoolAttr:$flag), (outs),
  "$small `,` $signed_one `,` $unsigned_one `,` $at `,` $single `,` $precise `,` $flag attr-dict">;
def Lab_ThingsOp : Lab_Op<"things",
  (ins StrAttr:$text, TypeAttr:$kind, AnyAttr:$any, AffineMapAttr:$map, DictionaryAttr:$table,
       SymbolRefAttr:$path, FlatSymbolRefAttr:$callee), (outs),
  "$text `,` $kind `,` $any `,` $map `,` $table `,` $path `,` $callee attr-dict">;
def Lab_ListsOp : Lab_Op<"lists",
  (ins DenseI32ArrayAttr:$dense, I64ArrayAttr:$integers, OptionalAttr<StrArrayAttr>:$words,
       OptionalAttr<TypeArrayAttr>:$kinds, OptionalAttr<DenseBoolArrayAttr>:$bits,
       OptionalAttr<I32ElementsAttr>:$elements, OptionalAttr<F64ElementsAttr>:$reals), (outs),
  "$dense `and` $integers (`bits` $bits^)? (`elements` $elements^)? attr-dict">;
def Lab_ConfinedOp : Lab_Op<"confined",
  (ins OptionalAttr<ConfinedAttr<I32Attr, [IntMinValue<2>, IntMaxValue<9>]>>:$digit,
       OptionalAttr<ConfinedAttr<I64Attr, [IntPositive]>>:$positive,
       OptionalAttr<ConfinedAttr<I64Attr, [IntNonNegative]>>:$natural,
       OptionalAttr<ConfinedAttr<ArrayAttr, [ArrayMinCount<2>]>>:$several,
       OptionalAttr<ConfinedAttr<DenseI64ArrayAttr, [DenseArrayCount<2>]>>:$two,
       OptionalAttr<AnyAttrOf<[StrAttr, F32Attr]>>:$choice,
       OptionalAttr<TypeAttrOf<AnyFloat>>:$precision), (outs), "attr-dict">;
def Lab_DefaultsOp : Lab_Op<"defaults",
  (ins UnitAttr:$eager, UnitAttr:$quiet, DefaultValuedAttr<I32Attr, "4">:$width,
       DefaultValuedOptionalAttr<BoolAttr, "true">:$checked,
       DefaultValuedStrAttr<StrAttr, "none">:$label, OptionalAttr<F32Attr>:$scale), (outs),
  "(`eager` $eager^) : (`lazy`)? (`width` $width^)? (`scale` $scale^)? attr-dict">;
def Lab_PlainEnumsOp : Lab_Op<"plain_enums",
  (ins Lab_Side:$side, Lab_Access:$access, DefaultValuedAttr<Lab_Level, "Level::low">:$level),
  (outs), "$side `,` $access (`at` $level^)? attr-dict">;
def Lab_PaintOp : Lab_Op<"paint",
  (ins Lab_ColorAttr:$color, DefaultValuedAttr<Lab_StyleAttr, "::lab::Style::plain">:$style,
       OptionalAttr<Lab_ColorAttr>:$border), (outs),
  "$color (`style` `` $style^)? attr-dict">;
def Lab_ShipOp : Lab_Op<"ship",
  (ins Lab_VersionAttr:$version, Lab_RangeAttr:$range, OptionalAttr<Lab_NoteAttr>:$note), (outs),
  "$version `in` qualified($range) (`note` $note^)? attr-dict">;
def Lab_FunctionOp : Lab_Op<"function", (ins SymbolNameAttr:$title,
                                             TypeAttrOf<FunctionType>:$signature), (outs),
  "$title `:` $signature attr-dict-with-keyword">;
def Lab_PropertiesOp : Lab_Op<"properties",
  (ins I64Prop:$count, StringProp:$text, BoolProp:$flag, UnitProp:$urgent,
       DefaultValuedProp<I32Prop, "3">:$tries), (outs),
  "$count `,` $text `,` $flag (`urgent` $urgent^)? (`tries` $tries^)? attr-dict">;
def Lab_StoredOp : Lab_Op<"stored",
  (ins I32:$input, I64Prop:$count, I32Attr:$width, OptionalAttr<StrAttr>:$label), (outs),
  "$input prop-dict attr-dict">;

// Constraints on types.

class Lab_Takes<string word, dag takes, list<Trait> traits = []>
    : Lab_Op<word, takes, (outs), "operands attr-dict `:` type(operands)", traits>;

def Lab_IntegersOp : Lab_Takes<"integers",
  (ins AnySignlessInteger:$a, AnySignedInteger:$b, UI8:$c, AnyI32:$d, AnySignlessIntegerOrIndex:$e,
       SignlessIntOfWidths<[8, 64]>:$f)>;
def Lab_ScalarsOp : Lab_Takes<"scalars",
  (ins AnyTypeOf<[F32, F64]>:$a, AnyComplex:$b, Complex<F32>:$c, TupleOf<[I32, F32]>:$d,
       AnyTypeOf<[Lab_Box, Lab_Token]>:$e)>;
def Lab_TensorsOp : Lab_Takes<"tensors",
  (ins AnyTensor:$a, F32Tensor:$b, 2DTensorOf<[AnyFloat]>:$c, AnyStaticShapeTensor:$d,
       UnrankedTensorOf<[F32]>:$e)>;
def Lab_BuffersOp : Lab_Takes<"buffers",
  (ins AnyMemRef:$a, MemRefRankOf<[F32], [1]>:$b, AnyRankedOrUnrankedMemRef:$c, AnyShaped:$d)>;
def Lab_VectorsOp : Lab_Takes<"vectors",
  (ins AnyVectorOfNonZeroRank:$a, VectorOfLengthAndType<[4], [F32]>:$b, VectorOfRank<[2]>:$c,
       AnyScalableVectorOfAnyRank:$d)>;
def Lab_AlikeOp : Lab_Takes<"alike", (ins BoolLike:$a, SignlessIntegerLike:$b, FloatLike:$c)>;

// Traits about types and shapes.

class Lab_Binary<string word, list<Trait> traits, Type type = AnyType>
    : Lab_Op<word, (ins type:$lhs, type:$rhs), (outs type:$result),
             "$lhs `,` $rhs attr-dict `:` functional-type(operands, $result)", traits>;

def Lab_SameShapeOp : Lab_Binary<"same_shape", [SameOperandsAndResultShape]>;
def Lab_SameElementOp : Lab_Binary<"same_element", [SameOperandsAndResultElementType]>;
def Lab_SameInputsOp : Lab_Binary<"same_inputs", [SameOperandsShape, SameOperandsElementType]>;
def Lab_SameRankOp : Lab_Binary<"same_rank", [SameOperandsAndResultRank]>;
def Lab_EachOp : Lab_Binary<"each", [Elementwise]>;
def Lab_BroadcastOp : Lab_Binary<"broadcast", [ResultsBroadcastableShape], AnyTensor>;
def Lab_MatchOp : Lab_Binary<"match",
  [AllElementTypesMatch<["lhs", "rhs"]>, AllRanksMatch<["lhs", "result"]>,
   AllShapesMatch<["rhs", "result"]>], AnyRankedTensor>;
def Lab_ReshapeOp : Lab_Op<"reshape", (ins AnyStaticShapeTensor:$input),
  (outs AnyStaticShapeTensor:$output), "$input attr-dict `:` type($input) `into` type($output)",
  [AllElementCountsMatch<["input", "output"]>]>;
def Lab_EqualOp : Lab_Op<"equal", (ins AnyType:$lhs, AnyType:$rhs), (outs I1:$result),
  "$lhs `,` $rhs attr-dict `:` type($lhs)", [SameTypeOperands]>;
def Lab_ChooseOp : Lab_Op<"choose", (ins I1:$condition, AnyType:$yes, AnyType:$no),
  (outs AnyType:$result), "$condition `?` $yes `:` $no attr-dict `:` type($result)",
  [AllTypesMatch<["yes", "no", "result"]>]>;
def Lab_FirstOp : Lab_Op<"first", (ins AnyRankedTensor:$source), (outs AnyType:$result),
  "$source attr-dict `:` type($source)",
  [TypesMatchWith<"the result is an element of the source", "source", "result",
                  "::llvm::cast<::mlir::ShapedType>($_self).getElementType()">]>;
def Lab_ConstantOp : Lab_Op<"constant", (ins TypedAttrInterface:$value), (outs AnyType:$result),
  "attr-dict $value", [Pure, AllTypesMatch<["value", "result"]>]>;

// Regions, successors and symbols.

def Lab_YieldOp : Lab_Op<"yield", (ins Variadic<AnyType>:$values), (outs),
  "attr-dict ($values^ `:` type($values))?",
  [Terminator, ParentOneOf<["ScopeOp", "WhenOp", "CasesOp", "SealedOp"]>]> {
  let builders = [OpBuilder<(ins), [{ /* The implicit one has no operands. */ }]>];
}
def Lab_ScopeOp : Lab_Op<"scope", (ins), (outs Variadic<AnyType>:$outputs),
  "(`->` type($outputs)^)? $body attr-dict", [SingleBlockImplicitTerminator<"YieldOp">]> {
  let regions = (region SizedRegion<1>:$body);
}
def Lab_InnerOp : Lab_Op<"inner", (ins), (outs), "attr-dict", [HasParent<"ScopeOp">]>;
def Lab_WhenOp : Lab_Op<"when", (ins I1:$condition), (outs),
  "$condition $yes (`else` $no^)? attr-dict", [NoRegionArguments]> {
  let regions = (region MinSizedRegion<1>:$yes, MaxSizedRegion<1>:$no);
}
def Lab_CasesOp : Lab_Op<"cases", (ins), (outs), "attr-dict-with-keyword $cases"> {
  let regions = (region VariadicRegion<SizedRegion<1>>:$cases);
}
def Lab_SealedOp : Lab_Op<"sealed", (ins), (outs), "regions attr-dict", [IsolatedFromAbove]> {
  let regions = (region AnyRegion:$first, AnyRegion:$second);
}
def Lab_GraphOp : Lab_Op<"graph", (ins), (outs), "$body attr-dict",
  GraphRegionNoTerminator.traits> {
  let regions = (region AnyRegion:$body);
}
def Lab_LibraryOp : Lab_Op<"library", (ins), (outs), "attr-dict-with-keyword $body",
  [SymbolTable, NoTerminator, SingleBlock]> {
  let regions = (region AnyRegion:$body);
}
def Lab_EntryOp : Lab_Op<"entry",
  (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility), (outs),
  "($sym_visibility^)? $sym_name attr-dict", [Symbol]>;
def Lab_JumpOp : Lab_Op<"jump", (ins), (outs), "$target attr-dict", [Terminator]> {
  let successors = (successor AnySuccessor:$target);
}
def Lab_ForkOp : Lab_Op<"fork", (ins I1:$condition), (outs), "$condition `,` successors attr-dict",
  [Terminator]> {
  let successors = (successor AnySuccessor:$yes, AnySuccessor:$no);
}
def Lab_SwitchOp : Lab_Op<"switch", (ins Index:$selector), (outs),
  "$selector `or` $otherwise `[` $targets `]` attr-dict", [Terminator]> {
  let successors = (successor AnySuccessor:$otherwise, VariadicSuccessor<AnySuccessor>:$targets);
}

// What the rules rewrite. Their samples are in ../samples/rules.txt.

class Lab_Arithmetic<string word, dag takes>
    : Lab_Op<word, takes, (outs AnyType:$result), "operands attr-dict `:` type($result)",
             [Pure, SameOperandsAndResultType]>;

def Lab_AddOp : Lab_Arithmetic<"add", (ins AnyType:$lhs, AnyType:$rhs)>;
def Lab_SubOp : Lab_Arithmetic<"sub", (ins AnyType:$lhs, AnyType:$rhs)>;
def Lab_MulOp : Lab_Arithmetic<"mul", (ins AnyType:$lhs, AnyType:$rhs)>;
def Lab_NegOp : Lab_Arithmetic<"neg", (ins AnyType:$input)>;
def Lab_ScaleOp : Lab_Arithmetic<"scale", (ins AnyType:$input, I64Attr:$factor)>;
def Lab_CastOp : Lab_Op<"cast", (ins AnyType:$input), (outs AnyType:$output),
  "$input attr-dict `:` type($input) `to` type($output)", [Pure]>;
def Lab_ButterflyOp : Lab_Op<"butterfly", (ins AnyType:$lhs, AnyType:$rhs),
  (outs AnyType:$sum, AnyType:$difference), "operands attr-dict `:` type($sum)",
  [Pure, SameOperandsAndResultType]>;

def Lab_SameType : Constraint<CPred<"$0.getType() == $1.getType()">, "of one type">;
def Lab_OneUse : Constraint<CPred<"$0.hasOneUse()">, "used once">;

def NegateTwice : Pat<(Lab_NegOp (Lab_NegOp $x)), (replaceWithValue $x)>;
def AddToItself : Pat<(Lab_AddOp $x, $x), (Lab_ScaleOp $x, ConstantAttr<I64Attr, "2">)>;
def AddNegated : Pat<(Lab_AddOp (either $x, (Lab_NegOp $y))), (Lab_SubOp $x, $y)>;
def ScaleByOne : Pat<(Lab_ScaleOp $x, ConstantAttr<I64Attr, "1">), (replaceWithValue $x)>;
def NegateOutside : Pat<(Lab_ScaleOp (Lab_NegOp:$negated $x), $factor),
                        (Lab_NegOp (Lab_ScaleOp $x, $factor)), [(Lab_OneUse $negated)]>;
def NeedlessCast : Pat<(Lab_CastOp:$result $x), (replaceWithValue $x),
                       [(Lab_SameType $result, $x)]>;
def WidenFirst : Pat<(Lab_CastOp:$result (Lab_MulOp F32:$x, $y)),
                     (Lab_MulOp (Lab_CastOp $x, (returnType $result)),
                                (Lab_CastOp $y, (returnType $result))), [(F64 $result)]>;
def ThroughInteger : Pat<(Lab_CastOp:$result Index:$x),
                         (Lab_CastOp (Lab_CastOp $x, (returnType "$_builder.getI64Type()"))),
                         [(AnyFloat $result)]>;
def Butterfly : Pattern<(Lab_ButterflyOp $x, $y), [(Lab_AddOp $x, $y), (Lab_SubOp $x, $y)]>;
def DifferenceOfSquares : Pattern<(Lab_SubOp (Lab_MulOp $x, $x), (Lab_MulOp $y, $y)),
                                  [(Lab_AddOp:$sum $x, $y), (Lab_MulOp $sum, (Lab_SubOp $x, $y))]>;

// All three match a product of two negations. The last wins on integers, by its added benefit; the
// second on other types, since it matches more operations than the first.
def NegatedFactor : Pat<(Lab_MulOp (Lab_NegOp $x), $y), (Lab_NegOp (Lab_MulOp $y, $x))>;
def NegatedFactors : Pat<(Lab_MulOp (Lab_NegOp $x), (Lab_NegOp $y)), (Lab_MulOp $x, $y)>;
def NegatedInteger : Pat<(Lab_MulOp AnyInteger:$x, (Lab_NegOp $y)),
                         (Lab_ScaleOp (Lab_MulOp $x, $y), ConstantAttr<I64Attr, "-1">), [], [],
                         (addBenefit 5)>;
