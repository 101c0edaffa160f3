#include "passes/pipeline.h"

#include "passes/census.h"
#include "passes/entry.h"

typedef enum {
  ALWAYS = 0,
  OPTIMIZING = 1 << 0,
  NOT_OPTIMIZING = 1 << 1,
  TUNING = 1 << 2 | OPTIMIZING, // left out when the goal is to show plain affine loops
  RUNNING_NOW = 1 << 3,
  WITH_RULES = 1 << 4, // of the user's
  INTERPRETED = 1 << 5,
  NATIVE = 1 << 6,
} Condition;

typedef struct {
  const Pass *pass;
  unsigned features; // it runs if the IR has any of these; with none, if it says that it is needed
  unsigned condition;
  Goal goal; // the first one that needs it
  const char *options;
} Step;

// Products change how they round when they are reassociated, so only -opt may do that.
#define IN_ORDER "reassociate=false"

enum {
  ASK_IT = 0,
  TOY = HAS_TOY_TENSORS,
  LOOPS = HAS_AFFINE | HAS_PRODUCTS,
  NESTS = LOOPS | HAS_KERNELS,
};

// clang-format off
static const Step STANDARD[] = {
  {&INLINE,                       TOY,              ALWAYS,         GOAL_OPTIMIZED, ""},
  {&APPLY_RULES,                  ASK_IT,           ALWAYS,         GOAL_OPTIMIZED, ""},
  {&CANONICALIZE,                 TOY,              ALWAYS,         GOAL_OPTIMIZED, IN_ORDER},
  {&TOY_SHAPE_INFERENCE,          TOY,              ALWAYS,         GOAL_OPTIMIZED, ""},
  // Rules may ask for shapes, or for the constants that have been folded.
  {&APPLY_RULES,                  TOY,              WITH_RULES,     GOAL_OPTIMIZED, ""},
  {&TOY_SHAPE_INFERENCE,          TOY,              WITH_RULES,     GOAL_OPTIMIZED, ""},
  {&TOY_GRAD_PASS,                HAS_TOY_GRAD,     ALWAYS,         GOAL_OPTIMIZED, ""},
  {&CANONICALIZE,                 TOY,              NOT_OPTIMIZING, GOAL_OPTIMIZED, IN_ORDER},
  {&CANONICALIZE,                 HAS_STANDARD_OPS, OPTIMIZING,     GOAL_OPTIMIZED, ""},
  {&CSE,                          TOY,              NOT_OPTIMIZING, GOAL_OPTIMIZED, ""},
  {&CSE,                          HAS_STANDARD_OPS, OPTIMIZING,     GOAL_OPTIMIZED, ""},

  {&LOAD_RESOURCES,               ASK_IT,           ALWAYS,         GOAL_AFFINE,    ""},
  {&TOY_DCE,                      HAS_TOY_INTEGERS, ALWAYS,         GOAL_AFFINE,    ""},
  {&CONVERT_TOY_TO_ARITH,         HAS_TOY_INTEGERS, ALWAYS,         GOAL_AFFINE,    ""},
  {&TOY_SPLIT_FUNCTIONS,          ASK_IT,           ALWAYS,         GOAL_AFFINE,    ""},
  {&TINY_TO_LINALG,               HAS_TINY,         ALWAYS,         GOAL_AFFINE,    ""},
  {&TOY_TO_LINALG,                HAS_TOY_MODELS,   ALWAYS,         GOAL_AFFINE,    ""},
  {&TOY_MATMUL_TO_LINALG,         HAS_TOY_MATMUL,   TUNING,         GOAL_AFFINE,    ""},
  {&LINALG_FUSE_ELEMENTWISE,      HAS_KERNELS,      OPTIMIZING,     GOAL_AFFINE,    ""},
  {&TOY_TO_AFFINE,                TOY,              ALWAYS,         GOAL_AFFINE,    ""},
  {&HELLO_TO_AFFINE,              HAS_HELLO,        ALWAYS,         GOAL_AFFINE,    ""},
  {&ONE_SHOT_BUFFERIZE,           HAS_TENSORS,      ALWAYS,         GOAL_AFFINE,    ""},
  {&LINALG_FUSE_ROWS,             HAS_KERNELS,      TUNING,         GOAL_AFFINE,    ""},
  {&LINALG_ELEMENTWISE_TO_AFFINE, HAS_LINALG,       OPTIMIZING,     GOAL_AFFINE,    ""},
  {&CANONICALIZE,                 LOOPS,            ALWAYS,         GOAL_AFFINE,    ""},
  {&AFFINE_LOOP_FUSION,           HAS_AFFINE,       OPTIMIZING,     GOAL_AFFINE,    ""},
  {&AFFINE_SCALREP,               HAS_AFFINE,       OPTIMIZING,     GOAL_AFFINE,    ""},

  {&TIME_LINES,                   ASK_IT,           ALWAYS,         GOAL_LLVM,      ""},
  {&OUTLINE_LOOPS,                NESTS,            OPTIMIZING | NATIVE, GOAL_LLVM, ""},
  {&OUTLINE_LOOPS,                ASK_IT,           NATIVE,         GOAL_LLVM,      ""},
  {&MARK_COLD_FUNCTIONS,          HAS_STANDARD_OPS, OPTIMIZING | RUNNING_NOW, GOAL_LLVM,      ""},
  {&MATMUL_TILE,                  HAS_PRODUCTS,     TUNING,         GOAL_LLVM,      ""},
  {&MATMUL_PACK,                  HAS_PRODUCTS,     TUNING,         GOAL_LLVM,      ""},
  {&MATMUL_VECTORIZE,             HAS_PRODUCTS,     TUNING,         GOAL_LLVM,      ""},
  {&LINALG_VECTORIZE,             HAS_KERNELS,      TUNING,         GOAL_LLVM,      ""},
  {&AFFINE_LOOP_TILE,             HAS_AFFINE,       TUNING,         GOAL_LLVM,      ""},
  {&CONVERT_LINALG_TO_LOOPS,      HAS_LINALG,       ALWAYS,         GOAL_LLVM,      ""},
  {&MATH_APPROXIMATE,             ASK_IT,           TUNING,         GOAL_LLVM,      ""},
  {&LOWER_AFFINE,                 HAS_AFFINE,       ALWAYS,         GOAL_LLVM,      ""},
  {&PARALLEL_TO_THREADS,          HAS_PARALLEL,     TUNING,         GOAL_LLVM,      ""},
  {&POOL_BUFFERS,                 ASK_IT,           NATIVE,         GOAL_LLVM,      ""},
  {&CANONICALIZE,                 HAS_SCF,          OPTIMIZING,     GOAL_LLVM,      ""},
  {&SPLIT_FUNCTIONS,              ASK_IT,           NATIVE,         GOAL_LLVM,      ""},
  {&CONVERT_SCF_TO_CF,            HAS_SCF,          ALWAYS,         GOAL_LLVM,      ""},
  {&CHECK_INDICES,                HAS_STANDARD_OPS, INTERPRETED,    GOAL_LLVM,      ""},
  {&CONVERT_TO_LLVM,              HAS_NOT_LLVM,     ALWAYS,         GOAL_LLVM,      ""},
};
// clang-format on

