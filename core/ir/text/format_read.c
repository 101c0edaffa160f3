// Reads an op as its format says.
#include "ir/text/format.h"

#define UNREAD SIZE_MAX

static const AttrField *attr_field(const FormatReader *self, const Element *element) {
  return &self->draft->info->attrs.items[element->field];
}

static Arity arity_of(ValueFields fields, const Element *element) {
  if (element->field != ALL_FIELDS)
    return fields.items[element->field].arity;
  return fields.count == 1 ? fields.items[0].arity : ARITY_VARIADIC;
}

void format_claim_operands(FormatReader *self, const Element *element) {
  Draft *draft = self->draft;
  if (element->field != ALL_FIELDS)
    self->sizes[element->field] = draft->operands.count - self->claimed;
  for (; self->claimed < draft->operands.count; self->claimed++)
    draft->operands.items[self->claimed].field = element->field;
}

// How many operands a list of types is for, if they have been read.
static size_t operand_count(const FormatReader *self, size_t field) {
  return field == ALL_FIELDS ? self->draft->operands.count : self->sizes[field];
}

static void type_operands(FormatReader *self, size_t field, Types types) {
  Draft *draft = self->draft;
  size_t count = operand_count(self, field), next = 0;
  if (count != types.count)
    reader_fail(self->reader, CODE_TYPE, draft->name, "expected %zu type%s, one for each operand",
                count, plural(count));
  for (size_t i = 0; !self->reader->failed && i < draft->operands.count; i++)
    if (field == ALL_FIELDS || draft->operands.items[i].field == field)
      draft_type_operand(self->reader, draft, i, types.items[next++]);
}

void format_give_types(FormatReader *self, const Element *element, Types types) {
  bool is_result = element->kind == ELEMENT_RESULT_TYPE;
  if (!is_result && operand_count(self, element->field) != UNREAD) {
    type_operands(self, element->field, types);
  } else if (element->field == ALL_FIELDS) {
    draft_add_results(self->draft, types);
  } else {
    types.items = ARENA_COPY(self->draft->scratch, types.items, types.count);
    (is_result ? self->result_types : self->operand_types)[element->field] = types;
  }
}

static void read_types(FormatReader *self, const Element *element) {
  Reader *reader = self->reader;
  const OpInfo *info = self->draft->info;
  bool is_result = element->kind == ELEMENT_RESULT_TYPE;
  size_t count = is_result ? UNREAD : operand_count(self, element->field);
  Arity arity = arity_of(is_result ? info->results : info->operands, element);
  if (!count || (count == UNREAD && arity != ARITY_ONE && !reader_at_type(reader)))
    return;
  TypeList types = {0};
  do {
    const Type *type = read_type(reader);
    arena_push(self->draft->scratch, &types, type);
    if (count != UNREAD && types.count < count && !reader_at(reader, ','))
      reader_expected(reader, "',' and a type for each of the %zu operands", count);
  } while (arity == ARITY_VARIADIC && types.count < count && reader_accept(reader, ','));
  format_give_types(self, element, TYPES_OF(types));
}

static void read_functional_type(FormatReader *self, const Element *lists) {
  size_t inputs = lists[0].kind == ELEMENT_OPERAND_TYPE ? operand_count(self, lists[0].field) : 0;
  const Type *type = read_signature_for(self->reader, inputs);
  format_give_types(self, &lists[0], type->members);
  format_give_types(self, &lists[1], type->results);
}

static bool at_operand(const Reader *reader) {
  return reader_at(reader, TOKEN_VALUE) && !reader_at_operation(reader);
}

static void read_operand_field(FormatReader *self, const Element *element) {
  Arity arity = arity_of(self->draft->info->operands, element);
  if (arity == ARITY_VARIADIC && at_operand(self->reader))
    read_operands(self->reader, self->draft);
  else if (arity == ARITY_ONE || at_operand(self->reader))
    read_operand(self->reader, self->draft);
  format_claim_operands(self, element);
}

static void read_attr_field(FormatReader *self, const Element *element) {
  const AttrInfo *info = attr_field(self, element)->info;
  draft_set(self->draft, element->text,
            element->is_qualified ? read_attr(self->reader) : read_short_attr(self->reader, info));
}

