// Reads an op as its format says.
#include "ir/text/format.h"

static bool is_loaded(const FormatReader *self) {
  return self->draft->info->traits & OP_LOADED;
}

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

void format_type_operands(FormatReader *self, size_t field, Types types) {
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
  if (!is_result && !is_loaded(self) && operand_count(self, element->field) != UNREAD) {
    format_type_operands(self, element->field, types);
    return;
  }
  if (is_result && element->field == ALL_FIELDS) {
    draft_add_results(self->draft, types);
    return;
  }
  types.items = ARENA_COPY(self->draft->scratch, types.items, types.count);
  if (element->field == ALL_FIELDS)
    self->all_operand_types = ARENA_COPY(self->draft->scratch, &types, 1);
  else
    (is_result ? self->result_types : self->operand_types)[element->field] = types;
}

// `<2>` for `!my.point<2>`, where nothing else could be meant.
static const Type *read_stripped_type(Reader *reader, const char *name) {
  if (reader_at(reader, TOKEN_TYPE_NAME))
    return read_type(reader);
  return read_dialect_type(reader, str_from(name), reader_peek(reader, 0)->range);
}

// MLIR reads a list as far as it goes, and counts later.
static void read_loaded_types(FormatReader *self, const Element *element, ValueFields fields) {
  Reader *reader = self->reader;
  const ValueField *field = element->field == ALL_FIELDS ? NULL : &fields.items[element->field];
  Arity arity = field ? field->arity : ARITY_VARIADIC;
  TypeList types = {0};
  if (field && field->groups) {
    for (bool has_more = reader_accept(reader, '('); has_more;
         has_more = reader_accept(reader, ',') && reader_accept(reader, '(')) {
      Types group = read_type_list(reader, ')', read_type, NULL);
      VEC_EACH (type, &group)
        arena_push(self->draft->scratch, &types, *type);
    }
  } else if (arity == ARITY_ONE && field->constraint->type_name && !element->is_qualified) {
    const Type *type = read_stripped_type(reader, field->constraint->type_name);
    arena_push(self->draft->scratch, &types, type);
  } else if (arity != ARITY_OPTIONAL || reader_at_type(reader)) {
    do {
      const Type *type = read_type(reader);
      arena_push(self->draft->scratch, &types, type);
    } while (arity == ARITY_VARIADIC && reader_accept(reader, ','));
  }
  format_give_types(self, element, TYPES_OF(types));
}

static void read_types(FormatReader *self, const Element *element) {
  Reader *reader = self->reader;
  const OpInfo *info = self->draft->info;
  bool is_result = element->kind == ELEMENT_RESULT_TYPE;
  if (is_loaded(self)) {
    read_loaded_types(self, element, is_result ? info->results : info->operands);
    return;
  }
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
  const Type *type = read_signature_for(self->reader, is_loaded(self) ? SIZE_MAX : inputs);
  format_give_types(self, &lists[0], type->members);
  format_give_types(self, &lists[1], type->results);
}

static bool at_operand(const Reader *reader) {
  return reader_at(reader, TOKEN_VALUE) && !reader_at_operation(reader);
}

// `(%a, %b), (%c)`
static void read_operand_groups(FormatReader *self, const char *attr_name) {
  Reader *reader = self->reader;
  Vec(int64_t) sizes = {0};
  for (bool has_more = reader_at(reader, '('); has_more;
       has_more = reader_accept(reader, ',') && reader_at(reader, '(')) {
    size_t count = read_enclosed_operands(reader, self->draft, '(', ')');
    arena_push(self->draft->scratch, &sizes, (int64_t)count);
  }
  draft_set(self->draft, attr_name,
            build_integers_attr(&reader->builder, 32, sizes.items, sizes.count));
}

static void read_operand_field(FormatReader *self, const Element *element) {
  ValueFields fields = self->draft->info->operands;
  Arity arity =
      element->field == ALL_FIELDS && is_loaded(self) ? ARITY_VARIADIC : arity_of(fields, element);
  if (element->field != ALL_FIELDS && fields.items[element->field].groups)
    read_operand_groups(self, fields.items[element->field].groups);
  else if (arity == ARITY_VARIADIC && at_operand(self->reader))
    read_operands(self->reader, self->draft);
  else if (arity == ARITY_ONE || at_operand(self->reader))
    read_operand(self->reader, self->draft);
  format_claim_operands(self, element);
}

