// Prints an op as its format says.
#include "ir/text/format.h"
#include "ir/type_spelling.h"

Segment element_values(const Element *self, const Op *op) {
  bool is_result = self->kind == ELEMENT_RESULT_TYPE;
  if (self->field == ALL_FIELDS)
    return (Segment){0, is_result ? op->result_count : op->operand_count};
  return is_result ? op_result_field(op, self->field) : op_segment(op, self->field);
}

static Types types_of(Printer *printer, const Op *op, const Element *element) {
  Segment values = element_values(element, op);
  const Type **types = ARENA_ARRAY(&printer->arena, const Type *, values.count);
  for (size_t i = 0; i < values.count; i++)
    types[i] = element->kind == ELEMENT_RESULT_TYPE ? op->results[values.first + i].type
                                                    : op_operand_type(op, values.first + i);
  return (Types){types, values.count};
}

// Of regions or successors, of which only the last field can have several.
static Segment run_of(const Element *element, size_t count, size_t fields, bool last_has_many) {
  if (element->field == ALL_FIELDS)
    return (Segment){0, count};
  return (Segment){element->field,
                   last_has_many && element->field + 1 == fields ? count - element->field : 1};
}

static Segment regions_of(const Op *op, const Element *element) {
  return run_of(element, op->region_count, op->info->regions.count,
                op_has_trait(op, OP_MANY_REGIONS));
}

static Segment successors_of(const Op *op, const Element *element) {
  return run_of(element, op->successor_count, op->info->successors.count,
                op_has_trait(op, OP_MANY_SUCCESSORS));
}

bool format_has_element(const Op *op, const Element *element) {
  switch (element->kind) {
  case ELEMENT_ATTR:
    return op_attr(op, element->text) &&
           !(op_has_trait(op, OP_LOADED) &&
             attr_is_spelled(op_attr(op, element->text),
                             op->info->attrs.items[element->field].default_text));
  case ELEMENT_REGION:
    if (op_has_trait(op, OP_MANY_REGIONS) && element->field + 1 == op->info->regions.count)
      return regions_of(op, element).count;
    return op->region_count && op->regions[regions_of(op, element).first]->first;
  case ELEMENT_SUCCESSOR:
    return successors_of(op, element).count;
  case ELEMENT_OPERAND:
  case ELEMENT_OPERAND_TYPE:
  case ELEMENT_RESULT_TYPE:
    return element_values(element, op).count > 0;
  case ELEMENT_CUSTOM:
  case ELEMENT_SIGNATURE:
  case ELEMENT_PARAMETERS:
  case ELEMENT_STRUCT:
    VEC_EACH (argument, &element->parts)
      if (format_has_element(op, argument))
        return true;
    return false;
  default:
    return true;
  }
}

// Such an attribute says all by being there, which the keyword of its group shows.
static bool is_unit(const Op *op, const Element *element) {
  return element->kind == ELEMENT_ATTR &&
         op->info->attrs.items[element->field].info->kind == ATTR_UNIT;
}

static void print_elements(Printer *printer, const Op *op, Elements elements) {
  VEC_EACH (element, &elements) {
    if (is_unit(op, element) || (element->kind == ELEMENT_ATTR && !op_attr(op, element->text)))
      continue;
    if (element->follows_space)
      text_add_char(printer->out, ' ');
    format_print_element(printer, op, element);
  }
}

static void print_group(Printer *printer, const Op *op, const Element *group) {
  bool is_there = false;
  VEC_EACH (part, &group->parts)
    is_there |= part->is_anchor && format_has_element(op, part);
  VEC_EACH (part, &group->otherwise)
    is_there |= part->is_anchor && !format_has_element(op, part);
  print_elements(printer, op, is_there ? group->parts : group->otherwise);
}

static void print_attr_field(Printer *printer, const Op *op, const Element *element) {
  const Attr *attr = op_attr(op, element->text);
  const AttrInfo *info = op->info->attrs.items[element->field].info;
  if (element->is_qualified && !info->qualified)
    attr_print(printer->out, attr);
  else
    attr_print_short(printer->out, attr, element->is_qualified ? info->qualified : info);
}

