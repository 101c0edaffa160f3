#include "passes/pipeline.h"

#include "passes/census.h"

typedef enum {
  ALWAYS = 0,
  OPTIMIZING = 1 << 0,
  NOT_OPTIMIZING = 1 << 1,
  TUNING = 1 << 2 | OPTIMIZING, // left out when the goal is to show plain affine loops
  RUNNING_NOW = 1 << 3,
} Condition;

typedef struct {
  const Pass *pass;
  unsigned features; // it runs if the IR has any of these
  unsigned condition;
  Goal goal; // the first one that needs it
} Step;

enum {
  TOY = HAS_TOY_TENSORS,
  HIGH_LEVEL = HAS_TOY_TENSORS | HAS_STANDARD_OPS,
  LOOPS = HAS_AFFINE | HAS_PRODUCTS,
};

// clang-format off
static const Step STANDARD[] = {
  {&INLINE,                       TOY,              ALWAYS,         GOAL_OPTIMIZED},
  {&CANONICALIZE_IN_ORDER,        TOY,              ALWAYS,         GOAL_OPTIMIZED},
  {&TOY_SHAPE_INFERENCE,          TOY,              ALWAYS,         GOAL_OPTIMIZED},
  {&CANONICALIZE_IN_ORDER,        TOY,              NOT_OPTIMIZING, GOAL_OPTIMIZED},
  {&CANONICALIZE,                 HIGH_LEVEL,       OPTIMIZING,     GOAL_OPTIMIZED},
  {&CSE,                          TOY,              NOT_OPTIMIZING, GOAL_OPTIMIZED},
  {&CSE,                          HIGH_LEVEL,       OPTIMIZING,     GOAL_OPTIMIZED},

  {&TOY_DCE,                      HAS_TOY_INTEGERS, ALWAYS,         GOAL_AFFINE},
  {&CONVERT_TOY_TO_ARITH,         HAS_TOY_INTEGERS, ALWAYS,         GOAL_AFFINE},
  {&TOY_SPLIT_FUNCTIONS,          HAS_LONG_FUNCTION, ALWAYS,        GOAL_AFFINE},
  {&TINY_TO_LINALG,               HAS_TINY,         ALWAYS,         GOAL_AFFINE},
  {&TOY_MATMUL_TO_LINALG,         HAS_TOY_MATMUL,   TUNING,         GOAL_AFFINE},
  {&TOY_TO_AFFINE,                TOY,              ALWAYS,         GOAL_AFFINE},
  {&HELLO_TO_AFFINE,              HAS_HELLO,        ALWAYS,         GOAL_AFFINE},
  {&ONE_SHOT_BUFFERIZE,           HAS_TENSORS,      ALWAYS,         GOAL_AFFINE},
  {&LINALG_ELEMENTWISE_TO_AFFINE, HAS_LINALG,       OPTIMIZING,     GOAL_AFFINE},
  {&CANONICALIZE,                 LOOPS,            ALWAYS,         GOAL_AFFINE},
  {&AFFINE_LOOP_FUSION,           HAS_AFFINE,       OPTIMIZING,     GOAL_AFFINE},
  {&AFFINE_SCALREP,               HAS_AFFINE,       OPTIMIZING,     GOAL_AFFINE},

  {&OUTLINE_LOOPS,                HAS_MANY_NESTS,   NOT_OPTIMIZING, GOAL_LLVM},
  {&OUTLINE_LOOPS,                LOOPS,            OPTIMIZING,     GOAL_LLVM},
  {&MARK_COLD_FUNCTIONS,          HAS_STANDARD_OPS, OPTIMIZING | RUNNING_NOW, GOAL_LLVM},
  {&MATMUL_TILE,                  HAS_PRODUCTS,     TUNING,         GOAL_LLVM},
  {&MATMUL_PACK,                  HAS_PRODUCTS,     TUNING,         GOAL_LLVM},
  {&MATMUL_VECTORIZE,             HAS_PRODUCTS,     TUNING,         GOAL_LLVM},
  {&AFFINE_LOOP_TILE,             HAS_AFFINE,       TUNING,         GOAL_LLVM},
  {&CONVERT_LINALG_TO_LOOPS,      HAS_LINALG,       ALWAYS,         GOAL_LLVM},
  {&LOWER_AFFINE,                 HAS_AFFINE,       ALWAYS,         GOAL_LLVM},
  {&PARALLEL_TO_THREADS,          HAS_PARALLEL,     TUNING,         GOAL_LLVM},
  {&POOL_BUFFERS,                 HAS_POOLABLE,     ALWAYS,         GOAL_LLVM},
  {&CANONICALIZE,                 HAS_SCF,          OPTIMIZING,     GOAL_LLVM},
  {&CONVERT_SCF_TO_CF,            HAS_SCF,          ALWAYS,         GOAL_LLVM},
  {&CONVERT_TO_LLVM,              HAS_NOT_LLVM,     ALWAYS,         GOAL_LLVM},
};
// clang-format on

