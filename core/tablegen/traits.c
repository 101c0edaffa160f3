// What an op's traits say: which checks it has, and how its types follow from each other.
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
  name = cxx_without_namespaces(name);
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
