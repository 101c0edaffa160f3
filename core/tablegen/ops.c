// From an `Op` of TableGen to its record: fields, defaults and syntax.
#include "tablegen/loader.h"

static const char *field_name(Loader *self, const cJSON *argument) {
  return loader_text(self, argument, "name");
}

static size_t count_arguments(const Record *record, const char *field) {
  return (size_t)cJSON_GetArraySize(record_get(record_get(record, field), "args"));
}

static void count_condition(LoadedOp *op, const Condition *condition) {
  op->coverage.conditions++;
  op->coverage.evaluated += cxx_is_understood(condition->predicate);
}

static ValueField value_field(Loader *self, LoadedOp *op, const cJSON *argument) {
  const Record *record = loader_constraint_of(self, argument);
  const LoadedConstraint *constraint = loader_constraint(self, record);
  count_condition(op, &constraint->condition);
  return (ValueField){field_name(self, argument), &constraint->constraint,
                      record_is(record, "Variadic")   ? ARITY_VARIADIC
                      : record_is(record, "Optional") ? ARITY_OPTIONAL
                                                      : ARITY_ONE,
                      .groups = record_has(record, "segmentAttrName")
                                    ? loader_text(self, record, "segmentAttrName")
                                    : NULL};
}

static void load_attr_field(Loader *self, LoadedOp *op, AttrField *field, const cJSON *argument) {
  const Record *record = loader_constraint_of(self, argument);
  const Form *form = loader_form(self, record);
  *field = (AttrField){field_name(self, argument), &form->info,
                       .is_optional = record_has(record, "isOptional") ||
                                      record_has(record, "defaultValue") ||
                                      (record_is(record, "Property") && !form->blank)};
  if (form->fallback)
    arena_push(self->arena, &self->defaults, (PendingDefault){field, form});
  op->coverage.conditions++;
  op->coverage.evaluated += form->kind == FORM_ENUM || cxx_is_understood(form->condition.predicate);
}

static void load_arguments(Loader *self, LoadedOp *op, const Record *record) {
  OpInfo *info = &op->info;
  size_t count = count_arguments(record, "arguments");
  ValueField *operands = ARENA_ARRAY(self->arena, ValueField, count);
  AttrField *attrs = ARENA_ARRAY(self->arena, AttrField, count);
  info->operands.items = operands;
  info->attrs.items = attrs;
  EACH_ARGUMENT(argument, record_get(record, "arguments")) {
    bool is_attr = record_is(loader_constraint_of(self, argument), "AttrConstraint Property");
    size_t field = is_attr ? info->attrs.count++ : info->operands.count++;
    if (is_attr)
      load_attr_field(self, op, &attrs[field], argument);
    else
      operands[field] = value_field(self, op, argument);
    arena_push(self->arena, &op->arguments, (OpArgument){is_attr, field});
    op->has_effects |= record_has(digest_field(self->digest, argument, "value"), "decorators");
  }
  ValueField *results = ARENA_ARRAY(self->arena, ValueField, count_arguments(record, "results"));
  info->results.items = results;
  EACH_ARGUMENT(argument, record_get(record, "results")) {
    results[info->results.count++] = value_field(self, op, argument);
    op->has_effects |= record_has(digest_field(self->digest, argument, "value"), "decorators");
  }
}

static void load_regions_and_successors(Loader *self, LoadedOp *op, const Record *record) {
  OpInfo *info = &op->info;
  RegionName *regions = ARENA_ARRAY(self->arena, RegionName, count_arguments(record, "regions"));
  info->regions.items = regions;
  EACH_ARGUMENT(argument, record_get(record, "regions")) {
    const Record *region = loader_constraint_of(self, argument);
    regions[info->regions.count++] = field_name(self, argument);
    arena_push(self->arena, &op->region_conditions, loader_condition(self, region));
    info->traits |= record_is(region, "VariadicRegion") ? OP_MANY_REGIONS : 0;
  }
  SuccessorField *successors =
      ARENA_ARRAY(self->arena, SuccessorField, count_arguments(record, "successors"));
  info->successors.items = successors;
  EACH_ARGUMENT(argument, record_get(record, "successors")) {
    successors[info->successors.count++].name = field_name(self, argument);
    info->traits |= record_is(loader_constraint_of(self, argument), "VariadicSuccessor")
                        ? OP_MANY_SUCCESSORS
                        : 0;
  }
}