static unsigned conditions_that_hold(const Pipeline *self, const Module *module) {
  const PassSettings *settings = self->settings;
  unsigned holding = settings->optimize ? OPTIMIZING : NOT_OPTIMIZING;
  holding |= settings->optimize && self->goal == GOAL_LLVM ? TUNING : 0;
  holding |= settings->runs_immediately ? RUNNING_NOW : 0;
  holding |= settings->is_interpreted ? INTERPRETED : NATIVE;
  holding |= APPLY_RULES.is_needed(module, settings) ? WITH_RULES : 0;
  return holding;
}

// These decide what is kept of a module, so they come before even the chosen passes. A file with
// no entry is a library, and inlining would leave nothing of one whose functions are all private.
static const Pass *opening_pass(const Pipeline *self, const Module *module) {
  const PassSettings *settings = self->settings;
  if (self->goal < GOAL_OPTIMIZED)
    return NULL;
  bool is_library =
      settings->makes_library || (!settings->makes_program && !module_entry(module, "main"));
  if (self->goal == GOAL_OPTIMIZED && (!is_library || module_has_public_function(module)))
    return NULL;
  const Pass *pass = is_library ? &TOY_EXPORT_PASS : &PREPARE_ENTRY;
  return pass->is_needed(module, settings) ? pass : NULL;
}