static bool is_next(const FormatReader *self, const Element *element) {
  const Reader *reader = self->reader;
  switch (element->kind) {
  case ELEMENT_LITERAL:
    return element->token == TOKEN_WORD ? reader_at_word(reader, element->text)
                                        : reader_at(reader, element->token);
  case ELEMENT_OPERAND:
    return at_operand(reader);
  case ELEMENT_ATTR:
    return reader_at_short_attr(reader, attr_field(self, element)->info);
  case ELEMENT_REGION:
    return reader_at(reader, '{');
  case ELEMENT_SUCCESSOR:
    return reader_at(reader, TOKEN_LABEL);
  default:
    return reader_at_type(reader);
  }
}

static void read_sequence(FormatReader *self, Elements elements) {
  for (size_t i = 0; i < elements.count && !self->reader->failed; i++)
    format_read_element(self, &elements.items[i]);
}

// Its first element tells whether a group is there.
static bool read_group(FormatReader *self, const Element *group) {
  const Element *first = group->parts.items;
  while (first->kind == ELEMENT_SPACE && first != vec_last(&group->parts))
    first++;
  bool is_there = is_next(self, first);
  read_sequence(self, is_there ? group->parts : group->otherwise);
  return is_there;
}

static void read_clauses(FormatReader *self, Elements clauses) {
  bool *is_read = ARENA_ARRAY(self->draft->scratch, bool, clauses.count);
  for (size_t i = 0; i < clauses.count;) {
    bool is_new = !is_read[i] && read_group(self, &clauses.items[i]);
    is_read[i] |= is_new;
    i = is_new ? 0 : i + 1;
  }
}

void format_read_element(FormatReader *self, const Element *element) {
  Reader *reader = self->reader;
  switch (element->kind) {
  case ELEMENT_LITERAL:
    if (element->token == TOKEN_WORD)
      reader_expect_word(reader, element->text);
    else
      reader_expect(reader, element->token);
    break;
  case ELEMENT_SPACE:
  case ELEMENT_RESULT:
    break;
  case ELEMENT_OPERAND:
    read_operand_field(self, element);
    break;
  case ELEMENT_ATTR:
    read_attr_field(self, element);
    break;
  case ELEMENT_REGION:
    read_region(reader, self->draft, (Arguments){0});
    break;
  case ELEMENT_SUCCESSOR:
    read_label(reader, self->draft);
    break;
  case ELEMENT_DICTIONARY:
    if (!element->text || reader_accept_word(reader, element->text))
      read_attrs(reader, self->draft);
    break;
  case ELEMENT_OPERAND_TYPE:
  case ELEMENT_RESULT_TYPE:
    read_types(self, element);
    break;
  case ELEMENT_SIGNATURE:
    read_functional_type(self, element->parts.items);
    break;
  case ELEMENT_CUSTOM:
    element->directive->read(self, element->parts.items);
    break;
  case ELEMENT_GROUP:
    read_group(self, element);
    break;
  case ELEMENT_CLAUSES:
    read_clauses(self, element->parts);
    break;
  }
}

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

static void finish(FormatReader *self) {
  Draft *draft = self->draft;
  const OpInfo *info = draft->info;
  for (size_t i = 0; i < info->operands.count; i++) {
    self->sizes[i] = self->sizes[i] == UNREAD ? 0 : self->sizes[i];
    if (self->operand_types[i].count)
      type_operands(self, i, self->operand_types[i]);
  }
  sort_operands(draft);
  if (info->traits & OP_SEGMENTED)
    draft_set_segments(self->reader, draft, info->operands.count, self->sizes);
  if (!draft->results.count)
    add_results(self);
  while (draft->regions.count < info->regions.count)
    draft_add_region(self->reader, draft);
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

void format_read(Reader *reader, Draft *draft) {
  const OpInfo *info = draft->info;
  const Format *format = format_of(reader->builder.context->registry, info);
  if (format->error)
    reader_fail(reader, CODE_SYNTAX, draft->name, "the format of '%s' is wrong: %s", info->name,
                format->error);
  FormatReader self = {reader,
                       draft,
                       ARENA_ARRAY(draft->scratch, Types, info->operands.count),
                       ARENA_ARRAY(draft->scratch, Types, info->results.count),
                       ARENA_ARRAY(draft->scratch, size_t, info->operands.count),
                       0};
  for (size_t i = 0; i < info->operands.count; i++)
    self.sizes[i] = UNREAD;
  read_sequence(&self, format->elements);
  if (reader->failed)
    return;
  finish(&self);
  type_other_operands(&self);
}
