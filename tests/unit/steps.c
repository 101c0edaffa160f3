// After every step of every pass the IR is valid, and the step's rule is in the reference. Each
// file on the command line goes through the standard pipeline, with and without optimization.
#include "driver/stages.h"
#include "harness.h"
#include "ir/verifier.h"
#include "passes/rule_notes.h"

// Verifying the module after each of them takes quadratic time.
enum { MOST_CHECKED_STEPS = 150, SAMPLED_EVERY = 37 };

typedef struct {
  Explainer explainer;
  const Stages *stages;
  const char *path;
  bool has_failed;
} Inspector;

static void inspect(Explainer *explainer, const Remark *remark) {
  Inspector *self = (Inspector *)explainer;
  if (self->has_failed || (remark->step > MOST_CHECKED_STEPS && remark->step % SAMPLED_EVERY))
    return;
  Diagnostics faults = {0};
  Module *copy = explainer_copy_module(explainer);
  self->has_failed = !CHECK(*remark->text) || !CHECK(rule_summary(remark->rule)) ||
                     !CHECK(verify_module(copy, &faults));
  if (self->has_failed)
    fprintf(stderr, "%s, step %zu of %s, %s: %s\n", self->path, remark->step, self->stages->name,
            remark->rule, faults.list.count ? faults.list.items[0]->message : remark->text);
  diagnostics_free(&faults);
  module_delete(copy);
}

static size_t count_steps(const Unit *unit, const char *path, bool optimize) {
  PassSettings settings = {.optimize = optimize,
                           .threads = 2,
                           .target = BASELINE_TARGET,
                           .entry = "main",
                           .makes_program = true};
  Stages stages = stages_start(unit, 0, (Pipeline){&settings, .goal = GOAL_LLVM});
  Inspector inspector = {{.tell = inspect}, &stages, .path = path};
  stages.explainer = &inspector.explainer;
  size_t steps = 0;
  for (; stages_advance(&stages); inspector.has_failed = false)
    steps += inspector.explainer.steps;
  CHECK(!stages.error);
  explainer_free(&inspector.explainer);
  stages_free(&stages);
  return steps;
}

int main(int count, char **arguments) {
  CHECK(count > 1);
  for (int i = 1; i < count; i++) {
    Text text = read_sample(arguments[i]);
    Unit *unit = unit_open(language_of_path(str_from(arguments[i])), text_str(&text));
    CHECK(count_steps(unit, arguments[i], false) && count_steps(unit, arguments[i], true));
    unit_delete(unit);
    text_free(&text);
  }
  return test_status();
}
