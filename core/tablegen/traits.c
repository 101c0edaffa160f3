// What an op's traits say: its checks, and how its types follow from each other.
#include "dialects/function_like.h"
#include "ir/verifier.h"
#include "tablegen/loader.h"

// The name of the op that a C++ class stands for, as an op of the dialect sees it; or NULL.
static const char *op_of_class(Loader *self, const LoadedOp *op, Str class) {
  class = str_trim(class);
  if (str_is_one_of(class, "ModuleOp mlir::ModuleOp ::mlir::ModuleOp"))
    return "builtin.module";
  if (str_ends_with(class, "func::FuncOp"))
    return "func.func";
  const CxxClass *found = cxx_class_find(
      self->op_classes,
      str_from(arena_printf(self->arena, "%s::%.*s", op->cpp_namespace, STR_ARG(class))));
  found = found || str_find(class, "::") == class.length ? found
                                                         : cxx_class_find(self->op_classes, class);
  return found ? found->name : NULL;
}

// If one of them is not known, the op may stand anywhere.
static bool load_parents(Loader *self, LoadedOp *op, Str classes) {
  Words parents = {0};
  while (classes.length) {
    size_t comma = str_find(classes, ",");
    const char *name = op_of_class(self, op, str_slice(classes, 0, comma));
    if (!name)
      return false;
    arena_push(self->arena, &parents, name);
    classes = str_after(classes, MIN(comma + 1, classes.length));
  }
  op->parents = parents;
  return true;
}

static void load_native_trait(Loader *self, LoadedOp *op, Str trait) {
  Str name = str_slice(trait, 0, str_find(trait, "<"));
  Str parameters = str_after(trait, MIN(name.length + 1, trait.length));
  parameters.length = str_find(parameters, ">");
  for (size_t at; (at = str_find(name, "::")) < name.length;)
    name = str_after(name, at + strlen("::"));
  const NativeTrait *native = native_trait_find(name);
  bool is_known = native;
  if (native) {
    op->info.traits |= native->flags;
    if (native->verify)
      arena_push(self->arena, &op->traits, native);
  }
  op->has_same_results |= str_is(name, "SameOperandsAndResultType");
  op->has_same_operands |= op->has_same_results || str_is(name, "SameTypeOperands");
  op->keeps_shape |=
      op->has_same_results || str_is_one_of(name, "SameOperandsAndResultShape Elementwise");
  if (str_is(name, "HasParent"))
    is_known = load_parents(self, op, parameters);
  if (str_is(name, "SingleBlockImplicitTerminator")) {
    op->terminator = op_of_class(self, op, parameters);
    op->info.traits |= op->terminator ? 0 : OP_NO_TERMINATOR;
    is_known = op->terminator;
  }
  op->coverage.conditions++;
  op->coverage.evaluated += is_known;
}

static void load_predicate_trait(Loader *self, LoadedOp *op, const Record *trait) {
  Condition condition = loader_condition(self, trait);
  arena_push(self->arena, &op->conditions, condition);
  op->coverage.conditions++;
  op->coverage.evaluated += cxx_is_understood(condition.predicate);
  if (record_is(trait, "TypesMatchWith")) {
    TypeLink link = {loader_text(self, trait, "lhs"), loader_text(self, trait, "rhs"),
                     loader_expression(self, record_text(trait, "transformer"))};
    arena_push(self->arena, &op->links, link);
  }
  const char *previous = NULL;
  EACH_ENTRY(value, record_is(trait, "AllTypesMatch") ? record_get(trait, "values") : NULL) {
    const char *name =
        arena_string(self->arena, str_from(cJSON_IsString(value) ? value->valuestring : ""));
    if (previous) {
      arena_push(self->arena, &op->links, (TypeLink){previous, name, NULL});
      arena_push(self->arena, &op->links, (TypeLink){name, previous, NULL});
    }
    previous = name;
  }
}

