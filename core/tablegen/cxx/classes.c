// Which of MLIR's classes, and of a dialect's, a type or attribute belongs to.
#include "ir/attr_info.h"
#include "ir/type_spelling.h"
#include "tablegen/cxx/node.h"

// The classes of what MLIR itself defines. The functions below say which of them a thing has.
#define TYPE_CLASSES                                                                               \
  "IntegerType IndexType FloatType TensorType RankedTensorType UnrankedTensorType BaseMemRefType " \
  "MemRefType UnrankedMemRefType VectorType FixedVectorType ScalableVectorType ShapedType "        \
  "FunctionType ComplexType TupleType NoneType ValueSemantics"
#define ATTR_CLASSES                                                                       \
  "UnitAttr IntegerAttr BoolAttr FloatAttr StringAttr SymbolRefAttr FlatSymbolRefAttr "    \
  "TypeAttr ArrayAttr DictionaryAttr ElementsAttr DenseElementsAttr DenseIntElementsAttr " \
  "DenseFPElementsAttr DenseIntOrFPElementsAttr DenseArrayAttr DenseI8ArrayAttr "          \
  "DenseI16ArrayAttr DenseI32ArrayAttr DenseI64ArrayAttr DenseBoolArrayAttr "              \
  "DenseF32ArrayAttr DenseF64ArrayAttr AffineMapAttr IntegerSetAttr TypedAttr"
// A dialect's own type or attribute may have these too.
#define INTERFACES "ShapedType FloatType ValueSemantics ElementsAttr TypedAttr"

Str cxx_without_namespaces(Str name) {
  size_t start = name.length;
  while (start && name.data[start - 1] != ':')
    start--;
  return str_after(name, start);
}

static Str without_root(Str name) {
  return str_after(name, str_starts_with(name, "::") ? 2 : 0);
}

static bool ends_with_name(Str full, Str name) {
  size_t start = full.length - name.length;
  return full.length >= name.length && str_equal(str_after(full, start), name) &&
         (!start || full.data[start - 1] == ':');
}

const CxxClass *cxx_class_find(CxxClasses classes, Str name) {
  const CxxClass *found = NULL;
  name = without_root(str_trim(name));
  VEC_EACH (each, &classes) {
    Str own = without_root(str_from(each->cpp_name));
    if (!ends_with_name(own, name) && !(!each->name && ends_with_name(name, own)))
      continue;
    if (found && strcmp(found->cpp_name, each->cpp_name) != 0)
      return NULL;
    found = found ? found : each;
  }
  return found;
}

// `Float32Type` is that of f32, and `Float8E5M2Type` that of f8E5M2.
static const char *float_name(Arena *arena, Str class) {
  if (!str_ends_with(class, "Type"))
    return NULL;
  class.length -= strlen("Type");
  if (str_is_one_of(class, "BFloat16 FloatTF32"))
    return class.data[0] == 'B' ? "bf16" : "tf32";
  return str_starts_with(class, "Float") && char_is_digit(str_at(class, strlen("Float")))
             ? arena_printf(arena, "f%.*s", STR_ARG(str_after(class, strlen("Float"))))
             : NULL;
}

CxxClassName cxx_class_name(Arena *arena, CxxClasses classes, Str name) {
  name = without_root(name);
  Str word = cxx_without_namespaces(name);
  CxxClassName self = {.name = arena_string(arena, word)};
  bool is_qualified = word.length < name.length;
  bool is_mlirs = str_starts_with(name, "mlir::") && name.length == word.length + strlen("mlir::");
  self.own = is_mlirs ? NULL : cxx_class_find(classes, name);
  self.float_name = is_mlirs || !is_qualified ? float_name(arena, word) : NULL;
  self.is_builtin =
      (is_mlirs || !is_qualified) &&
      (self.float_name || str_is_one_of(word, "Type Attribute " TYPE_CLASSES " " ATTR_CLASSES));
  if (self.own && self.is_builtin) // which is meant depends on the namespace around the code
    return (CxxClassName){.name = self.name};
  return self;
}

static const char *classes_of_opaque_type(Str name) {
  if (str_starts_with(name, "vector<"))
    return "VectorType ScalableVectorType ShapedType ValueSemantics";
  return str_starts_with(name, "complex<") ? "ComplexType"
         : str_starts_with(name, "tuple<") ? "TupleType"
         : str_is(name, "none")            ? "NoneType"
                                           : "";
}

static const char *classes_of_type(const Type *type) {
  switch (type->kind) {
  case TYPE_INTEGER:
    return "IntegerType";
  case TYPE_INDEX:
    return "IndexType";
  case TYPE_FLOAT:
    return "FloatType";
  case TYPE_TENSOR:
    return type->is_unranked ? "TensorType UnrankedTensorType ShapedType ValueSemantics"
                             : "TensorType RankedTensorType ShapedType ValueSemantics";
  case TYPE_MEMREF:
    return type->is_unranked ? "BaseMemRefType UnrankedMemRefType ShapedType"
                             : "BaseMemRefType MemRefType ShapedType";
  case TYPE_VECTOR:
    return "VectorType FixedVectorType ShapedType ValueSemantics";
  case TYPE_FUNCTION:
    return "FunctionType";
  case TYPE_OPAQUE:
    return classes_of_opaque_type(str_from(type->name));
  default:
    return type->info && type->info->classes ? type->info->classes : "";
  }
}

