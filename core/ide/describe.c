#include "ide/describe.h"

#include "dialects/toy.h"

#include "ir/attr_info.h"
#include "ir/text/lexer.h"
#include "support/number.h"

#include <math.h>

enum { MOST_COMMENT_LINES = 40, MOST_ROWS = 12, MOST_COLUMNS = 10, LONGEST_LINE = 56 };

const char *describe_comment_above(Place definition, Arena *arena) {
  const Source *source = unit_source(definition.unit);
  size_t offset = definition.item->range.start + definition.mention->extent.start;
  if (!starts_its_line(source_str(source), offset))
    return NULL;
  const char *mark = unit_comment_mark(definition.unit);
  size_t end = source_line_of(source, offset), first = end;
  for (; first && end - first < MOST_COMMENT_LINES; first--) {
    Str line = str_trim(source_line_text(source, first - 1));
    if (!str_starts_with(line, mark) || str_starts_with(line, "// -----"))
      break;
  }
  Text text = {0};
  for (size_t i = first; i < end; i++) {
    Str line = str_trim(source_line_text(source, i));
    while (str_at(line, 0) == mark[0])
      line = str_after(line, 1);
    text_add(&text, i > first ? "\n" : "");
    text_add_str(&text, str_after(line, str_at(line, 0) == ' '));
  }
  return first < end ? text_finish(&text, arena) : NULL;
}

// `named` is NULL unless its dimensions have names.
static void add_toy_parameter(Text *out, const ToyMember *member, const Attr *named) {
  if (member->type.struct_name)
    text_printf(out, "%s ", member->type.struct_name);
  text_add(out, member->name);
  if (named)
    toy_named_shape_print(out, named);
  if (member->type.type->kind == TYPE_TENSOR && !member->type.type->is_unranked)
    shape_print(out, type_shape(member->type.type));
}

// Its name is looked for among the mentions from `next` on.
static void add_mlir_parameter(Text *out, Place definition, const Op *function, size_t index,
                               size_t *next) {
  const Block *body = op_body(function);
  const Value *argument =
      body && index < body->arguments.count ? block_argument(body, index) : NULL;
  const Mentions *mentions = &definition.item->mentions;
  for (size_t i = *next; argument && i < mentions->count; i++) {
    const Mention *mention = mentions->items[i];
    if (mention->range.start > definition.mention->extent.end)
      break;
    if (mention->defines && mention->value == argument) {
      text_add_str(out, place_text((Place){definition.unit, definition.item, mention}));
      text_add(out, ": ");
      *next = i + 1;
      break;
    }
  }
  text_add(out, function_type(function)->members.items[index]->name);
}

Signature describe_function(Place definition, Arena *arena) {
  Signature self = {.documentation = describe_comment_above(definition, arena)};
  const Op *function = place_function(definition);
  const ToySignature *toy = toy_signature(definition.unit->document, definition.item);
  const Attr *type = function ? op_attr(function, "function_type") : NULL;
  Text label = {0};
  text_add(&label, toy ? "def " : "");
  text_add_str(&label, place_text(definition));
  if (type && type->kind == ATTR_TYPE) {
    text_add_char(&label, '(');
    size_t next = mentions_from(&definition.item->mentions, definition.mention->extent.start);
    for (size_t i = 0; i < type->type->members.count; i++) {
      text_add_comma(&label, i);
      size_t start = label.count;
      if (toy)
        add_toy_parameter(&label, &toy->members.items[i], toy_named_shape(function, i));
      else
        add_mlir_parameter(&label, definition, function, i, &next);
      arena_push(arena, &self.parameters, range_new(start, label.count));
    }
    text_add_char(&label, ')');
    if (!toy && type->type->results.count) {
      text_add(&label, " -> ");
      types_print_results(&label, type->type->results);
    }
  }
  self.label = text_finish(&label, arena);
  return self;
}

Signature describe_builtin(const ToyBuiltin *builtin, Arena *arena) {
  Signature self = {.label = arena_printf(arena, "%s(%s)", builtin->name, builtin->parameters),
                    .documentation = builtin->summary};
  for (size_t at = strlen(builtin->name) + 1; at < strlen(self.label);) {
    size_t end = at + strcspn(self.label + at, ",)");
    arena_push(arena, &self.parameters, range_new(at, end));
    at = end + strlen(", ");
  }
  return self;
}

static void add_value_fields(Text *out, ValueFields fields, const char *prefix) {
  VEC_EACH (field, &fields)
    text_printf(out, "%s%s%s%s%s%s", out->count ? "\n" : "", prefix, field->name,
                *field->name ? ": " : "", field->constraint->summary,
                field->arity == ARITY_OPTIONAL ? " (optional)" : "");
}

