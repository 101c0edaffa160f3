// `params` and `struct(...)`, in the format of a type or attribute.
#include "ir/text/format.h"

static const Element *part_named(const Element *list, Str name) {
  VEC_EACH (part, &list->parts)
    if (str_is(name, part->text))
      return part;
  return NULL;
}

static bool is_optional(const FormatReader *self, const Element *part) {
  return self->draft->info->attrs.items[part->field].is_optional;
}

static void read_entry(FormatReader *self, const Element *list) {
  Reader *reader = self->reader;
  const Element *part =
      reader_at(reader, TOKEN_WORD) ? part_named(list, reader_text(reader)) : NULL;
  if (!part || draft_attr(self->draft, part->text)) {
    Text names = {0};
    VEC_EACH (each, &list->parts)
      if (!draft_attr(self->draft, each->text))
        text_printf(&names, "%s%s", names.count ? ", " : "", each->text);
    reader_expected(reader, "%s%s", names.count ? "one of the parameters " : "no more parameters",
                    text_string(&names));
    text_free(&names);
    return;
  }
  reader_advance(reader);
  reader_expect(reader, '=');
  format_read_element(self, part);
}

void format_read_parameters(FormatReader *self, const Element *list) {
  Reader *reader = self->reader;
  bool is_struct = list->kind == ELEMENT_STRUCT, may_be_empty = true;
  VEC_EACH (part, &list->parts)
    may_be_empty &= is_optional(self, part);
  if (!list->parts.count || (is_struct && may_be_empty && !reader_at(reader, TOKEN_WORD)))
    return;
  const Element *next = list->parts.items;
  do {
    if (is_struct)
      read_entry(self, list);
    else
      format_read_element(self, next++);
  } while (next <= vec_last(&list->parts) && reader_accept(reader, ','));
  VEC_EACH (part, &list->parts)
    if (!is_optional(self, part) && !draft_attr(self->draft, part->text))
      reader_expected(reader, "',' and the parameter '%s'", part->text);
}

void format_print_parameters(Printer *printer, const Op *op, const Element *list) {
  size_t shown = 0;
  VEC_EACH (part, &list->parts) {
    if (!format_has_element(op, part))
      continue;
    text_add_comma(printer->out, shown++);
    if (list->kind == ELEMENT_STRUCT)
      text_printf(printer->out, "%s = ", part->text);
    format_print_element(printer, op, part);
  }
}
