// Verifies an op by what its TableGen record says.
#include "dialects/function_like.h"
#include "ir/verifier.h"
#include "tablegen/loader.h"

static CxxValue values_of(const CxxScope *scope, const ValueField *field, Segment run,
                          bool are_results) {
  const Op *op = scope->data;
  CxxValue *items, list = cxx_list(scope->arena, run.count, &items);
  for (size_t i = 0; i < run.count; i++)
    items[i] = (CxxValue){CXX_VALUE, .value = are_results ? &op->results[run.first + i]
                                                          : op_operand(op, run.first + i)};
  return field->arity == ARITY_VARIADIC ? list
         : run.count                    ? items[0]
                                        : (CxxValue){.kind = CXX_NULL};
}

static bool names_field(Str name, const char *field) {
  return str_at(name, 0) == '$' ? str_is(str_after(name, 1), field) : cxx_is_getter(name, field);
}

static CxxValue find_field(const CxxScope *scope, Str name) {
  const Op *op = scope->data;
  const OpInfo *info = op->info;
  if (str_is_one_of(name, "$_op this"))
    return (CxxValue){CXX_OP, .op = op};
  if (str_is(name, "getContext"))
    return (CxxValue){.kind = CXX_CONTEXT};
  for (size_t i = 0; i < info->operands.count; i++)
    if (names_field(name, info->operands.items[i].name))
      return values_of(scope, &info->operands.items[i], op_segment(op, i), false);
  for (size_t i = 0; i < info->results.count; i++)
    if (names_field(name, info->results.items[i].name))
      return values_of(scope, &info->results.items[i], op_result_field(op, i), true);
  VEC_EACH (field, &info->attrs) // a getter converts the attribute, in C++
    if (str_at(name, 0) == '$' && names_field(name, field->name) && op_attr(op, field->name))
      return cxx_attr(op_attr(op, field->name));
  return (CxxValue){.kind = CXX_UNKNOWN};
}

static void verify_attrs(Check *check, const Op *op) {
  VEC_EACH (field, &op->info->attrs) {
    const Attr *attr = op_attr(op, field->name);
    const Form *form = (const Form *)field->info;
    check_that(check, !attr || form_accepts(form, attr) != VERDICT_NO,
               "attribute '%s' failed to satisfy constraint: %s", field->name,
               form->condition.summary);
  }
  for (size_t i = 0; i < op->info->operands.count; i++) {
    const char *groups = op->info->operands.items[i].groups;
    const Attr *sizes = groups ? op_attr(op, groups) : NULL;
    int64_t left = groups ? (int64_t)op_segment(op, i).count : 0;
    bool fit = !groups || (sizes && sizes->kind == ATTR_INTEGERS);
    for (size_t j = 0; fit && sizes && j < sizes->count; j++) {
      fit = sizes->integers[j] >= 0 && sizes->integers[j] <= left;
      left -= fit ? sizes->integers[j] : 0;
    }
    check_that(check, fit && !left, "needs '%s' to divide '%s' into groups", groups,
               op->info->operands.items[i].name);
  }
}

static void verify_regions(Check *check, const Op *op, const LoadedOp *loaded) {
  for (size_t i = 0; i < op->region_count; i++) {
    size_t field = MIN(i, loaded->region_conditions.count - 1), blocks = 0;
    EACH_BLOCK (block, op->regions[i])
      blocks++;
    Arena scratch = {0};
    CxxValue *items, list = cxx_list(&scratch, blocks, &items);
    const Condition *condition = &loaded->region_conditions.items[field];
    check_that(check, cxx_holds(condition->predicate, list) != VERDICT_NO,
               "region #%zu ('%s') failed to verify constraint: %s", i,
               op->info->regions.items[field], condition->summary);
    arena_free(&scratch);
  }
}

static void verify_parent(Check *check, const Op *op, Words parents) {
  const Op *parent = op_parent(op);
  // In the regions of an op that we cannot read, a bare name is only a guess.
  if (!parent || op_has_trait(parent, OP_BROKEN) || !strchr(parent->info->name, '.'))
    return;
  Text names = {0};
  bool is_among = !parents.count;
  VEC_EACH (name, &parents) {
    is_among |= strcmp(*name, parent->info->name) == 0;
    text_printf(&names, "%s%s", names.count ? ", " : "", *name);
  }
  check_that(check, is_among, "expects parent op %s'%s'", parents.count > 1 ? "to be one of " : "",
             text_string(&names));
  text_free(&names);
}

void loaded_op_verify(Check *check, const Op *op) {
  const LoadedOp *loaded = loaded_op_of(op->info);
  verify_parent(check, op, loaded->parents);
  verify_attrs(check, op);
  verify_regions(check, op, loaded);
  Arena scratch = {0};
  CxxScope scope = {check->context, &scratch, {CXX_OP, .op = op}, find_field, .data = op};
  for (size_t i = 0; !check->failed && i < loaded->conditions.count; i++) {
    const Condition *condition = &loaded->conditions.items[i];
    check_that(check, cxx_verdict(cxx_evaluate(condition->predicate, &scope)) != VERDICT_NO,
               "failed to verify that %s", condition->summary);
  }
  arena_free(&scratch);
  for (size_t i = 0; !check->failed && i < loaded->traits.count; i++)
    loaded->traits.items[i]->verify(check, op, loaded->traits.items[i]->name);
  if (!check->failed && op_has_trait(op, OP_FUNCTION)) { // the rest of the compiler relies on it
    Op as_ours = *op;
    as_ours.info = op->info->namesake;
    const Attr *type = op_attr(op, "function_type");
    if (check_that(check, type && type->kind == ATTR_TYPE, "requires attribute 'function_type'"))
      function_verify(check, &as_ours);
  }
}
