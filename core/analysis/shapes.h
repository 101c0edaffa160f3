// The shapes of a document's values, for each function and each set of argument types that it is
// called with. Nothing is inlined, so the work is linear in the number of such instances.
//
// Instances outlive edits. One is computed again only if its function changed, or if one of its
// calls now gives another result.
#pragma once

#include "ir/symbol.h"
#include "ir/text/mention.h"
#include "support/diagnostic.h"

typedef struct {
  Op *op;
  size_t offset;            // of its ranges in the document
  uint64_t serial;          // changes whenever the op is built again
  uintptr_t scope;          // functions with the same number can call each other
  bool is_valid;            // whether the shape rules may be run on its ops
  const Mentions *mentions; // of its item, in Toy; else NULL
} FunctionSource;

// For all sizes, calls deeper than this give results of unknown shape.
enum { DEEPEST_SIZED_CALL = 8 };

typedef struct Function Function;
typedef struct Instance Instance;

typedef struct {
  const Op *op;
  Instance *callee; // NULL when the call is broken, or the callee has no shapes to infer
  Types results;
  Str name; // with its hash: every call is looked at again after every edit
  uint64_t name_hash;
  uint64_t named_shapes; // the callee's, when the call was checked
  bool is_repeated;
} Call;

struct Instance {
  Function *function;
  Types arguments, results;
  const Type **types; // by the values' ids; NULL where the declared type is all that is known
  Vec(Call) calls;
  Diagnostics diagnostics; // of its own ops, relative to the function's offset
  Arena arena;
  Instance *same_hash;

  // What this revision has found.
  uint64_t revision;
  const Instance *caller; // the first one, and its call
  const Op *call;
  size_t call_count;
  size_t inlined_size, inlined_repeats; // the second is how deep they nest
  bool has_errors;                      // here or in a callee
  bool is_reported;
  const Diagnostic *first_report; // the first error under it that its arguments cause, and where
  Range first_report_range;
};

struct Function {
  FunctionSource source;
  Str name;
  uint64_t name_hash;
  const Type *type; // NULL unless the source is valid
  size_t value_count, size;
  bool has_shape_rules;
  Instance *base;            // for its declared argument types
  Vec(Instance *) instances; // in the order in which this revision reached them
  Map cache;
  Vec(Instance *) cached;
  Function *same_hash;
  uint64_t revision;
  bool is_active, is_in_cycle;

  // What holds for all sizes: see sizes.h.
  uint64_t named_shapes;     // their hash; 0 if no dimension has a name
  Diagnostics for_all_sizes; // these count only if it `is_checked`
  bool is_checked;
  uint64_t checked_stamp, stamped, stamps[DEEPEST_SIZED_CALL + 2];
};

// Of an op in the function, in its document.
static inline Range absolute_range(const Function *function, const Op *op) {
  return range_shift(op->range, function->source.offset);
}

// A zeroed one is ready for its first update.
typedef struct {
  Context *context;
  Vec(Function *) functions;
  Map by_op, by_name;
  uint64_t revision;
  // A function that is called from outside with these arguments, and then its instance.
  const Op *entry_function;
  Types entry_arguments;
  Instance *entry;
} Shapes;

void shapes_free(Shapes *self);
// Adds every shape error once, with the chain of calls that leads to it, and an echo at each
// outermost call that causes one.
void shapes_update(Shapes *self, Context *context, const FunctionSource *sources, size_t count,
                   Diagnostics *diagnostics);

// NULL for a function in which there is nothing to infer.
const Function *shapes_function(const Shapes *self, const Op *op);

// A NULL instance gives the declared type.
const Type *instance_type(const Instance *self, const Value *value);
// Whether the shapes of all of its arguments are known.
bool instance_is_concrete(const Instance *self);
const Instance *instance_callee(const Instance *self, const Op *call);
// `flip(<2, 3>)`
void instance_describe(Text *out, const Instance *self);
// Whether it says anything of a shape.
bool type_is_informative(const Type *type);
// Toy's spelling of a tensor's shape, `<2, 3>`, or of a struct's, `{<2, 3>, <>}`; `<*>` if unknown.
void type_print_as_shape(Text *out, const Type *type);
