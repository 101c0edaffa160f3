// The record that defines an operation. The reader, printer, verifier, analyses, canonicalizer
// and editor features know an op only through it.
#pragma once

#include "ir/attr.h"

typedef struct Op Op;
typedef struct Value Value;
typedef struct Builder Builder;
typedef struct Check Check;
typedef struct Printer Printer;
typedef struct Reader Reader;
typedef struct Draft Draft;

typedef enum {
  OP_PURE = 1 << 0,            // no effects: may be merged with its equal, or erased when unused
  OP_PURE_ON_TENSORS = 1 << 1, // pure when it has results, writes to memory when it has none
  OP_READS = 1 << 2,           // only reads memory: may be erased when unused
  OP_ALLOCATES = 1 << 3,
  OP_VIEW = 1 << 4,           // its result is another look at the memory of its first operand
  OP_NESTED_EFFECTS = 1 << 5, // does nothing but run its regions
  OP_CONSTANT = 1 << 6,
  OP_SAME_TYPE = 1 << 7, // all operands and results have one type
  OP_TERMINATOR = 1 << 8,
  OP_RETURN = 1 << 9,
  OP_CALL = 1 << 10,     // of the symbol in `callee`
  OP_FUNCTION = 1 << 11, // has `sym_name`, `function_type` and a body that sees nothing outside
  OP_MODULE = 1 << 12,   // holds symbols; its one block needs no terminator
  OP_OPAQUE = 1 << 13,   // of a dialect that we do not know, or broken
  OP_BROKEN = 1 << 14,   // opaque because of an error, which has been reported
} OpTrait;

// What an operand or result may be. Alternatives are joined with `|`.
typedef enum {
  T_INTEGER = 1 << TYPE_INTEGER,
  T_INDEX = 1 << TYPE_INDEX,
  T_FLOAT = 1 << TYPE_FLOAT,
  T_TENSOR = 1 << TYPE_TENSOR,
  T_MEMREF = 1 << TYPE_MEMREF,
  T_VECTOR = 1 << TYPE_VECTOR,
  T_STRUCT = 1 << TYPE_TOY_STRUCT,
  T_TOY_INT = 1 << TYPE_TOY_INT,
  T_POINTER = 1 << TYPE_LLVM_POINTER | 1 << TYPE_OPAQUE, // other address spaces are opaque
  T_ANY = (1 << 16) - 1,
  T_BOOL = 1 << 16,
  T_F64_TENSOR = 1 << 17,
  T_ELEMENTWISE = 1 << 18, // or a vector or tensor of the above
  T_VARIADIC = 1 << 19,    // any number of them; at most one entry of a list says so
} TypeClass;

typedef struct {
  const char *name;
  AttrKind kind;
  bool is_optional;
  const char *default_text; // a value spelled like this is dropped when read
} AttrInfo;

#define REQUIRED(name, kind) {name, kind, false, NULL}
#define OPTIONAL(name, kind) {name, kind, true, NULL}
#define DEFAULTED(name, text) {name, ATTR_ANY, true, text}
#define ATTRS(...) ((const AttrInfo[]){__VA_ARGS__, {0}})

// The question put to a shape rule. An unranked operand is one whose shape is not known.
typedef struct {
  Context *context;
  const Op *op;
  Types operands;
  Text *error;
} Inference;

// The question put to an op about its value. Operands are dense values or arrays of them.
typedef struct {
  Arena *arena;
  const Op *op;
  const Attr *const *operands;
  const Type *result;
} Evaluation;

enum { MAX_SIGNATURE_ENTRIES = 5 };

struct OpInfo {
  const char *name;
  const char *summary;
  const char *example;
  const char *short_name; // also read, and printed directly inside a function of the dialect
  const char *old_names;  // read with a warning; separated by spaces
  unsigned traits;

  unsigned operands[MAX_SIGNATURE_ENTRIES]; // of TypeClass; the list ends at the first 0
  unsigned results[2];
  const AttrInfo *attrs;
  unsigned region_count, successor_count;
  const OpInfo *terminator; // what ends the blocks of its regions, if only one op may

  // What follows the name: a format (see format.h) or two hooks. With neither, the generic form.
  const char *format;
  const char *keywords; // for the format's $keyword
  void (*read)(Reader *reader, Draft *draft);
  void (*print)(Printer *printer, const Op *op);
  bool (*needs_generic_form)(const Op *op); // when the custom form cannot say all of it
  // Whether an op that was read is a form that the record does not cover. It is then kept as
  // opaque.
  bool (*is_variant)(const Op *op);
  // For a result whose type the text leaves out. NULL when the operands do not tell.
  const Type *(*result_type)(Context *context, const Op *op);
  void (*name_result)(Text *out, const Op *op);

  // Runs once the lists above are known to hold.
  void (*verify)(Check *check, const Op *op);
  // Checks the use of a symbol, against the op that defines it.
  void (*verify_symbol)(Check *check, const Op *op, const Op *definition);
  // The result's type for these operand types, or NULL with a message.
  const Type *(*infer)(Inference *inference);
  const Attr *(*evaluate)(const Evaluation *evaluation);
  // A simpler value for the one result, which it may build, or NULL.
  Value *(*fold)(Builder *builder, Op *op);
  // Any other simplification; says whether it changed the IR.
  bool (*canonicalize)(Builder *builder, Op *op);
};

// The part of the name before the first dot.
static inline Str op_info_dialect(const OpInfo *self) {
  return (Str){self->name, strcspn(self->name, ".")};
}
