#include "dialects/builtin.h"
#include "ir/conversion.h"
#include "ir/greedy.h"
#include "passes/pass.h"

static bool canonicalize(PassRun *run) {
  pass_report_endless(run, rewrite_greedily(run->module, pass_option_is_on(run, "reassociate")));
  return true;
}

const Pass CANONICALIZE = {
    .name = "canonicalize",
    .summary = "Applies each op's own simplifications until none is left, and erases dead ops.",
    .run = canonicalize,
    .ignores_shapes = true,
    .options = SPAN(PassOption, {"reassociate",
                                 "Picks the cheaper order for a chain of products, which changes "
                                 "how they round. On by default.",
                                 .is_on = true}),
};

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
    .name = "reconcile-unrealized-casts",
    .summary = "Removes the pairs of casts that partial conversions have left, where they cancel.",
    .run = reconcile_casts,
};
