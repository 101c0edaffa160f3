// The record that defines an operation. The reader, printer, verifier, analyses, passes and editor
// features know an op only through it.
#pragma once

#include "ir/attr.h"
#include "ir/constraint.h"

typedef struct Op Op;
typedef struct Value Value;
typedef struct Builder Builder;
typedef struct Check Check;
typedef struct Printer Printer;
typedef struct Draft Draft;

// An op with none of the traits about effects is assumed to do anything.
typedef enum {
  OP_PURE = 1 << 0,  // no effects: may be merged with its equal, or erased when unused
  OP_READS = 1 << 1, // only reads memory: may be erased when unused
  OP_ALLOCATES = 1 << 2,
  OP_VIEW = 1 << 3,           // its result is another look at the memory of its first operand
  OP_NESTED_EFFECTS = 1 << 4, // does nothing but run its regions
  OP_PRINTS = 1 << 5,         // its operand, if it has one

  OP_CONSTANT = 1 << 6,
  OP_ELEMENTWISE = 1 << 7, // on tensors, each element comes from the same ones of its operands
  OP_PRODUCT = 1 << 8,     // the matrix product of its first two operands
  // A loop nest over inputs and outputs: pure on tensors, and on buffers it writes the outputs.
  OP_STRUCTURED = 1 << 9,
  OP_SAME_TYPE = 1 << 10, // all operands and results have one type
  OP_REFINABLE = 1 << 11, // stays valid when an operand's shape becomes better known
  OP_SEGMENTED = 1 << 12, // an attribute divides its operands among the fields

  OP_TERMINATOR = 1 << 13,
  OP_RETURN = 1 << 14,
  OP_CALL = 1 << 15,     // of the symbol in `callee`
  OP_GENERIC = 1 << 16,  // a call or return whose shapes are inferred, so its function is inlined
  OP_FUNCTION = 1 << 17, // has `sym_name`, `function_type` and a body that sees nothing outside
  OP_MODULE = 1 << 18,   // holds symbols; its one block needs no terminator
  OP_GLOBAL = 1 << 19,   // a symbol that is data
  OP_FUNCTION_SCOPED = 1 << 20, // would mean something else if it were moved into a loop

  OP_OPAQUE = 1 << 21, // no record describes it
  OP_BROKEN = 1 << 22, // opaque because of an error, which has been reported

  OP_LOADED = 1 << 23,        // from TableGen. Its syntax and checks are exactly MLIR's.
  OP_NO_TERMINATOR = 1 << 24, // a region of one block needs none
  OP_SINGLE_BLOCK = 1 << 25,  // its format gives an empty region a block
  OP_GRAPH = 1 << 26,         // in its regions, a value may be used before its definition
  OP_SYMBOL_SCOPE = 1 << 27,  // the symbols inside are its own, though it is no module
  OP_MANY_REGIONS = 1 << 28,  // the last field of regions has any number of them
  OP_MANY_SUCCESSORS = 1 << 29,
  OP_SEGMENTED_RESULTS = 1 << 30,
} OpTrait;

// No pass knows what such an op means.
#define OP_FOREIGN (OP_OPAQUE | OP_LOADED)

typedef enum { ARITY_ONE, ARITY_OPTIONAL, ARITY_VARIADIC } Arity;

// What an op does with a buffer that it is given.
typedef enum { USE_ESCAPES, USE_READS, USE_WRITES, USE_VIEWS, USE_FREES } BufferUse;

// A named operand or result, or a named run of them.
typedef struct {
  const char *name;
  const Constraint *constraint;
  Arity arity;
  BufferUse use;
  const char *groups; // the attribute that divides a run into further runs, or NULL
} ValueField;

typedef struct {
  const char *name;
  const AttrInfo *info;
  bool is_optional;
  const char *default_text; // a value spelled like this is not shown
} AttrField;

typedef struct {
  const char *name;
  size_t operands; // the field that is passed to the block's arguments
} SuccessorField;

// A named change that `canonicalize` tries on an op. It has one of the two hooks.
struct Rule {
  const char *name;
  // A simpler value for the op's one result, which it may build, or NULL.
  Value *(*fold)(Builder *builder, Op *op);
  // Any other change; says whether it made one.
  bool (*rewrite)(Builder *builder, Op *op);
  const OpInfo *op; // what it applies to, unless it stands in that op's record
  const void *data; // the hooks find it in `builder->rule`

  // Of a user's rule, which applies to any record of that name.
  const char *op_name;
  const char *obstacle; // why it cannot be applied here, or NULL
  Home home;
};

// The `custom<Name>(...)` of a format: see text/format.h.
typedef struct FormatReader FormatReader;
typedef struct Element Element;
struct Directive {
  const char *name;
  size_t argument_count;
  void (*read)(FormatReader *format, const Element *arguments);
  void (*print)(Printer *printer, const Op *op, const Element *arguments);
  // If upstream MLIR has it, and so a loaded op may use it: a letter for each argument, which is
  // `o`perands, an `a`ttribute or a `t`ype. Other such lists may follow, after spaces.
  const char *upstream_arguments;
  bool (*is_next)(const Reader *reader); // for one that may start an optional group
};