static void load_interface(Loader *self, LoadedOp *op, const Record *trait) {
  Str name = str_from(record_text(trait, "cppInterfaceName"));
  if (str_is(name, "SymbolOpInterface"))
    load_native_trait(self, op, name);
  op->infers_in_code |= str_is(name, "InferTypeOpInterface");
  op->info.traits |= str_is(name, "RegionKindInterface") ? OP_GRAPH : 0;
  EACH_ENTRY(method, record_get(trait, "alwaysOverriddenMethods"))
  if (cJSON_IsString(method) && !strcmp(method->valuestring, "getDefaultDialect") &&
      !op->info.default_dialect)
    op->info.default_dialect = arena_string(self->arena, op_info_dialect(&op->info));
}

void load_traits(Loader *self, LoadedOp *op, const Record *record) {
  op->cpp_namespace = loader_text(self, record, "cppNamespace");
  if (record_has(record, "defaultDialect"))
    op->info.default_dialect = loader_text(self, record, "defaultDialect");
  Arena scratch = {0};
  Records traits = loader_traits(self, record, &scratch);
  bool says_no_effects = false;
  VEC_EACH (each, &traits) {
    const Record *trait = *each;
    if (record_is(trait, "MemoryEffects")) {
      says_no_effects = true;
      op->has_effects |= record_has(trait, "effects");
    } else if (record_has(trait, "predicate")) {
      load_predicate_trait(self, op, trait);
    } else if (record_has(trait, "cppInterfaceName")) {
      load_interface(self, op, trait);
    } else if (record_has(trait, "trait") && !record_is(trait, "InterfaceTrait")) {
      load_native_trait(self, op, str_from(record_text(trait, "trait")));
    }
  }
  arena_free(&scratch);
  if (says_no_effects && !op->has_effects && !op->info.regions.count &&
      !(op->info.traits & OP_TERMINATOR))
    op->info.traits |= OP_PURE;
}

static const Type **gap_named(const TypeGaps *gaps, const char *name) {
  for (size_t i = 0; i < gaps->info->operands.count; i++)
    if (strcmp(gaps->info->operands.items[i].name, name) == 0)
      return &gaps->operands[i];
  for (size_t i = 0; i < gaps->info->results.count; i++)
    if (strcmp(gaps->info->results.items[i].name, name) == 0)
      return &gaps->results[i];
  return NULL;
}

static bool follow_link(TypeGaps *gaps, const TypeLink *link) {
  const Type **from = gap_named(gaps, link->from), **to = gap_named(gaps, link->to);
  const Attr *attr = from ? NULL : named_attrs_find(gaps->attrs, link->from);
  const Type *source = from ? *from : attr && attr->kind != ATTR_TYPE ? attr->type : NULL;
  if (!to || *to || !source)
    return false;
  Arena scratch = {0};
  CxxValue result = link->transformer
                        ? cxx_evaluate(link->transformer, &(CxxScope){gaps->context, &scratch,
                                                                      .self = cxx_type(source)})
                        : cxx_type(source);
  arena_free(&scratch);
  *to = result.kind == CXX_TYPE ? result.type : NULL;
  return *to;
}

static void fill_with(const Type **gaps, ValueFields fields, const Type *same, Context *context) {
  for (size_t i = 0; i < fields.count; i++)
    if (!gaps[i])
      gaps[i] = same ? same : loaded_constraint_build(fields.items[i].constraint->data, context);
}

static const Type *first_known(const Type *const *types, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (types[i])
      return types[i];
  return NULL;
}

void loaded_op_fill_types(TypeGaps *gaps) {
  const OpInfo *info = gaps->info;
  const LoadedOp *op = loaded_op_of(info);
  for (int round = 0; round < 2;
       round++) { // what is built in the first can be followed in the second
    for (bool has_changed = true; has_changed;) {
      has_changed = false;
      VEC_EACH (link, &op->links)
        has_changed |= follow_link(gaps, link);
    }
    const Type *same =
        op->has_same_operands ? first_known(gaps->operands, info->operands.count) : NULL;
    same = !same && op->has_same_results ? first_known(gaps->results, info->results.count) : same;
    fill_with(gaps->operands, info->operands, same, gaps->context);
    fill_with(gaps->results, info->results, op->has_same_results ? same : NULL, gaps->context);
  }
}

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