// A property is a C++ value, and so forgets how it was spelled. NULL if it stays as it is.
static const Attr *settled_value(Builder *builder, const Draft *draft, const Form *form,
                                 const Attr *given) {
  const Constant *constant = form->fallback      ? form->fallback
                             : draft->is_generic ? form->blank
                                                 : NULL;
  if (!given)
    return constant && form->is_always_there
               ? constant_build(constant, builder->context, builder->arena)
               : NULL;
  if (form->kind == FORM_UNIT && form->fallback && attr_is_spelled(given, "true"))
    return attr_unit();
  if (form->kind != FORM_INTEGER || given->kind != ATTR_INTEGER)
    return NULL;
  const Type *type = type_integer(builder->context, form->info.width);
  int64_t value = given->type->width == 1 ? -(given->number.integer != 0) : given->number.integer;
  return attr_number(builder->arena, type, number_fit(type, (Number){value}));
}

static void settle_sizes(Builder *builder, Draft *draft, const char *name, const char *old_name,
                         size_t fields) {
  VEC_EACH (attr, &draft->attrs)
    attr->name = strcmp(attr->name, old_name) == 0 ? name : attr->name;
  if (!draft_attr(draft, name))
    draft_set(
        draft, name,
        build_integers_attr(builder, 32, ARENA_ARRAY(draft->scratch, int64_t, fields), fields));
}

static void complete(Builder *builder, Draft *draft) {
  const OpInfo *info = draft->info;
  if (info->traits & OP_SEGMENTED)
    settle_sizes(builder, draft, SEGMENT_SIZES, "operand_segment_sizes", info->operands.count);
  if (info->traits & OP_SEGMENTED_RESULTS)
    settle_sizes(builder, draft, RESULT_SEGMENT_SIZES, "result_segment_sizes", info->results.count);
  VEC_EACH (field, &info->attrs) {
    const Attr *value =
        settled_value(builder, draft, (const Form *)field->info, draft_attr(draft, field->name));
    if (value)
      draft_set(draft, field->name, value);
  }
}

// As in Toy, an unranked tensor is one whose shape is not known yet.
static const Type *infer_same_shape(Inference *inference) {
  const Type *result = inference->operands.items[0];
  VEC_EACH (each, &inference->operands) {
    if (result->is_unranked) {
      result = *each;
    } else if (!type_is_compatible(result, *each) && result->element == (*each)->element) {
      text_printf(inference->error, "'%s' needs equal shapes, but has %s and %s",
                  inference->op->info->name, result->name, (*each)->name);
      return NULL;
    }
  }
  const Type *declared = op_result(inference->op)->type;
  return declared->kind == TYPE_TENSOR && result->kind == TYPE_TENSOR
             ? type_with_element(inference->context, result, declared->element)
             : declared;
}

static void join_toy(LoadedOp *op) {
  OpInfo *info = &op->info;
  if (!str_is(op_info_dialect(info), "toy"))
    return;
  info->traits |= OP_REFINABLE;
  if (op->keeps_shape && info->results.count == 1 && info->results.items[0].arity == ARITY_ONE &&
      info->operands.count && info->operands.items[0].arity == ARITY_ONE)
    info->infer = infer_same_shape;
}