#define Span(T)     \
  struct {          \
    const T *items; \
    size_t count;   \
  }
#define SPAN(T, ...) {(const T[]){__VA_ARGS__}, sizeof((const T[]){__VA_ARGS__}) / sizeof(T)}
typedef Span(ValueField) ValueFields;
typedef const char *RegionName;

// For writing records.
#define FIELDS(...) SPAN(ValueField, __VA_ARGS__)
#define ONE(name, constraint) {name, constraint, ARITY_ONE, .use = USE_ESCAPES}
#define MAYBE(name, constraint) {name, constraint, ARITY_OPTIONAL, .use = USE_ESCAPES}
#define MANY(name, constraint) {name, constraint, ARITY_VARIADIC, .use = USE_ESCAPES}
#define BUFFER(name, constraint, how) {name, constraint, ARITY_ONE, .use = (how)}
#define RESULT(constraint) FIELDS(ONE("result", constraint))
#define ATTRS(...) SPAN(AttrField, __VA_ARGS__)
#define REQUIRED(name, info) {name, info, false, NULL}
#define OPTIONAL(name, info) {name, info, true, NULL}
#define DEFAULTED(name, info, text) {name, info, true, text}
#define REGIONS(...) SPAN(RegionName, __VA_ARGS__)
#define SUCCESSORS(...) SPAN(SuccessorField, __VA_ARGS__)
#define RULES(...) SPAN(Rule, __VA_ARGS__)

typedef struct SizeSolver SizeSolver;

// The question put to a shape rule. An unranked operand is one whose shape is not known. With a
// solver, the operands' sizes stand for unknowns: inference.h has the functions to compare them.
typedef struct {
  Context *context;
  const Op *op;
  Types operands;
  Text *error;
  SizeSolver *solver;
} Inference;

// The question put to an op about its value. Operands are dense values or arrays of them.
typedef struct {
  Arena *arena;
  const Op *op;
  const Attr *const *operands;
  const Type *result;
} Evaluation;

// The types of an op that is being made, by field. Those that are not known yet are NULL.
typedef struct {
  Context *context;
  const OpInfo *info;
  const Type **operands, **results;
  NamedAttrs attrs;
} TypeGaps;

struct OpInfo {
  const char *name;
  const char *summary;
  const char *example;
  const char *short_name; // also read, and printed directly inside a function of the dialect
  const char *old_names;  // read with a warning; separated by spaces
  unsigned traits;

  // Of a loaded op.
  const char *description;
  Home home;
  const char *default_dialect; // whose name may be left out in its regions
  const OpInfo *namesake; // the built-in op that it is compiled as, if it meets those rules too
  void (*fill_types)(TypeGaps *gaps);
  void (*complete)(Builder *builder, Draft *draft); // with the attributes that have defaults

  // Without OP_SEGMENTED, the fields that are not ARITY_ONE get equal shares of what is left.
  ValueFields operands, results;
  Span(AttrField) attrs;
  Span(RegionName) regions;
  Span(SuccessorField) successors;
  const OpInfo *terminator; // what ends the blocks of its regions, if only one op may

  // What follows the name: an `assemblyFormat` of ODS, or hooks, which take precedence. With
  // neither, only the generic form is read.
  const char *format;
  void (*read)(Reader *reader, Draft *draft);
  void (*print)(Printer *printer, const Op *op);
  bool (*needs_generic_form)(const Op *op); // when the custom form cannot say all of it
  // MLIR has forms of the op that the record does not cover, and those are kept as opaque ops.
  // They are told by a token, from this list, at which reading fails; or by the hook.
  const char *uncovered;
  bool (*is_variant)(const Op *op);
  // People's own dialects, or other versions of MLIR, have ops of this name. One that does not read
  // as this one, or fails its checks, is taken for theirs: opaque, with a warning.
  bool may_be_foreign;

  const void *data; // for hooks that several records share
  // For a result whose type the text leaves out. NULL when the operands do not tell.
  const Type *(*result_type)(Context *context, const Op *op);
  void (*name_result)(Text *out, const Op *op);
  // Runs once the lists above are known to hold.
  void (*verify)(Check *check, const Op *op);
  // Checks the use of a symbol, against the op that defines it.
  void (*verify_symbol)(Check *check, const Op *op, const Op *definition);
  // Whether this one op does more than its traits say, as a volatile load does.
  bool (*has_effects)(const Op *op);
  // The result's type for these operand types, or NULL with a message.
  const Type *(*infer)(Inference *inference);
  const Attr *(*evaluate)(const Evaluation *evaluation);
  // What an operand gets of the result's gradient, or NULL for nothing. All shapes are known.
  Value *(*derivative)(Builder *builder, const Op *op, size_t operand, Value *gradient);
  // For inlining a call whose types need not be the callee's: the value as one of that type.
  Value *(*adapt)(Builder *builder, Value *value, const Type *type);
  Span(Rule) rules;
};

// The part of the name before the first dot.
static inline Str op_info_dialect(const OpInfo *self) {
  return (Str){self->name, strcspn(self->name, ".")};
}
