// A pass is a record with a function that changes a module.
#pragma once

#include "ir/greedy.h"
#include "support/diagnostic.h"
#include "support/target.h"

// What all passes of one compilation are told.
typedef struct {
  bool optimize;
  int64_t threads; // 0 for as many as the running machine has cores
  Target target;
  const char *entry;     // the function that a program starts with
  bool makes_program;    // it must have that entry, and prints even a plain number that it returns
  bool makes_library;    // functions are exported, and there is no entry
  bool is_for_debugger;  // which will step through the lines that the ops come from
  bool runs_immediately; // and once, so compile time counts as much as run time
  bool is_interpreted;   // and so each fault must keep its buffer and its line
  struct Profile *profile;   // to be filled by the program as it runs, or NULL
  struct Exchange *exchange; // the entry's arguments and results, where they are files; or NULL
} PassSettings;

typedef struct Pass Pass;

typedef struct {
  const char *name, *summary;
  enum { OPTION_SWITCH, OPTION_NUMBER, OPTION_NUMBERS } kind;
  bool is_on;    // of a switch that is not given
  int64_t least; // of its numbers
} PassOption;

typedef struct {
  int64_t items[LIMIT_RANK];
  size_t count;
} OptionNumbers;

// A pass, and its options as MLIR spells them: `name=value`, separated by spaces. The text is
// borrowed.
typedef struct {
  const Pass *pass;
  Str options;
  Str name; // that it was asked for by; empty in the standard pipeline
} PassCall;

typedef struct {
  const Pass *pass;
  Str options;
  Module *module;
  const PassSettings *settings;
  Diagnostics *diagnostics;
} PassRun;

struct Pass {
  const char *name;
  const char *summary;
  // False after reporting why; the module is then fit only to be deleted.
  bool (*run)(PassRun *run);
  const char *aliases; // MLIR's other names for it, separated by spaces
  // If those names are of passes that do something else in MLIR: completes "here it ...".
  const char *stands_in;
  Span(PassOption) options;
  bool ignores_shapes; // it may run on Toy whose shapes do not fit
  // For the standard pipeline, where the ops in a module do not tell whether the pass is needed.
  bool (*is_needed)(const Module *module, const PassSettings *settings);
};

// In the order in which they are listed for users.
// clang-format off
#define PASSES(X) \
  X(PREPARE_ENTRY) \
  X(TOY_EXPORT_PASS) \
  X(LOAD_RESOURCES) \
  X(APPLY_RULES) \
  X(INLINE) \
  X(CANONICALIZE) \
  X(CSE) \
  X(SYMBOL_DCE) \
  X(TOY_DCE) \
  X(TOY_SHAPE_INFERENCE) \
  X(TOY_GRAD_PASS) \
  X(CONVERT_TOY_TO_ARITH) \
  X(TOY_SPLIT_FUNCTIONS) \
  X(TINY_TO_LINALG) \
  X(TOY_TO_LINALG) \
  X(TOY_MATMUL_TO_LINALG) \
  X(LINALG_FUSE_ELEMENTWISE) \
  X(TOY_TO_AFFINE) \
  X(HELLO_TO_AFFINE) \
  X(ONE_SHOT_BUFFERIZE) \
  X(LINALG_FUSE_ROWS) \
  X(LINALG_ELEMENTWISE_TO_AFFINE) \
  X(AFFINE_LOOP_FUSION) \
  X(AFFINE_SCALREP) \
  X(OUTLINE_LOOPS) \
  X(MARK_COLD_FUNCTIONS) \
  X(MATMUL_TILE) \
  X(MATMUL_PACK) \
  X(MATMUL_VECTORIZE) \
  X(LINALG_VECTORIZE) \
  X(MATH_APPROXIMATE) \
  X(AFFINE_LOOP_TILE) \
  X(AFFINE_LOOP_INTERCHANGE) \
  X(AFFINE_LOOP_UNROLL) \
  X(CONVERT_LINALG_TO_AFFINE_LOOPS) \
  X(CONVERT_LINALG_TO_LOOPS) \
  X(LOWER_AFFINE) \
  X(PARALLEL_TO_THREADS) \
  X(POOL_BUFFERS) \
  X(SPLIT_FUNCTIONS) \
  X(CONVERT_SCF_TO_CF) \
  X(CONVERT_TO_LLVM) \
  X(LOWER_TO_LLVM) \
  X(RECONCILE_CASTS) \
  X(DO_NOTHING)
// clang-format on

#define DECLARE_PASS(name) extern const Pass name;
PASSES(DECLARE_PASS)
DECLARE_PASS(TIME_LINES)
DECLARE_PASS(CHECK_INDICES)

extern const Pass *const ALL_PASSES[]; // ends with NULL

// By its name or an alias; NULL for an unknown one.
const Pass *pass_find(Str name);
// Runs the pass on the module and on those inside it, and verifies the result.
bool pass_run(PassCall call, Module *module, const PassSettings *settings,
              Diagnostics *diagnostics);

// Adds `name` or `name{options}`: what, in a pipeline, makes this call.
void pass_call_spell(Text *out, PassCall call);
// How the call does something else than it seems to ask for.
Words pass_call_warnings(Arena *arena, PassCall call);
bool pass_option_is_on(const PassRun *run, const char *name);

// None if the option is not given.
OptionNumbers pass_option_numbers(const PassRun *run, const char *name);
const char *option_numbers_spell(Arena *arena, OptionNumbers numbers, const char *separator);

// Warns, and tells the listeners, that what the user has asked for would be wrong for this op.
void pass_refuse(PassRun *run, Op *op, const char *format, ...) PRINTF_LIKE(3, 4);
// Reports that the pass cannot handle an op. Always false.
bool pass_fail(PassRun *run, const Op *op, const char *format, ...) PRINTF_LIKE(3, 4);
// Warns of them, if there are any.
void pass_report_endless(PassRun *run, EndlessRules rules);
// The functions with a body that stand directly in the module. The caller frees the list.
OpList pass_functions(const PassRun *run);
// Whether a function with a body passes the test, in the module or one inside it.
bool module_has_function(const Op *module, bool (*test)(const Op *function));