const char *describe_fields(const OpInfo *op, Arena *arena) {
  Text text = {0};
  add_value_fields(&text, op->operands, "");
  VEC_EACH (field, &op->attrs)
    text_printf(&text, "%s%s: %s%s", text.count ? "\n" : "", field->name, field->info->summary,
                field->is_optional ? " (optional)" : "");
  add_value_fields(&text, op->results, "-> ");
  return text_finish(&text, arena);
}

TypedOp op_being_typed(const Unit *unit, size_t offset) {
  enum { FARTHEST = 4096 };
  Str text = str_slice(source_str(unit_source(unit)), 0, offset);
  size_t start = offset;
  while (start && offset - start < FARTHEST && !char_is_line_end(text.data[start - 1]))
    start--;
  TypedOp found = {0};
  for (Token token = {.range = range_at(start)};
       (token = lex_mlir_token(text, token.range.end)).kind != TOKEN_END;) {
    const OpInfo *op =
        token.kind == TOKEN_WORD && token.range.end < offset
            ? map_get(&unit->document->context->registry->ops, str_range(text, token.range))
            : NULL;
    if (op)
      found = (TypedOp){op->traits & OP_LOADED ? op : NULL, 0};
    found.operands += token.kind == TOKEN_VALUE && token.range.end < offset;
  }
  return found;
}

const char *describe_struct(const Item *item, Arena *arena) {
  Text text = {0};
  text_printf(&text, "struct %s {", toy_item(item)->syntax->name.data);
  VEC_EACH (field, &toy_item(item)->signature->members)
    text_printf(&text, " %s %s;", field->type.struct_name ? field->type.struct_name : "var",
                field->name);
  text_add(&text, " }");
  return text_finish(&text, arena);
}

static void add_element(Text *out, const Attr *value, size_t index) {
  const Type *element = value->type->element;
  Number number = attr_element(value, index);
  if (element->kind != TYPE_FLOAT)
    text_add_integer(out, number.integer);
  else if (!isfinite(number.real))
    text_add(out, isnan(number.real) ? "nan" : number.real < 0 ? "-inf" : "inf");
  else if (number.real == floor(number.real) && fabs(number.real) < 1e15)
    text_printf(out, "%.0f", number.real);
  else
    number_print_shortest(out, number.real, element->width == 32);
}

const char *describe_matrix(const Attr *value, Arena *arena) {
  const Type *type = value->type;
  size_t count = (size_t)type_element_count(type);
  if (!count)
    return NULL;
  size_t columns = type->rank ? (size_t)type->dims[type->rank - 1] : 1, rows = count / columns;
  size_t shown_columns = MIN(columns, MOST_COLUMNS), shown_rows = MIN(rows, MOST_ROWS);
  const char *cells[MOST_ROWS][MOST_COLUMNS];
  int wholes[MOST_COLUMNS] = {0}, fractions[MOST_COLUMNS] = {0}; // the widths around the point
  Text text = {0};
  for (size_t row = 0; row < shown_rows; row++) {
    for (size_t column = 0; column < shown_columns; column++) {
      add_element(&text, value, row * columns + column);
      int whole = (int)strcspn(text_string(&text), ".");
      wholes[column] = MAX(wholes[column], whole);
      fractions[column] = MAX(fractions[column], (int)text.count - whole);
      cells[row][column] = text_finish(&text, arena);
    }
  }
  for (size_t row = 0; row < shown_rows; row++) {
    bool starts_matrix = type->rank > 2 && row % (size_t)type->dims[type->rank - 2] == 0;
    text_add(&text, !row ? "" : starts_matrix ? "\n\n" : "\n");
    for (size_t column = 0; column < shown_columns; column++) {
      const char *cell = cells[row][column];
      int whole = (int)strcspn(cell, ".");
      text_printf(&text, "%*.*s%-*s", wholes[column] + (column ? 2 : 0), whole, cell,
                  column + 1 < columns ? fractions[column] : 0, cell + whole);
    }
    text_add(&text, shown_columns < columns ? "  ..." : "");
  }
  text_add(&text, shown_rows < rows ? "\n..." : "");
  return text_finish(&text, arena);
}

// The number of dimensions in which this element is the first of its row, matrix and so on.
static size_t starts_of(const Type *type, size_t index) {
  size_t starts = 0;
  for (; starts < type->rank && index % (size_t)type->dims[type->rank - 1 - starts] == 0; starts++)
    index /= (size_t)type->dims[type->rank - 1 - starts];
  return starts;
}

const char *describe_in_one_line(const Attr *value, Arena *arena) {
  Text text = {0};
  size_t count = (size_t)type_element_count(value->type), index = 0;
  for (; index < count && text.count < LONGEST_LINE; index++) {
    text_add_comma(&text, index);
    text_add_repeated(&text, '[', starts_of(value->type, index));
    add_element(&text, value, index);
    text_add_repeated(&text, ']', starts_of(value->type, index + 1));
  }
  text_add(&text, index < count ? ", ..." : "");
  return text_finish(&text, arena);
}
