// What follows from the elements of a format once all are read: order, sizes and the other types.
#include "ir/text/format.h"

// The text may give the fields in another order than the record.
static void sort_operands(Draft *draft) {
  bool is_sorted = true;
  for (size_t i = 1; i < draft->operands.count; i++)
    is_sorted &= draft->operands.items[i - 1].field <= draft->operands.items[i].field;
  if (is_sorted)
    return;
  const Operand *read = ARENA_COPY(draft->scratch, draft->operands.items, draft->operands.count);
  for (size_t field = 0, next = 0; field < draft->info->operands.count; field++)
    for (size_t i = 0; i < draft->operands.count; i++)
      if (read[i].field == field)
        draft->operands.items[next++] = read[i];
}

// A region that the text leaves out is empty.
static void sort_regions(FormatReader *self) {
  Draft *draft = self->draft;
  size_t fields = draft->info->regions.count, count = draft->regions.count;
  if (count != self->region_fields.count || (count && self->region_fields.items[0] == ALL_FIELDS))
    return;
  Region **read = ARENA_COPY(draft->scratch, draft->regions.items, count);
  draft->regions.count = 0;
  for (size_t field = 0; field < fields; field++) {
    for (size_t i = 0; i < count; i++)
      if (self->region_fields.items[i] == field)
        arena_push(draft->scratch, &draft->regions, read[i]);
    if (draft->regions.count == field &&
        !(field + 1 == fields && (draft->info->traits & OP_MANY_REGIONS)))
      draft_add_region(self->reader, draft);
  }
}

static void sort_successors(FormatReader *self) {
  Draft *draft = self->draft;
  size_t count = draft->successors.count;
  if (count < 2 || count != self->successor_fields.count ||
      self->successor_fields.items[0] == ALL_FIELDS)
    return;
  Block **read = ARENA_COPY(draft->scratch, draft->successors.items, count);
  for (size_t field = 0, next = 0; field < draft->info->successors.count; field++)
    for (size_t i = 0; i < count; i++)
      if (self->successor_fields.items[i] == field)
        draft->successors.items[next++] = read[i];
}

static void add_results(FormatReader *self) {
  Draft *draft = self->draft;
  Context *context = self->reader->builder.context;
  for (size_t i = 0; i < draft->info->results.count; i++) {
    const ValueField *field = &draft->info->results.items[i];
    const Constraint *constraint = field->constraint;
    if (self->result_types[i].count || field->arity != ARITY_ONE)
      draft_add_results(draft, self->result_types[i]);
    else if (constraint->build)
      draft_add_result(draft, constraint->build(context, constraint->data));
    else if ((draft->info->traits & OP_SAME_TYPE) && draft->operands.count)
      draft_add_result(draft, draft->operands.items[0].value->type);
    else
      draft_add_result(draft, type_unknown(context));
  }
}

// Where the text gives one type for all, an operand of another is a mistake at that operand. What
// an opaque op gave has no type yet, and gets the one that its constraint allows.
static void type_other_operands(FormatReader *self) {
  Draft *draft = self->draft;
  const Type *same =
      (draft->info->traits & OP_SAME_TYPE) && draft->results.count ? draft->results.items[0] : NULL;
  for (size_t i = 0; i < draft->operands.count; i++) {
    const Operand *operand = &draft->operands.items[i];
    if (operand->has_type)
      continue;
    const Constraint *constraint = operand->field == ALL_FIELDS
                                       ? NULL
                                       : draft->info->operands.items[operand->field].constraint;
    if (same && same->kind != TYPE_UNKNOWN)
      draft_type_operand(self->reader, draft, i, same);
    else if (operand->value->type->kind == TYPE_UNKNOWN && constraint && constraint->build)
      draft_type_operand(self->reader, draft, i,
                         constraint->build(self->reader->builder.context, constraint->data));
  }
}

// With `operands`, the text does not say which field each is of. Fixed fields still do.
static void guess_fields(Draft *draft) {
  ValueFields fields = draft->info->operands;
  for (size_t i = 0; i < MIN(fields.count, draft->operands.count); i++) {
    if (fields.items[i].arity != ARITY_ONE && i + 1 < fields.count)
      return;
    size_t end = fields.items[i].arity == ARITY_ONE ? i + 1 : draft->operands.count;
    for (size_t j = i; j < end; j++)
      draft->operands.items[j].field = i;
  }
}

