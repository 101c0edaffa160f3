// A listener hears of every change that a pass makes, and under a rule's name. Each file on the
// command line goes through the standard pipeline, with and without optimization.
#include "harness.h"
#include "passes/pipeline.h"

typedef struct {
  Listener listener;
  const char *rule;
  Map heard; // ops
  size_t unnamed_changes;
} Witness;

static void hear(Listener *listener, Event event) {
  Witness *self = (Witness *)listener;
  if (event.kind == EVENT_RULE) {
    self->rule = event.text;
    return;
  }
  self->unnamed_changes += !self->rule;
  map_put_pointer(&self->heard, event.op, event.op);
  if (event.kind != EVENT_CHANGING)
    EACH_NESTED_OP (op, event.op)
      map_put_pointer(&self->heard, op, op);
}

static uint64_t fingerprint(const Op *op) {
  uint64_t hash = (uintptr_t)op->info;
  for (size_t i = 0; i < op->operand_count; i++)
    hash = hash_combine(hash, (uintptr_t)op_operand(op, i));
  for (size_t i = 0; i < op->result_count; i++)
    hash = hash_combine(hash, (uintptr_t)op->results[i].type);
  VEC_EACH (attr, &op->attrs)
    hash = hash_combine(hash, (uintptr_t)attr->value);
  for (size_t i = 0; i < op->region_count; i++)
    EACH_BLOCK (block, op->regions[i])
      VEC_EACH (argument, &block->arguments)
        hash = hash_combine(hash, (uintptr_t)(*argument)->type);
  return hash;
}

// From each op to its fingerprint.
static Map fingerprints(const Module *module, Arena *arena) {
  Map found = {0};
  EACH_NESTED_OP (op, module->root)
    map_put_pointer(&found, op, ARENA_COPY(arena, &(uint64_t){fingerprint(op)}, 1));
  return found;
}

static void check_heard(const Witness *witness, const OpList *ops, const Map *before,
                        const Map *after) {
  VEC_EACH (op, ops) {
    const uint64_t *old = map_get_pointer(before, *op), *new = map_get_pointer(after, *op);
    if (!CHECK((old && new && *old == *new) || map_get_pointer(&witness->heard, *op))) {
      fprintf(stderr, "a '%s' was %s unheard\n", (*op)->info->name,
              !old   ? "added"
              : !new ? "erased"
                     : "changed");
      return;
    }
  }
}

static bool watch_pass(PassCall call, Module *module, const PassSettings *settings) {
  Arena arena = {0};
  Diagnostics diagnostics = {0};
  Witness witness = {.listener = {.hear = hear}};
  OpList old_ops = op_collect(module->root, NULL);
  Map before = fingerprints(module, &arena);
  module->listener = &witness.listener;
  bool succeeded = pass_run(call, module, settings, &diagnostics);
  module->listener = NULL;
  if (CHECK(succeeded)) {
    OpList new_ops = op_collect(module->root, NULL);
    Map after = fingerprints(module, &arena);
    CHECK(!witness.unnamed_changes);
    check_heard(&witness, &old_ops, &before, &after);
    check_heard(&witness, &new_ops, &before, &after);
    map_free(&after);
    vec_free(&new_ops);
  }
  map_free(&before);
  map_free(&witness.heard);
  vec_free(&old_ops);
  diagnostics_free(&diagnostics);
  arena_free(&arena);
  return succeeded;
}

static void watch_pipeline(const Unit *unit, const char *path, bool optimize) {
  PassSettings settings = {.optimize = optimize,
                           .threads = 2,
                           .target = BASELINE_TARGET,
                           .entry = "main",
                           .makes_program = true};
  Pipeline pipeline = {.settings = &settings, .goal = GOAL_LLVM};
  Module *module = document_module(unit->document, 0);
  for (PassCall call; (call = pipeline_next(&pipeline, module)).pass;) {
    int failed_before = failed_checks;
    bool succeeded = watch_pass(call, module, &settings);
    if (failed_checks > failed_before)
      fprintf(stderr, "in %s, on %s\n", call.pass->name, path);
    if (!succeeded)
      break;
  }
  module_delete(module);
}

int main(int count, char **arguments) {
  CHECK(count > 1);
  for (int i = 1; i < count; i++) {
    Text text = read_sample(arguments[i]);
    Unit *unit = unit_open(language_of_path(str_from(arguments[i])), text_str(&text));
    if (CHECK(!diagnostics_error_count(&unit->diagnostics))) {
      watch_pipeline(unit, arguments[i], false);
      watch_pipeline(unit, arguments[i], true);
    }
    unit_delete(unit);
    text_free(&text);
  }
  return test_status();
}