bool pipeline_needs_built_in_ops(const Pipeline *self) {
  return self->goal != GOAL_NONE || (self->next_chosen < self->chosen.count &&
                                     self->chosen.items[self->next_chosen].pass != &APPLY_RULES);
}

// After such a pass, a nest's work can no longer be counted.
static bool reshapes_loops(const Pass *pass) {
  for (size_t i = 0; i < COUNT_OF(STANDARD); i++)
    if (STANDARD[i].pass == pass)
      return STANDARD[i].goal == GOAL_LLVM;
  return false;
}

PassCall pipeline_next(Pipeline *self, const Module *module) {
  const Pass *opening = self->has_opened ? NULL : opening_pass(self, module);
  self->has_opened = true;
  if (opening)
    return (PassCall){.pass = opening};
  if (self->next_chosen < self->chosen.count) {
    if (reshapes_loops(self->chosen.items[self->next_chosen].pass) &&
        TIME_LINES.is_needed(module, self->settings))
      return (PassCall){.pass = &TIME_LINES};
    return self->chosen.items[self->next_chosen++];
  }
  Census census = {.module = module};
  unsigned holding = conditions_that_hold(self, module);
  while (self->next_step < COUNT_OF(STANDARD)) {
    const Step *step = &STANDARD[self->next_step++];
    if (step->goal <= self->goal && !(step->condition & ~holding) &&
        (step->features ? census_has(&census, step->features)
                        : step->pass->is_needed(module, self->settings)))
      return (PassCall){step->pass, .options = str_from(step->options)};
  }
  return (PassCall){0};
}

static bool lower_to_llvm(PassRun *run) {
  Pipeline rest = {.settings = run->settings, .goal = GOAL_LLVM, .has_opened = true};
  for (PassCall call; (call = pipeline_next(&rest, run->module)).pass;)
    if (!pass_run(call, run->module, run->settings, run->diagnostics))
      return false;
  return true;
}

const Pass LOWER_TO_LLVM = {
    .name = "lower-to-llvm",
    .summary = "Runs whatever steps of the standard pipeline the IR still needs to reach the llvm "
               "dialect.",
    .run = lower_to_llvm,
    .aliases =
        "convert-std-to-llvm convert-linalg-to-llvm convert-func-to-llvm convert-cf-to-llvm "
        "convert-arith-to-llvm convert-math-to-llvm convert-math-to-libm convert-index-to-llvm "
        "convert-vector-to-llvm convert-memref-to-llvm finalize-memref-to-llvm toy-to-llvm "
        "hello-to-llvm convert-ub-to-llvm convert-complex-to-llvm test-lower-to-llvm",
    .stands_in = "lowers all that is left to the llvm dialect",
};

static bool do_nothing(PassRun *run) {
  (void)run;
  return true;
}

const Pass DO_NOTHING = {
    .name = "no-op",
    .summary =
        "Changes nothing. It stands for MLIR's passes whose work is part of other passes here.",
    .run = do_nothing,
    .aliases =
        "expand-strided-metadata memref-expand arith-expand convert-vector-to-scf "
        "convert-bufferization-to-memref buffer-deallocation buffer-deallocation-pipeline "
        "ownership-based-buffer-deallocation buffer-deallocation-simplification "
        "bufferization-lower-deallocations empty-tensor-to-alloc-tensor eliminate-empty-tensors "
        "convert-elementwise-to-linalg",
    .stands_in = "changes nothing",
};