#define DENSE "TypedAttr ElementsAttr DenseElementsAttr DenseIntOrFPElementsAttr "

// NULL for text that we only carry along.
static const char *classes_of_attr(const Attr *attr) {
  static const char *const BY_KIND[] = {
      [ATTR_UNIT] = "UnitAttr",
      [ATTR_FLOAT] = "FloatAttr TypedAttr",
      [ATTR_STRING] = "StringAttr TypedAttr",
      [ATTR_SYMBOL] = "SymbolRefAttr FlatSymbolRefAttr",
      [ATTR_TYPE] = "TypeAttr",
      [ATTR_ARRAY] = "ArrayAttr",
      [ATTR_DICTIONARY] = "DictionaryAttr",
      [ATTR_AFFINE_MAP] = "AffineMapAttr",
      [ATTR_AFFINE_SET] = "IntegerSetAttr",
  };
  switch (attr->kind) {
  case ATTR_INTEGER:
    return strcmp(attr->type->name, "i1") ? "IntegerAttr TypedAttr"
                                          : "IntegerAttr BoolAttr TypedAttr";
  case ATTR_DENSE:
    return attr->type->element->kind == TYPE_FLOAT ? DENSE "DenseFPElementsAttr"
                                                   : DENSE "DenseIntElementsAttr";
  case ATTR_INTEGERS:
    return attr->type->width == 64   ? "DenseArrayAttr DenseI64ArrayAttr"
           : attr->type->width == 32 ? "DenseArrayAttr DenseI32ArrayAttr"
           : attr->type->width == 1  ? "DenseArrayAttr DenseBoolArrayAttr"
           : attr->type->width == 16 ? "DenseArrayAttr DenseI16ArrayAttr"
                                     : "DenseArrayAttr DenseI8ArrayAttr";
  case ATTR_DIALECT:
    return attr->info->classes ? attr->info->classes : "";
  case ATTR_OPAQUE:
    if (attr->type &&
        str_is_one_of(str_from(classes_of_type(attr->type)), "ComplexType TupleType NoneType"))
      return ""; // no elements have such a type
    if (str_starts_with(attr->string, "array<"))
      return str_starts_with(attr->string, "array<f32")   ? "DenseArrayAttr DenseF32ArrayAttr"
             : str_starts_with(attr->string, "array<f64") ? "DenseArrayAttr DenseF64ArrayAttr"
                                                          : "DenseArrayAttr";
    return attr->string.data[0] == '@' ? "SymbolRefAttr" : attr->string.data[0] == '#' ? "" : NULL;
  default:
    return BY_KIND[attr->kind];
  }
}

// What is known of a type or attribute.
typedef struct {
  Str spelling;        // starts with a sigil if it is a dialect's
  const char *classes; // that it is known to have
  bool is_loaded;      // so that those are all that its definition names
} Subject;

static Verdict is_of_own_class(Subject subject, const CxxClass *class, const char *name) {
  if (class->name)
    return body_after_name(subject.spelling, class->name).data != NULL;
  size_t length = strlen(class->dialect);
  bool is_of_dialect = char_is_one_of(str_at(subject.spelling, 0), "!#") &&
                       str_starts_with(str_after(subject.spelling, 1), class->dialect) &&
                       char_is_one_of(str_at(subject.spelling, length + 1), ".<");
  if (!is_of_dialect)
    return VERDICT_NO;
  return class->is_base && subject.is_loaded ? str_is_one_of(str_from(name), subject.classes)
                                             : VERDICT_UNKNOWN;
}

Verdict cxx_is_a(CxxValue value, const CxxClassName *class) {
  Subject subject = {.spelling = {"", 0}};
  if (value.kind == CXX_TYPE) {
    const Type *type = value.type;
    subject = (Subject){
        {type->name, type->name_length}, classes_of_type(type), type->info && type->info->classes};
    if (class->float_name)
      return strcmp(type->name, class->float_name) == 0;
  } else if (value.kind == CXX_ATTR) {
    const Attr *attr = value.attr;
    subject.classes = classes_of_attr(attr);
    subject.is_loaded = attr->kind == ATTR_DIALECT && attr->info->classes;
    if (attr->kind == ATTR_DIALECT || attr->kind == ATTR_OPAQUE)
      subject.spelling = attr->kind == ATTR_OPAQUE ? attr->string : str_from(attr->info->name);
  } else {
    return value.kind == CXX_NULL ? VERDICT_NO : VERDICT_UNKNOWN;
  }
  if (class->own)
    return is_of_own_class(subject, class->own, class->name);
  Str name = str_from(class->name);
  bool is_dialects = char_is_one_of(str_at(subject.spelling, 0), "!#");
  if ((class->is_builtin || is_dialects) && str_is_one_of(name, subject.classes))
    return VERDICT_YES;
  if (!class->is_builtin)
    return VERDICT_UNKNOWN;
  if (str_is(name, value.kind == CXX_TYPE ? "Type" : "Attribute"))
    return VERDICT_YES;
  return !subject.classes || (is_dialects && !subject.is_loaded && str_is_one_of(name, INTERFACES))
             ? VERDICT_UNKNOWN
             : VERDICT_NO;
}
