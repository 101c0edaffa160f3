// Prints an op as its format says.
#include "ir/text/format.h"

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

static bool is_present(const Op *op, const Element *element) {
  switch (element->kind) {
  case ELEMENT_ATTR:
    return op_attr(op, element->text) != NULL;
  case ELEMENT_REGION:
    return op->regions[element->field]->first != NULL;
  case ELEMENT_OPERAND:
  case ELEMENT_OPERAND_TYPE:
  case ELEMENT_RESULT_TYPE:
    return element_values(element, op).count > 0;
  case ELEMENT_CUSTOM:
    VEC_EACH (argument, &element->parts)
      if (is_present(op, argument))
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
    if (is_unit(op, element) || (element->kind == ELEMENT_ATTR && !is_present(op, element)))
      continue;
    if (element->follows_space)
      text_add_char(printer->out, ' ');
    format_print_element(printer, op, element);
  }
}

static void print_group(Printer *printer, const Op *op, const Element *group) {
  bool is_there = false;
  VEC_EACH (part, &group->parts)
    is_there |= part->is_anchor && is_present(op, part);
  print_elements(printer, op, is_there ? group->parts : group->otherwise);
}

static void print_attr_field(Printer *printer, const Op *op, const Element *element) {
  const Attr *attr = op_attr(op, element->text);
  if (element->is_qualified)
    attr_print(printer->out, attr);
  else
    attr_print_short(printer->out, attr, op->info->attrs.items[element->field].info);
}

void format_print_element(Printer *printer, const Op *op, const Element *element) {
  switch (element->kind) {
  case ELEMENT_LITERAL:
  case ELEMENT_SPACE:
    print_text(printer, element->text);
    break;
  case ELEMENT_RESULT:
    break;
  case ELEMENT_OPERAND:
    print_operands(printer, op, element_values(element, op));
    break;
  case ELEMENT_ATTR:
    print_attr_field(printer, op, element);
    break;
  case ELEMENT_REGION:
    print_region(printer, op->regions[element->field], REGION_SHOW_ARGUMENTS);
    break;
  case ELEMENT_SUCCESSOR:
    print_label(printer, op->successors[element->field]);
    break;
  case ELEMENT_DICTIONARY:
    if (op->attrs.count)
      print_attrs(printer, op, element->text ? " attributes " : " ",
                  format_of(printer->registry, op->info)->shown_attrs);
    break;
  case ELEMENT_OPERAND_TYPE:
  case ELEMENT_RESULT_TYPE:
    print_types(printer, types_of(printer, op, element));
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
