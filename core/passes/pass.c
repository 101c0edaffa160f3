#include "passes/pass.h"

#include "ir/verifier.h"

#define PASS_ADDRESS(name) &name,
const Pass *const ALL_PASSES[] = {PASSES(PASS_ADDRESS) NULL};

const Pass *pass_find(Str name) {
  for (const Pass *const *pass = ALL_PASSES; *pass; pass++)
    if (str_is(name, (*pass)->name) || ((*pass)->aliases && str_is_one_of(name, (*pass)->aliases)))
      return *pass;
  return NULL;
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

OpList pass_functions(const PassRun *run) {
  OpList functions = {0};
  EACH_OP (op, op_body(run->module->root))
    if (op_has_trait(op, OP_FUNCTION) && op_body(op))
      vec_push(&functions, op);
  return functions;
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

bool pass_run(const Pass *pass, Module *module, const PassOptions *options,
              Diagnostics *diagnostics) {
  if (!run_on(&(PassRun){pass, module, options, diagnostics}, module->root))
    return false;
  Diagnostics faults = {0};
  bool is_valid = verify_module(module, &faults);
  const Diagnostic *fault = diagnostics_first_error(&faults, PHASE_SHAPES);
  if (fault)
    diagnostics_add(diagnostics, CODE_CANNOT_COMPILE, fault->range,
                    "%s cannot handle this IR, since it would become invalid: %s", pass->name,
                    fault->message);
  diagnostics_free(&faults);
  return is_valid;
}
