// A format as people read it, or as a snippet to fill in.
#include "ir/text/format.h"

typedef struct {
  Text *out;
  const OpInfo *info;
  bool is_snippet;
  int holes;
} Describer;

static void add_hole(Describer *self, const char *sigil, const char *name, const char *suffix) {
  if (self->is_snippet)
    text_printf(self->out, "%s${%d:%s}", sigil, ++self->holes, name);
  else
    text_printf(self->out, "%s%s%s", sigil, name, suffix);
}

static const ValueField *field_of(const Describer *self, const Element *element) {
  static const ValueField OPERANDS = {"operands", .arity = ARITY_VARIADIC};
  static const ValueField RESULTS = {"results", .arity = ARITY_VARIADIC};
  bool is_result = element->kind == ELEMENT_RESULT_TYPE;
  if (element->field == ALL_FIELDS)
    return is_result ? &RESULTS : &OPERANDS;
  return &(is_result ? self->info->results : self->info->operands).items[element->field];
}

static void add_type(Describer *self, const Element *element) {
  const ValueField *field = field_of(self, element);
  if (self->is_snippet)
    add_hole(self, "",
             field->constraint && field->constraint->type_name ? field->constraint->type_name
                                                               : "type",
             "");
  else
    text_printf(self->out, "type(%s)", field->name);
}

static void add_operands(Describer *self, const Element *element) {
  ValueFields fields = element->field == ALL_FIELDS ? self->info->operands
                                                    : (ValueFields){field_of(self, element), 1};
  VEC_EACH (field, &fields) {
    text_add_comma(self->out, (size_t)(field - fields.items));
    add_hole(self, "%", field->name, field->arity == ARITY_VARIADIC ? "..." : "");
  }
}

static void add_elements(Describer *self, Elements elements);

static void add_optional(Describer *self, const Element *group) {
  if (self->is_snippet) {
    add_elements(self, group->otherwise);
    return;
  }
  size_t start = self->out->count;
  add_elements(self, group->parts);
  start += str_at(text_str(self->out), start) == ' ';
  text_replace(self->out, range_at(start), str_from("("));
  text_add(self->out, group->otherwise.count ? " |" : "");
  add_elements(self, group->otherwise);
  text_add(self->out, group->otherwise.count ? ")" : ")?");
}

static void add_element(Describer *self, const Element *element) {
  switch (element->kind) {
  case ELEMENT_LITERAL:
  case ELEMENT_SPACE:
    text_add(self->out, self->is_snippet && *element->text == '}' ? "\\" : "");
    text_add(self->out, *element->text == '\n' ? " " : element->text);
    break;
  case ELEMENT_OPERAND:
    add_operands(self, element);
    break;
  case ELEMENT_ATTR:
    add_hole(self, self->info->attrs.items[element->field].info->is_symbol_name ? "@" : "",
             element->text, "");
    break;
  case ELEMENT_REGION:
    if (self->is_snippet)
      text_printf(self->out, "{\n\t$%d\n\\}", ++self->holes);
    else
      text_add(self->out, "{ ... }");
    break;
  case ELEMENT_SUCCESSOR:
    add_hole(self, "^",
             element->field == ALL_FIELDS ? "blocks"
                                          : self->info->successors.items[element->field].name,
             "");
    break;
  case ELEMENT_OPERAND_TYPE:
  case ELEMENT_RESULT_TYPE:
    add_type(self, element);
    break;
  case ELEMENT_SIGNATURE:
    text_add(self->out, "(");
    add_type(self, &element->parts.items[0]);
    text_add(self->out, ") -> ");
    add_type(self, &element->parts.items[1]);
    break;
  case ELEMENT_CUSTOM:
    add_hole(self, "", "[...]", "");
    break;
  case ELEMENT_PARAMETERS:
  case ELEMENT_STRUCT:
    VEC_EACH (part, &element->parts) {
      text_add_comma(self->out, (size_t)(part - element->parts.items));
      if (element->kind == ELEMENT_STRUCT)
        text_printf(self->out, "%s = ", part->text);
      add_element(self, part);
    }
    break;
  case ELEMENT_GROUP:
    add_optional(self, element);
    break;
  case ELEMENT_CLAUSES:
    add_elements(self, element->parts);
    break;
  default:
    break;
  }
}

static void add_elements(Describer *self, Elements elements) {
  VEC_EACH (element, &elements) {
    if (element->kind == ELEMENT_ATTR &&
        self->info->attrs.items[element->field].info->kind == ATTR_UNIT)
      continue;
    text_add(self->out, element->follows_space ? " " : "");
    add_element(self, element);
  }
}

// The attributes that only a dictionary can give.
static void add_required_attrs(Describer *self, const Format *format) {
  size_t count = 0;
  VEC_EACH (field, &self->info->attrs) {
    if (field->is_optional || str_is_one_of(str_from(field->name), format->shown_attrs))
      continue;
    text_printf(self->out, "%s%s = ", count++ ? ", " : " {", field->name);
    add_hole(self, "", "value", "");
  }
  text_add(self->out, !count ? "" : self->is_snippet ? "\\}" : "}");
}

void format_describe(Text *out, Registry *registry, const OpInfo *info, bool is_snippet) {
  Describer self = {out, info, .is_snippet = is_snippet};
  for (size_t i = 0; !is_snippet && i < info->results.count; i++)
    text_printf(out, "%%%s%s", info->results.items[i].name,
                i + 1 < info->results.count ? ", " : " = ");
  text_add(out, info->name);
  const Format *format = format_of(registry, info);
  VEC_EACH (element, &format->elements) {
    if (element->kind == ELEMENT_DICTIONARY && !format->has_properties && !element->text)
      add_required_attrs(&self, format);
    else
      add_elements(&self, (Elements){element, 1, 1});
  }
}
