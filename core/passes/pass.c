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

void pass_call_spell(Text *out, PassCall call) {
  text_add(out, call.pass->name);
  if (call.options.length)
    text_printf(out, "{%.*s}", STR_ARG(call.options));
}

// A name with no value means true.
typedef struct {
  Str whole, name, value;
} Given;

static Given next_given(Str *options) {
  *options = str_trim(*options);
  Str whole = str_slice(*options, 0, str_find(*options, " "));
  *options = str_after(*options, whole.length);
  size_t equals = str_find(whole, "=");
  return (Given){whole, str_slice(whole, 0, equals),
                 equals < whole.length ? str_after(whole, equals + 1) : str_from("true")};
}

static const PassOption *find_option(const Pass *pass, Str name) {
  VEC_EACH (option, &pass->options)
    if (str_is(name, option->name))
      return option;
  return NULL;
}

static bool is_truth_value(Str value) {
  return str_is_one_of(value, "true false 1 0");
}

Words pass_call_warnings(Arena *arena, PassCall call) {
  Words warnings = {0};
  const Pass *pass = call.pass;
  if (pass->stands_in && str_is_one_of(call.name, pass->aliases))
    arena_push(arena, &warnings,
               arena_printf(arena,
                            "'%.*s' only stands in for MLIR's pass: here it %s; "
                            "--tool=mlir-opt runs the real one",
                            STR_ARG(call.name), pass->stands_in));
  for (Given given; (given = next_given(&call.options)).whole.length;)
    // We always bufferize those.
    if (!(find_option(pass, given.name) && is_truth_value(given.value)) &&
        !str_is(given.name, "bufferize-function-boundaries"))
      arena_push(arena, &warnings,
                 arena_printf(arena, "%s has no such option; '%.*s' is ignored", pass->name,
                              STR_ARG(given.whole)));
  return warnings;
}

bool pass_option_is_on(const PassRun *run, const char *name) {
  bool is_on = find_option(run->pass, str_from(name))->is_on;
  for (Str rest = run->options; rest.length;) {
    Given given = next_given(&rest);
    if (str_is(given.name, name) && is_truth_value(given.value))
      is_on = str_is_one_of(given.value, "true 1");
  }
  return is_on;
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

void pass_report_endless(PassRun *run, EndlessRules rules) {
  Text names = {0};
  VEC_EACH (rule, &rules)
    text_printf(&names, "%s'%s'", names.count ? ", " : "", (*rule)->name);
  if (rules.count)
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
  if (!run_on(&(PassRun){call.pass, call.options, module, settings, diagnostics}, module->root))
    return false;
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