static bool is_wanted(const Pipeline *self, const Step *step) {
  const PassOptions *options = self->options;
  unsigned holding = options->optimize ? OPTIMIZING : NOT_OPTIMIZING;
  holding |= options->optimize && self->goal == GOAL_LLVM ? TUNING : 0;
  holding |= options->runs_immediately ? RUNNING_NOW : 0;
  return step->goal <= self->goal && !(step->condition & ~holding);
}

// These decide what is kept of a module, so they come before even the chosen passes.
static const Pass *opening_pass(const Pipeline *self, const Module *module) {
  if (self->goal < GOAL_AFFINE)
    return NULL;
  if (self->options->makes_library ||
      (!self->options->makes_program && !module_entry(module, "main")))
    return module_has_exports(module) ? &TOY_EXPORT_PASS : NULL;
  return entry_needs_preparing(module, self->options) ? &PREPARE_ENTRY : NULL;
}

const Pass *pipeline_next(Pipeline *self, const Module *module) {
  const Pass *opening = self->next_opening++ ? NULL : opening_pass(self, module);
  if (opening)
    return opening;
  if (self->next_chosen < self->chosen.count)
    return self->chosen.items[self->next_chosen++];
  Census census = {.module = module};
  while (self->next_step < COUNT_OF(STANDARD)) {
    const Step *step = &STANDARD[self->next_step++];
    if (is_wanted(self, step) && census_has(&census, step->features))
      return step->pass;
  }
  return NULL;
}

bool pipeline_parse(Str text, PassList *passes, Str *unknown) {
  size_t depth = 0;
  *unknown = (Str){0};
  for (size_t at = 0; at < text.length;) {
    size_t start = at;
    while (at < text.length && !char_is_one_of(text.data[at], ",(){"))
      at++;
    Str word = str_trim(str_slice(text, start, at));
    while (str_at(word, 0) == '-')
      word = str_after(word, 1);
    char mark = str_at(text, at++);
    if (mark == '{')
      at += str_find(str_after(text, at), "}") + 1;
    if (mark == ')' && !depth--)
      return false;
    depth += mark == '(';
    if (mark == '(' || !word.length)
      continue;
    if (!pass_find(word)) {
      *unknown = word;
      return false;
    }
    vec_push(passes, pass_find(word));
  }
  return !depth;
}

static bool lower_to_llvm(PassRun *run) {
  Pipeline rest = {.options = run->options, .goal = GOAL_LLVM, .next_opening = 1};
  for (const Pass *pass; (pass = pipeline_next(&rest, run->module));)
    if (!pass_run(pass, run->module, run->options, run->diagnostics))
      return false;
  return true;
}

const Pass LOWER_TO_LLVM = {
    "lower-to-llvm",
    "Runs whatever steps of the standard pipeline the IR still needs to reach the llvm dialect.",
    lower_to_llvm,
    "convert-std-to-llvm convert-linalg-to-llvm convert-func-to-llvm convert-cf-to-llvm "
    "convert-arith-to-llvm convert-math-to-llvm convert-math-to-libm convert-index-to-llvm "
    "convert-vector-to-llvm convert-memref-to-llvm finalize-memref-to-llvm toy-to-llvm "
    "hello-to-llvm convert-complex-to-llvm test-lower-to-llvm",
};

static bool do_nothing(PassRun *run) {
  (void)run;
  return true;
}

const Pass DO_NOTHING = {
    "no-op",
    "Changes nothing. It stands for MLIR's passes whose work is part of other passes here.",
    do_nothing,
    "expand-strided-metadata memref-expand arith-expand convert-vector-to-scf convert-ub-to-llvm "
    "convert-bufferization-to-memref buffer-deallocation buffer-deallocation-pipeline "
    "ownership-based-buffer-deallocation buffer-deallocation-simplification "
    "bufferization-lower-deallocations empty-tensor-to-alloc-tensor eliminate-empty-tensors "
    "convert-elementwise-to-linalg",
};