// `(%a, %b), (%c)`, or the types of those.
static void print_groups(Printer *printer, const Op *op, const Element *element,
                         const Attr *sizes) {
  Segment group = {element_values(element, op).first, 0};
  for (size_t i = 0; i < sizes->count; i++) {
    group = (Segment){group.first + group.count, (size_t)sizes->integers[i]};
    print_text(printer, i ? ", (" : "(");
    (element->kind == ELEMENT_OPERAND ? print_operands : print_operand_types)(printer, op, group);
    print_text(printer, ")");
  }
}

static void print_values_or_types(Printer *printer, const Op *op, const Element *element) {
  ValueFields fields =
      element->kind == ELEMENT_RESULT_TYPE ? op->info->results : op->info->operands;
  const ValueField *field = element->field == ALL_FIELDS ? NULL : &fields.items[element->field];
  if (field && field->groups) {
    print_groups(printer, op, element, op_attr(op, field->groups));
    return;
  }
  if (element->kind == ELEMENT_OPERAND) {
    print_operands(printer, op, element_values(element, op));
    return;
  }
  Types types = types_of(printer, op, element);
  Str body =
      field && field->arity == ARITY_ONE && field->constraint->type_name && !element->is_qualified
          ? body_after_name(str_from(types.items[0]->name), field->constraint->type_name)
          : (Str){0};
  if (body.length)
    text_add_str(printer->out, body);
  else
    print_types(printer, types);
}

static void print_regions(Printer *printer, const Op *op, Segment regions) {
  unsigned style = REGION_SHOW_ARGUMENTS;
  if (op_has_trait(op, OP_LOADED))
    style |= REGION_HIDE_EMPTY | (op->info->terminator ? REGION_HIDE_TERMINATOR : 0);
  for (size_t i = 0; i < regions.count; i++) {
    text_add_comma(printer->out, i);
    print_region(printer, op->regions[regions.first + i], style);
  }
}

static void print_successors(Printer *printer, const Op *op, Segment successors) {
  for (size_t i = 0; i < successors.count; i++) {
    text_add_comma(printer->out, i);
    print_label(printer, op->successors[successors.first + i]);
  }
}

static void print_dictionary(Printer *printer, const Op *op, const Element *element) {
  const Format *format = format_of(printer->registry, op->info);
  const char *prefix = element->text ? " attributes " : " ";
  if (element->kind == ELEMENT_PROPERTIES)
    print_properties(printer, op, format->shown_attrs);
  else if (format->has_properties)
    print_discardable_attrs(printer, op, prefix);
  else
    print_attrs(printer, op, prefix, format->shown_attrs);
}

void format_print_element(Printer *printer, const Op *op, const Element *element) {
  switch (element->kind) {
  case ELEMENT_LITERAL:
  case ELEMENT_SPACE:
    if (element->text[0] == '\n')
      print_new_line(printer);
    else
      print_text(printer, element->text);
    break;
  case ELEMENT_RESULT:
    break;
  case ELEMENT_OPERAND:
  case ELEMENT_OPERAND_TYPE:
  case ELEMENT_RESULT_TYPE:
    print_values_or_types(printer, op, element);
    break;
  case ELEMENT_ATTR:
    print_attr_field(printer, op, element);
    break;
  case ELEMENT_REGION:
    print_regions(printer, op, regions_of(op, element));
    break;
  case ELEMENT_SUCCESSOR:
    print_successors(printer, op, successors_of(op, element));
    break;
  case ELEMENT_DICTIONARY:
  case ELEMENT_PROPERTIES:
    if (op->attrs.count)
      print_dictionary(printer, op, element);
    break;
  case ELEMENT_PARAMETERS:
  case ELEMENT_STRUCT:
    format_print_parameters(printer, op, element);
    break;
  case ELEMENT_SIGNATURE:
    print_function_type(printer, types_of(printer, op, &element->parts.items[0]),
                        types_of(printer, op, &element->parts.items[1]));
    break;
  case ELEMENT_CUSTOM:
    element->directive->print(printer, op, element->parts.items);
    break;
  case ELEMENT_GROUP:
    print_group(printer, op, element);
    break;
  case ELEMENT_CLAUSES:
    print_elements(printer, op, element->parts);
    break;
  }
}

void format_print(Printer *printer, const Op *op) {
  print_elements(printer, op, format_of(printer->registry, op->info)->elements);
}