static TypeGaps known_types(const FormatReader *self) {
  Draft *draft = self->draft;
  const OpInfo *info = draft->info;
  TypeGaps gaps = {self->reader->builder.context,
                   info,
                   ARENA_ARRAY(draft->scratch, const Type *, info->operands.count),
                   ARENA_ARRAY(draft->scratch, const Type *, info->results.count),
                   {draft->attrs.items, draft->attrs.count}};
  VEC_EACH (operand, &draft->operands)
    if (operand->has_type && operand->field != ALL_FIELDS && !gaps.operands[operand->field])
      gaps.operands[operand->field] = operand->value->type;
  for (size_t i = 0; i < info->results.count; i++)
    gaps.results[i] = self->result_types[i].count ? self->result_types[i].items[0]
                      : i < draft->results.count && info->results.items[0].arity == ARITY_ONE
                          ? draft->results.items[i]
                          : NULL;
  return gaps;
}

// Only C++ can say how many results a run has if the text does not, so their names decide.
static void add_loaded_results(FormatReader *self, const Type *const *implied, bool is_shown) {
  Draft *draft = self->draft;
  ValueFields fields = draft->info->results;
  const Type *unknown = type_unknown(self->reader->builder.context);
  size_t *sizes = ARENA_ARRAY(draft->scratch, size_t, fields.count);
  for (size_t i = 0; i < fields.count; i++) {
    size_t before = draft->results.count;
    draft_add_results(draft, self->result_types[i]);
    if (fields.items[i].arity == ARITY_ONE && !self->result_types[i].count)
      draft_add_result(draft, implied[i] ? implied[i] : unknown);
    else if (fields.items[i].arity == ARITY_ONE && self->result_types[i].count > 1)
      reader_fail(self->reader, CODE_TYPE, draft->name, "expected one type for '%s'",
                  fields.items[i].name);
    while (fields.items[i].arity != ARITY_ONE && !is_shown &&
           draft->results.count + fields.count - i - 1 < draft->named_results)
      draft_add_result(draft, implied[i] ? implied[i] : unknown);
    sizes[i] = draft->results.count - before;
  }
  if (draft->info->traits & OP_SEGMENTED_RESULTS)
    draft_set_sizes(self->reader, draft, RESULT_SEGMENT_SIZES, fields.count, sizes);
}

static void type_loaded_op(FormatReader *self, const Format *format) {
  Draft *draft = self->draft;
  if (self->all_operand_types)
    format_type_operands(self, ALL_FIELDS, *self->all_operand_types);
  TypeGaps gaps = known_types(self);
  draft->info->fill_types(&gaps);
  for (size_t i = 0; i < draft->operands.count; i++) {
    const Operand *operand = &draft->operands.items[i];
    const Type *type = operand->field == ALL_FIELDS ? NULL : gaps.operands[operand->field];
    if (!operand->has_type && type && type->kind != TYPE_UNKNOWN)
      draft_type_operand(self->reader, draft, i, type);
  }
  if (!format->has_all_results)
    add_loaded_results(self, gaps.results, format->shows_results);
}

void format_finish(FormatReader *self, const Format *format) {
  Draft *draft = self->draft;
  const OpInfo *info = draft->info;
  bool is_loaded = info->traits & OP_LOADED;
  if (is_loaded && format->has_all_operands)
    guess_fields(draft);
  for (size_t i = 0; i < info->operands.count; i++) {
    if (self->sizes[i] == UNREAD) {
      self->sizes[i] = 0;
      VEC_EACH (operand, &draft->operands)
        self->sizes[i] += operand->field == i;
    }
    if (self->operand_types[i].items)
      format_type_operands(self, i, self->operand_types[i]);
    const char *groups = info->operands.items[i].groups;
    if (groups && !draft_attr(draft, groups))
      draft_set_sizes(self->reader, draft, groups, 0, NULL);
  }
  sort_operands(draft);
  if ((info->traits & OP_SEGMENTED) && !(is_loaded && format->has_all_operands))
    draft_set_segments(self->reader, draft, info->operands.count, self->sizes);
  sort_regions(self);
  sort_successors(self);
  if (is_loaded) {
    type_loaded_op(self, format);
    return;
  }
  if (!draft->results.count)
    add_results(self);
  type_other_operands(self);
}