static void read_attr_field(FormatReader *self, const Element *element) {
  const AttrField *field = attr_field(self, element);
  const AttrInfo *info = element->is_qualified ? field->info->qualified : field->info;
  if (is_loaded(self) && field->is_optional && !element->is_anchor && !field->default_text &&
      !reader_at_short_attr(self->reader, field->info))
    return;
  if (draft_attr(self->draft, element->text) && is_loaded(self))
    reader_fail(self->reader, CODE_REDEFINITION, self->draft->name,
                "the attribute '%s' is given twice", element->text);
  draft_set(self->draft, element->text,
            info ? read_short_attr(self->reader, info) : read_attr(self->reader));
}

static bool has_many(const Element *element, size_t fields, bool last_has_many) {
  return element->field == ALL_FIELDS || (last_has_many && element->field + 1 == fields);
}

static void read_regions(FormatReader *self, const Element *element) {
  Reader *reader = self->reader;
  Draft *draft = self->draft;
  const OpInfo *info = draft->info;
  bool is_list = has_many(element, info->regions.count, info->traits & OP_MANY_REGIONS);
  if (is_list && !reader_at(reader, '{'))
    return;
  do {
    arena_push(draft->scratch, &self->region_fields, element->field);
    if (info->terminator && is_loaded(self)) {
      read_terminated_region(reader, draft, (Arguments){0});
      continue;
    }
    Region *region = read_region(reader, draft, (Arguments){0});
    if (!region->first && (info->traits & OP_SINGLE_BLOCK))
      rewrite_add_block(&reader->builder, region, NULL, (Types){0});
  } while (is_list && reader_accept(reader, ','));
}

static void read_successors(FormatReader *self, const Element *element) {
  const OpInfo *info = self->draft->info;
  bool is_list = has_many(element, info->successors.count, info->traits & OP_MANY_SUCCESSORS);
  if (is_list && (!reader_at(self->reader, TOKEN_LABEL) || reader_at_block_label(self->reader)))
    return;
  do {
    arena_push(self->draft->scratch, &self->successor_fields, element->field);
    read_label(self->reader, self->draft);
  } while (is_list && reader_accept(self->reader, ','));
}

static void read_literal(FormatReader *self, const Element *element) {
  Reader *reader = self->reader;
  if (element->token == '.')
    for (const char *dot = element->text; *dot; dot++)
      reader_expect(reader, '.');
  else if (element->token != TOKEN_WORD)
    reader_expect(reader, element->token);
  else if (!is_loaded(self))
    reader_expect_word(reader, element->text);
  else if (!reader_accept_word(reader, element->text))
    reader_expected(reader, "'%s'", element->text);
}

static bool is_next(const FormatReader *self, const Element *element) {
  const Reader *reader = self->reader;
  switch (element->kind) {
  case ELEMENT_LITERAL:
    return element->token == TOKEN_WORD ? reader_at_word(reader, element->text)
                                        : reader_at(reader, element->token);
  case ELEMENT_OPERAND:
    return at_operand(reader) || (element->field != ALL_FIELDS && reader_at(reader, '(') &&
                                  self->draft->info->operands.items[element->field].groups);
  case ELEMENT_STRUCT:
    return reader_at(reader, TOKEN_WORD);
  case ELEMENT_PARAMETERS:
    return element->parts.count && is_next(self, element->parts.items);
  case ELEMENT_CUSTOM:
    return element->directive->is_next ? element->directive->is_next(reader)
                                       : reader_at_type(reader);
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
    read_literal(self, element);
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
    read_regions(self, element);
    break;
  case ELEMENT_SUCCESSOR:
    read_successors(self, element);
    break;
  case ELEMENT_PROPERTIES:
    if (reader_accept(reader, '<'))
      read_loaded_properties(reader, self->draft);
    break;
  case ELEMENT_PARAMETERS:
  case ELEMENT_STRUCT:
    format_read_parameters(self, element);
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
                       .claimed = 0};
  for (size_t i = 0; i < info->operands.count; i++)
    self.sizes[i] = UNREAD;
  read_sequence(&self, format->elements);
  if (!reader->failed)
    format_finish(&self, format);
}