LoadedOp *load_op(Loader *self, const Record *record) {
  LoadedOp *op = map_get_pointer(&self->ops, record);
  if (op)
    return op;
  op = ARENA_NEW(self->arena, LoadedOp);
  map_put_pointer(&self->ops, record, op);
  const char *name = loader_full_name(self, record);
  const OpInfo *namesake = map_get(&self->built_in_ops, str_from(name));
  op->info = (OpInfo){
      .name = name,
      .summary = loader_prose(self, record, "summary"),
      .traits = OP_LOADED,
      .description = loader_prose(self, record, "description"),
      .home = loader_home(self, record),
      .namesake = namesake,
      .fill_types = loaded_op_fill_types,
      .complete = complete,
      .format =
          record_has(record, "assemblyFormat") ? loader_text(self, record, "assemblyFormat") : NULL,
      .data = op,
      .verify = loaded_op_verify,
  };
  op->has_custom_form = record_has(record, "hasCustomAssemblyFormat");
  op->coverage.verifiers =
      record_has(record, "hasVerifier") || record_has(record, "hasRegionVerifier");
  load_arguments(self, op, record);
  load_regions_and_successors(self, op, record);
  load_traits(self, op, record);
  join_toy(op);
  return op;
}

static void read_as_opaque(Reader *reader, Draft *draft) {
  (void)draft;
  reader_give_up(reader);
}

static void read_as_namesake(Reader *reader, Draft *draft) {
  const OpInfo *own = draft->info;
  reader->is_tentative = true;
  draft->info = own->namesake;
  if (draft->info->read)
    draft->info->read(reader, draft);
  else
    format_read(reader, draft);
  if (reader->is_tentative && !reader_at_operation_end(reader) && !reader_at_word(reader, "loc"))
    reader_give_up(reader);
  draft->info = loaded_op_of(own)->in_namesake_form;
}

static void print_as_namesake(Printer *printer, const Op *op) {
  Op copy = *op;
  copy.info = op->info->namesake;
  if (copy.info->print)
    copy.info->print(printer, &copy);
  else
    format_print(printer, &copy);
}

// Its syntax gives all that the op needs.
static bool may_read_as_namesake(const OpInfo *info) {
  const OpInfo *namesake = info->namesake;
  if (!namesake || (!namesake->read && !namesake->format) ||
      namesake->regions.count != info->regions.count ||
      namesake->results.count != info->results.count ||
      namesake->operands.count != info->operands.count)
    return false;
  VEC_EACH (field, &info->attrs) {
    bool is_given = field->is_optional;
    VEC_EACH (other, &namesake->attrs)
      is_given |= strcmp(field->name, other->name) == 0;
    if (!is_given)
      return false;
  }
  return true;
}

static bool shows_code(const OpInfo *info, const Format *format) {
  VEC_EACH (field, &info->attrs)
    if (((const Form *)field->info)->kind == FORM_CODE &&
        str_is_one_of(str_from(field->name), format->shown_attrs))
      return true;
  return format->unknown_directive;
}

void load_op_syntax(Loader *self, LoadedOp *op) {
  OpInfo *info = &op->info;
  Registry *registry = self->library->registry;
  info->terminator = op->terminator ? registry_find_op(registry, str_from(op->terminator)) : NULL;
  const Format *format = info->format ? format_of(registry, info) : NULL;
  const char *error = format ? format_check(registry, info) : NULL;
  if (error)
    loader_report(self, CODE_TABLEGEN, info->home, "the format of '%s' is wrong: %s", info->name,
                  error);
  bool needs_code = format ? error || shows_code(info, format) : op->has_custom_form;
  op->coverage.declarative = !needs_code;
  if (!needs_code) {
    Text example = {0};
    if (format)
      format_describe(&example, registry, info, false);
    info->example = format ? text_finish(&example, self->arena) : NULL;
    return;
  }
  info->format = NULL;
  info->read = read_as_opaque;
  if (!may_read_as_namesake(info))
    return;
  info->read = read_as_namesake;
  info->traits |= info->namesake->traits & OP_FUNCTION;
  OpInfo *as_read = ARENA_COPY(self->arena, info, 1);
  as_read->print = print_as_namesake;
  op->in_namesake_form = as_read;
}
