#include "passes/tool_advice.h"

static const char *passes_for(const OpInfo *info) {
  static const struct {
    const char *op_or_dialect, *passes;
  } KNOWN[] = {
      {"vector.mask", "--lower-vector-mask"},
      {"memref.realloc", "--expand-realloc"},
      {"tosa", "--pass-pipeline='builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg,"
               "tosa-to-arith,tosa-to-tensor,tosa-to-scf))'"},
      {"complex", "--convert-complex-to-standard --convert-complex-to-llvm"},
      {"shape", "--shape-to-shape-lowering --convert-shape-to-std"},
      {"linalg", "--linalg-generalize-named-ops"},
      {"affine", "--lower-affine"},
      {"scf", "--convert-scf-to-cf"},
  };
  for (size_t i = 0; i < COUNT_OF(KNOWN); i++)
    if (str_is(op_info_dialect(info), KNOWN[i].op_or_dialect) ||
        str_is(str_from(info->name), KNOWN[i].op_or_dialect))
      return KNOWN[i].passes;
  return NULL;
}

// A type that cannot be handled comes from some op that we do not know.
static const Op *find_culprit(const Module *module, const Diagnostic *error) {
  const Op *first = NULL;
  EACH_NESTED_OP (op, module->root) {
    if (op_has_trait(op, OP_FOREIGN) && op->range.start == error->range.start)
      return op;
    first = !first && op_has_trait(op, OP_FOREIGN) ? op : first;
  }
  return strstr(error->message, "cannot handle the type") ? first : NULL;
}

void advise_on_tool(const Module *module, Diagnostics *diagnostics) {
  Diagnostic *error = diagnostics->list.count ? *vec_last(&diagnostics->list) : NULL;
  if (!error || error->code != CODE_CANNOT_COMPILE)
    return;
  const Op *op = find_culprit(module, error);
  const char *passes = op                                      ? passes_for(op->info)
                       : strstr(error->message, "affine_map<") ? "--normalize-memrefs"
                                                               : NULL;
  if (passes)
    error->message =
        arena_printf(&diagnostics->arena, "%s; have MLIR lower it first, with --tool=mlir-opt %s",
                     error->message, passes);
  else if (op)
    error->message =
        arena_printf(&diagnostics->arena,
                     "%s; have another program lower it first, with --tool=PROGRAM and its passes",
                     error->message);
}
