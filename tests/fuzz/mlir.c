// libFuzzer target: the MLIR reader, verifier and printer, and the passes.
#include "mutator.h"
#include "passes/pipeline.h"
#include "properties.h"

enum { MOST_CHOSEN = 3, MOST_OPERATIONS = 5000 };

static bool is_small(const Module *module) {
  OpList ops = op_collect(module->root, NULL);
  bool small = ops.count < MOST_OPERATIONS;
  vec_free(&ops);
  return small;
}

// The input's hash picks a few passes, and the standard pipeline follows. A pass may refuse its
// input, but what it gives must verify and read back.
static void check_passes(const Unit *unit, uint64_t seed) {
  size_t pass_count = 0;
  while (ALL_PASSES[pass_count])
    pass_count++;
  PassSettings options = {.optimize = random_below(&seed, 2),
                          .threads = 2,
                          .target = {32, 16, 32 << 10, 1 << 20, 2},
                          .entry = "main",
                          .makes_program = random_below(&seed, 4) == 0};
  Pipeline pipeline = {.settings = &options, .goal = GOAL_LLVM};
  for (size_t left = random_below(&seed, MOST_CHOSEN + 1); left; left--)
    vec_push(&pipeline.chosen, (PassCall){.pass = ALL_PASSES[random_below(&seed, pass_count)]});

  Module *module = document_module(unit->document, 0);
  bool is_all_known = !has_opaque_op(module);
  Diagnostics diagnostics = {0};
  PassCall call;
  while (!failed_checks && is_small(module) && (call = pipeline_next(&pipeline, module)).pass &&
         pass_run(call, module, &options, &diagnostics))
    check_reads_back(module, false);
  VEC_EACH (diagnostic, &diagnostics.list)
    if (is_all_known && !CHECK(!strstr((*diagnostic)->message, "would become invalid")))
      fprintf(stderr, "%s\n", (*diagnostic)->message);
  diagnostics_free(&diagnostics);
  module_delete(module);
  vec_free(&pipeline.chosen);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Str text = {(const char *)data, size};
  Unit *unit = check_front_end(LANGUAGE_MLIR, text);
  if (!diagnostics_error_count(&unit->diagnostics) && !unit->document->has_dumps)
    check_passes(unit, str_hash(text));
  unit_delete(unit);
  if (failed_checks)
    abort();
  return 0;
}
