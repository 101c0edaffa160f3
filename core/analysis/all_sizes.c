// Which functions are checked for all sizes, and when again.
#include "analysis/shape_report.h"
#include "analysis/sizes.h"

// Changes when the function does, or one that its sizes may come through.
static uint64_t stamp_of(Function *function, size_t depth) {
  if (function->stamped != function->revision)
    memset(function->stamps, 0, sizeof function->stamps);
  function->stamped = function->revision;
  if (function->stamps[depth])
    return function->stamps[depth];
  uint64_t stamp = hash_combine(function->source.serial, function->base->has_errors);
  for (size_t i = 0; depth <= DEEPEST_SIZED_CALL && i < function->base->calls.count; i++) {
    const Instance *callee = function->base->calls.items[i].callee;
    stamp = hash_combine(stamp, callee ? stamp_of(callee->function, depth + 1) : 0);
  }
  return function->stamps[depth] = stamp | 1;
}

// A call with known shapes either proves that one can succeed, or shows the error itself.
static bool needs_checking(const Function *function) {
  if (function->named_shapes)
    return true;
  VEC_EACH (instance, &function->instances)
    if (instance_is_concrete(*instance))
      return false;
  return function->source.mentions && !function->base->has_errors;
}

void shapes_check_all_sizes(Shapes *shapes) {
  VEC_EACH (each, &shapes->functions) {
    Function *function = *each;
    // What was found is kept while it is not needed: a caller that is being typed comes and goes.
    function->is_checked = function->base && needs_checking(function);
    if (!function->is_checked || stamp_of(function, 0) == function->checked_stamp)
      continue;
    function->checked_stamp = stamp_of(function, 0);
    diagnostics_free(&function->for_all_sizes);
    Sizes *sizes = sizes_new(shapes->context, function);
    diagnostics_append(&function->for_all_sizes, sizes_diagnostics(sizes), 0);
    sizes_delete(sizes);
  }
}
