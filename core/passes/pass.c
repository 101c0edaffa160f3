#include "passes/pass.h"

#include "ir/verifier.h"
#include "passes/tool_advice.h"

#define PASS_ADDRESS(name) &name,
const Pass *const ALL_PASSES[] = {PASSES(PASS_ADDRESS) NULL};

const Pass *pass_find(Str name) {
  for (const Pass *const *pass = ALL_PASSES; *pass; pass++)
    if (str_is(name, (*pass)->name) || ((*pass)->aliases && str_is_one_of(name, (*pass)->aliases)))
      return *pass;
  return NULL;
}

void pass_call_spell(Text *out, PassCall call) {
  text_add(out, call.pass->name);
  if (call.options.length)
    text_printf(out, "{%.*s}", STR_ARG(call.options));
}

bool pass_fail(PassRun *run, const Op *op, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *reason = arena_vprintf(&run->module->arena, format, arguments);
  va_end(arguments);
  diagnostics_add(run->diagnostics, CODE_CANNOT_COMPILE, op->range, "%s cannot handle '%s': %s",
                  run->pass->name, op->info->name, reason);
  return false;
}

void pass_refuse(PassRun *run, Op *op, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *reason = arena_vprintf(&run->module->arena, format, arguments);
  va_end(arguments);
  Builder builder = builder_new(run->module);
  rewrite_refuse(&builder, op, "%s", reason);
  diagnostics_add(run->diagnostics, CODE_REFUSED_REQUEST, op->range, "%s", reason);
}

void pass_report_endless(PassRun *run, EndlessRules rules) {
  Text names = {0};
  VEC_EACH (rule, &rules)
    text_printf(&names, "%s'%s'", names.count ? ", " : "", (*rule)->name);
  bool is_known = false; // a pipeline may have the pass twice
  VEC_EACH (each, &run->diagnostics->list)
    is_known |= (*each)->code == CODE_ENDLESS_RULES;
  if (rules.count && !is_known)
    diagnostics_add(run->diagnostics, CODE_ENDLESS_RULES, run->module->root->range,
                    "the rules did not come to an end, and were stopped; the last %s %s",
                    rules.count > 1 ? "were" : "was", text_string(&names));
  text_free(&names);
}

OpList pass_functions(const PassRun *run) {
  OpList functions = {0};
  EACH_OP (op, op_body(run->module->root))
    if (op_has_trait(op, OP_FUNCTION) && op_body(op))
      vec_push(&functions, op);
  return functions;
}

bool module_has_function(const Op *module, bool (*test)(const Op *function)) {
  EACH_OP (op, op_body(module))
    if (op_has_trait(op, OP_MODULE) ? module_has_function(op, test)
                                    : op_has_trait(op, OP_FUNCTION) && op_body(op) && test(op))
      return true;
  return false;
}

static bool run_on(PassRun *run, Op *module) {
  EACH_OP (op, op_body(module))
    if (op_has_trait(op, OP_MODULE) && !run_on(run, op))
      return false;
  Op *root = run->module->root;
  run->module->root = module;
  bool succeeded = run->pass->run(run);
  run->module->root = root;
  return succeeded;
}

bool pass_run(PassCall call, Module *module, const PassSettings *settings,
              Diagnostics *diagnostics) {
  if (!run_on(&(PassRun){call.pass, call.options, module, settings, diagnostics}, module->root)) {
    advise_on_tool(module, diagnostics);
    return false;
  }
  Diagnostics faults = {0};
  bool is_valid = verify_module(module, &faults);
  const Diagnostic *fault = diagnostics_first_error(&faults, PHASE_SHAPES);
  if (fault)
    diagnostics_add(diagnostics, CODE_CANNOT_COMPILE, fault->range,
                    "%s cannot handle this IR, since it would become invalid: %s", call.pass->name,
                    fault->message);
  diagnostics_free(&faults);
  return is_valid;
}
