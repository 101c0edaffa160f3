#include "dialects/directives.h"

static void read_typed_value(FormatReader *format, const Element *arguments) {
  const Attr *value = read_attr(format->reader);
  draft_set(format->draft, arguments[0].text, value);
  format_give_types(
      format, &arguments[1],
      TYPES(value->type ? value->type : type_unknown(format->reader->builder.context)));
}

static void print_typed_value(Printer *printer, const Op *op, const Element *arguments) {
  attr_print(printer->out, op_attr(op, arguments[0].text));
}

const Directive TYPED_VALUE = {"TypedValue", 2, read_typed_value, print_typed_value};

static void read_same_or_signature(FormatReader *format, const Element *signature) {
  if (reader_at(format->reader, '(')) {
    format_read_element(format, signature);
    return;
  }
  const Type *type = read_type(format->reader);
  for (size_t i = 0; i < format->draft->operands.count; i++)
    draft_type_operand(format->reader, format->draft, i, type);
  draft_add_result(format->draft, type);
}

static void print_same_or_signature(Printer *printer, const Op *op, const Element *signature) {
  bool is_same = true;
  for (size_t i = 0; i < op->operand_count; i++)
    is_same &= op_operand_type(op, i) == op_result(op)->type;
  if (is_same)
    print_type(printer, op_result(op)->type);
  else
    format_print_element(printer, op, signature);
}

const Directive SAME_OR_SIGNATURE = {"SameOrSignature", 1, read_same_or_signature,
                                     print_same_or_signature};

static void read_index_list(FormatReader *format, const Element *arguments) {
  draft_set(format->draft, arguments[1].text, read_integers(format->reader, 64, format->draft));
  format_claim_operands(format, &arguments[0]);
}

void print_mixed_list(Printer *printer, const Op *op, const Element *arguments, int64_t marker) {
  const Attr *list = op_attr(op, arguments[1].text);
  size_t next = element_values(&arguments[0], op).first;
  print_text(printer, "[");
  for (size_t i = 0; i < list->count; i++) {
    text_add_comma(printer->out, i);
    if (list->integers[i] == marker)
      print_value(printer, op_operand(op, next++));
    else
      text_add_integer(printer->out, list->integers[i]);
  }
  print_text(printer, "]");
}

static void print_index_list(Printer *printer, const Op *op, const Element *arguments) {
  print_mixed_list(printer, op, arguments, DYNAMIC);
}

const Directive DYNAMIC_INDEX_LIST = {"DynamicIndexList", 2, read_index_list, print_index_list};
