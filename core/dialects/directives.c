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

const Directive TYPED_VALUE = {"TypedValue", 2, read_typed_value, .print = print_typed_value};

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
                                     .print = print_same_or_signature};

static void read_scalable_list(FormatReader *format, const Element *arguments) {
  Reader *reader = format->reader;
  Draft *draft = format->draft;
  Vec(int64_t) values = {0}, flags = {0};
  reader_expect(reader, '[');
  while (reader_list_continues(reader, values.count, ']')) {
    bool is_scalable = reader_accept(reader, '['), is_value = reader_at(reader, TOKEN_VALUE);
    if (is_value)
      read_operand(reader, draft);
    int64_t value = is_value ? DYNAMIC : read_integer(reader);
    if (is_scalable)
      reader_expect(reader, ']');
    arena_push(draft->scratch, &values, value);
    arena_push(draft->scratch, &flags, is_scalable);
  }
  draft_set(draft, arguments[1].text,
            build_integers_attr(&reader->builder, 64, values.items, values.count));
  draft_set(draft, arguments[2].text,
            build_integers_attr(&reader->builder, 1, flags.items, flags.count));
}

static void read_index_list(FormatReader *format, const Element *arguments) {
  if (arguments[2].kind == ELEMENT_ATTR)
    read_scalable_list(format, arguments);
  else
    draft_set(format->draft, arguments[1].text, read_integers(format->reader, 64, format->draft));
  format_claim_operands(format, &arguments[0]);
}

void print_mixed_list(Printer *printer, const Op *op, const Element *arguments, int64_t marker) {
  const Attr *list = op_attr(op, arguments[1].text);
  Segment values = element_values(&arguments[0], op);
  size_t next = values.first;
  const Attr *flags = arguments[2].kind == ELEMENT_ATTR ? op_attr(op, arguments[2].text) : NULL;
  print_text(printer, "[");
  for (size_t i = 0; list && list->kind == ATTR_INTEGERS && i < list->count; i++) {
    text_add_comma(printer->out, i);
    bool is_scalable =
        flags && flags->kind == ATTR_INTEGERS && i < flags->count && flags->integers[i];
    print_text(printer, is_scalable ? "[" : "");
    if (list->integers[i] == marker && next < values.first + values.count)
      print_value(printer, op_operand(op, next++));
    else
      text_add_integer(printer->out, list->integers[i]);
    print_text(printer, is_scalable ? "]" : "");
  }
  print_text(printer, "]");
}

static void print_index_list(Printer *printer, const Op *op, const Element *arguments) {
  print_mixed_list(printer, op, arguments, DYNAMIC);
}

static bool at_list(const Reader *reader) {
  return reader_at(reader, '[');
}

const Directive DYNAMIC_INDEX_LIST = {"DynamicIndexList", 2,        read_index_list,
                                      print_index_list,   "oa oaa", at_list};

static void read_optional_list(FormatReader *format, const Element *arguments) {
  if (at_list(format->reader))
    read_index_list(format, arguments);
}

static void print_optional_list(Printer *printer, const Op *op, const Element *arguments) {
  if (op_attr(op, arguments[1].text))
    print_index_list(printer, op, arguments);
}

const Directive OPTIONAL_INDEX_LIST = {"OptionalDynamicIndexList", 2,    read_optional_list,
                                       print_optional_list,        "oa", at_list};

static void read_dependencies(FormatReader *format, const Element *arguments) {
  Reader *reader = format->reader;
  const Constraint *token = format->draft->info->results.items[arguments[0].field].constraint;
  if (reader_accept_word(reader, "async"))
    format_give_types(format, &arguments[0],
                      TYPES(token->build ? token->build(reader->builder.context, token->data)
                                         : type_unknown(reader->builder.context)));
  if (at_list(reader))
    read_enclosed_operands(reader, format->draft, '[', ']');
  format_claim_operands(format, &arguments[1]);
}

static void print_dependencies(Printer *printer, const Op *op, const Element *arguments) {
  bool is_async = element_values(&arguments[0], op).count;
  Segment dependencies = element_values(&arguments[1], op);
  print_text(printer, is_async ? "async" : "");
  if (!dependencies.count)
    return;
  print_text(printer, is_async ? " [" : "[");
  print_operands(printer, op, dependencies);
  print_text(printer, "]");
}

const Directive ASYNC_DEPENDENCIES = {"AsyncDependencies", 2, read_dependencies, print_dependencies,
                                      .upstream_arguments = "to"};
