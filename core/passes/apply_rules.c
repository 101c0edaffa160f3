// The pass that applies the user's rules, and how the user's ops become ours.
#include "passes/apply_rules.h"
#include "ir/greedy.h"
#include "ir/verifier.h"

void adopt_namesakes(Module *module) {
  if (!module->context->registry->has_namesakes)
    return;
  Builder builder = builder_new(module);
  EACH_NESTED_OP (op, module->root) {
    if (!op->info->namesake)
      continue;
    rewrite_under(&builder, "take-as-built-in", op);
    if (verify_as(module->context, op, op->info->namesake, NULL))
      rewrite_set_record(&builder, op, op->info->namesake);
    else
      rewrite_refuse(&builder, op,
                     "not taken as the built-in '%s': it does not meet that op's rules",
                     op->info->name);
  }
}

static bool was_said(const Diagnostics *diagnostics, const char *start) {
  VEC_EACH (each, &diagnostics->list)
    if (str_starts_with(str_from((*each)->message), start))
      return true;
  return false;
}

// Once for each rule, at the first op that it might have changed.
static void remark_on_skipped_rules(PassRun *run) {
  const Registry *registry = run->module->context->registry;
  Map seen = {0};
  EACH_NESTED_OP (op, run->module->root) {
    const RuleList *rules = map_get_pointer(&seen, op->info)
                                ? NULL
                                : map_get(&registry->patterns_by_op, str_from(op->info->name));
    map_put_pointer(&seen, op->info, op);
    for (size_t i = 0; rules && i < rules->count; i++) {
      const Rule *rule = rules->items[i];
      const char *start = arena_printf(&run->module->arena, "the rule '%s' is skipped", rule->name);
      if (rule->obstacle && !was_said(run->diagnostics, start))
        diagnostics_add(run->diagnostics, CODE_SKIPPED_RULE, op->range, "%s: %s", start,
                        rule->obstacle);
    }
  }
  map_free(&seen);
}

static bool apply_rules(PassRun *run) {
  remark_on_skipped_rules(run);
  pass_report_endless(run, rewrite_by_patterns(run->module));
  return true;
}

static bool has_rules(const Module *module, const PassSettings *settings) {
  (void)settings;
  return module->context->registry->patterns.count;
}

const Pass APPLY_RULES = {
    .name = "apply-rules",
    .summary =
        "Applies the rewrite rules of your TableGen files until none is left, and erases dead ops.",
    .run = apply_rules,
    .ignores_shapes = true,
    .is_needed = has_rules,
};
