// For the files of this folder: how the records of a digest become ours.
#pragma once

#include "ir/text/format.h"
#include "tablegen/cxx/cxx.h"
#include "tablegen/digest.h"
#include "tablegen/library.h"

typedef struct LoadedOp LoadedOp;
typedef struct Form Form;

// A default whose text is known only once all attributes are registered.
typedef struct {
  AttrField *field;
  const Form *form;
} PendingDefault;

typedef struct {
  Library *library;
  Arena *arena;
  const Digest *digest;                      // the one at hand
  CxxClasses classes;                        // of types and attributes
  CxxClasses op_classes;                     // likewise; a name has no sigil
  Map built_in_ops;                          // that a user's may take the place of
  Map expressions;                           // by their text
  Map constraints, forms, enumerations, ops; // by their records
  Vec(PendingDefault) defaults;
} Loader;

// loader.c

const char *loader_text(Loader *self, const Record *record, const char *field);
// The same without the indentation of its lines. NULL if it is empty.
const char *loader_prose(Loader *self, const Record *record, const char *field);
const CxxNode *loader_expression(Loader *self, const char *code);
Home loader_home(Loader *self, const Record *record);
void loader_report(Loader *self, DiagnosticCode code, Home home, const char *format, ...)
    PRINTF_LIKE(4, 5);
// `dialect.mnemonic`, after a sigil. NULL for a type or attribute with no mnemonic.
const char *loader_full_name(Loader *self, const Record *record);
// Without `Arg<...>` around it.
const Record *loader_constraint_of(const Loader *self, const cJSON *argument);
// A record's traits, with lists taken apart.
typedef Vec(const Record *) Records;
Records loader_traits(Loader *self, const Record *record, Arena *arena);

// A predicate, and the words for it.
typedef struct {
  const CxxNode *predicate;
  const char *summary;
} Condition;

Condition loader_condition(Loader *self, const Record *record);

typedef struct {
  Constraint constraint;
  Condition condition;
  const CxxNode *builder; // NULL unless only one type meets it
} LoadedConstraint;

const LoadedConstraint *loader_constraint(Loader *self, const Record *record);
// NULL if it has no builder, or one that we cannot evaluate.
const Type *loaded_constraint_build(const LoadedConstraint *self, Context *context);

// enums.c

typedef struct {
  const char *text, *symbol;
  int64_t value;
} EnumCase;

typedef struct {
  Vec(EnumCase) cases;
  const char *keywords; // their texts, separated by spaces
  unsigned width;
  const char *separator; // between the cases of a set of bits; NULL for a plain enumeration
  bool prefers_groups, quotes_sets;
} Enumeration;

const Enumeration *loader_enumeration(Loader *self, const Record *record);
bool enumeration_has(const Enumeration *self, int64_t value);
// For C++ such as `Mode::a | Mode::b`. False if it is anything else.
bool enumeration_evaluate(const Enumeration *self, const char *code, int64_t *value);

// An op quotes a set of several bits, and a parameter never does.
typedef enum { ENUM_IN_OP, ENUM_AS_PARAMETER, ENUM_AS_PROPERTY } EnumPlace;

bool enumeration_is_next(const Enumeration *self, const Reader *reader);
int64_t enumeration_read(const Enumeration *self, Reader *reader, EnumPlace place);
void enumeration_print(const Enumeration *self, Text *out, int64_t value, EnumPlace place);

// forms.c

typedef enum {
  FORM_CODE, // only C++ can read it
  FORM_ANY,
  FORM_UNIT,
  FORM_TYPED, // an attribute whose type is not written
  FORM_SYMBOL_NAME,
  FORM_INTEGERS,
  FORM_ENUM,
  FORM_DEFINED, // by an AttrDef, whose name is not written
  // The rest is for parameters and properties, which are C++ values.
  FORM_INTEGER,
  FORM_BOOL,
  FORM_REAL,
  FORM_STRING,
  FORM_TYPE,
  FORM_LIST,
} FormKind;

// How a format shows an attribute, property or parameter, and what it may be.
struct Form {
  AttrInfo info;
  FormKind kind;
  Condition condition;
  const LoadedConstraint *value_type;
  const Enumeration *enumeration;
  EnumPlace place;
  const char *name; // of the one type or attribute that it can be
  const Form *element;
  int first_token; // the kind that it must start with, where MLIR knows that; else 0
  bool is_unsigned, is_qualified, is_parameter;
  const struct Constant *fallback; // its default, or NULL
  const struct Constant *blank; // what a property with no default is, if the generic form lacks it
  bool is_always_there;         // an op that leaves it out gets the default
};

// A value of a form, given as C++.
typedef struct Constant {
  const Form *form;
  const CxxNode *code; // NULL for a case of an enumeration
  int64_t value;
} Constant;

// Of an op's attribute or property.
const Form *loader_form(Loader *self, const Record *record);
// Of a parameter, which is a record or the name of a C++ type.
const Form *loader_parameter_form(Loader *self, const cJSON *parameter);
// NULL if we cannot evaluate it.
const Constant *loader_constant(Loader *self, const Record *attr, const char *code);
const Attr *constant_build(const Constant *self, Context *context, Arena *arena);
Verdict form_accepts(const Form *self, const Attr *attr);

// form_syntax.c

// Sets the hooks of its `info`.
void form_connect(Form *self);

// definitions.c

const TypeInfo *load_type(Loader *self, const Record *record);
const AttrInfo *load_attr(Loader *self, const Record *record);

// An attribute that has just one parameter.
const Attr *definition_build_attr(const AttrInfo *info, Context *context, Arena *arena,
                                  const Attr *parameter);

// ops.c

// One of the `arguments` of an op.
typedef struct {
  bool is_attr;
  size_t field;
} OpArgument;

// The type of one field follows from that of another.
typedef struct {
  const char *from, *to;
  const CxxNode *transformer; // NULL for the same type
} TypeLink;

struct LoadedOp {
  OpInfo info;
  Vec(OpArgument) arguments;
  Vec(Condition) conditions, region_conditions;
  Vec(const struct NativeTrait *) traits;
  Vec(TypeLink) links;
  Words parents;          // the ops that it may stand in; none for any
  const char *terminator; // its name
  const char *cpp_namespace;
  bool infers_in_code, has_same_operands, has_same_results, keeps_shape, has_effects;
  bool has_custom_form; // in C++
  const OpInfo *in_namesake_form;
  Coverage coverage;
};

LoadedOp *load_op(Loader *self, const Record *record);
// Once all dialects are registered.
void load_op_syntax(Loader *self, LoadedOp *op);

static inline const LoadedOp *loaded_op_of(const OpInfo *info) {
  return info->data;
}

// traits.c

void load_traits(Loader *self, LoadedOp *op, const Record *record);
void loaded_op_verify(Check *check, const Op *op);
void loaded_op_fill_types(TypeGaps *gaps);

// native_traits.c

typedef struct NativeTrait {
  const char *name;
  unsigned flags;
  void (*verify)(Check *check, const Op *op, const char *name);
} NativeTrait;

// NULL for one that we do not know.
const NativeTrait *native_trait_find(Str name);

// rules_load.c

typedef struct {
  Rule rule;
  int64_t benefit;
} RankedRule;

RankedRule *load_rule(Loader *loader, const Record *record);
