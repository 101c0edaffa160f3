#include "dialects/builtin.h"
#include "ir/conversion.h"
#include "ir/rewrite.h"
#include "passes/census.h"

static bool canonicalize(PassRun *run) {
  rewrite_greedily(run->module, run->pass == &CANONICALIZE);
  return true;
}

const Pass CANONICALIZE = {
    "canonicalize",
    "Applies each op's own simplifications until none is left, and erases dead ops. It also picks "
    "the cheaper order for a chain of products, except in the standard pipeline without -opt.",
    canonicalize,
    NULL,
};

const Pass CANONICALIZE_IN_ORDER = {"canonicalize", NULL, canonicalize, NULL};

static bool is_never_illegal(Conversion *conversion, const Op *op) {
  (void)conversion;
  (void)op;
  return false;
}

static bool reconcile_casts(PassRun *run) {
  ConversionTarget target = {run->pass->name, is_never_illegal, .cast = &BUILTIN_CAST};
  return conversion_apply(run->module, &target, NULL, run->diagnostics);
}

const Pass RECONCILE_CASTS = {
    "reconcile-unrealized-casts",
    "Removes the pairs of casts that partial conversions have left, where they cancel.",
    reconcile_casts,
    NULL,
};
