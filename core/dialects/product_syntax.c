#include "dialects/product_syntax.h"

#include "ir/text/format.h"
#include "ir/text/reader.h"

void product_read(Reader *reader, Draft *draft) {
  if (reader_at(reader, '(')) {
    format_read(reader, draft, "($operand : $type(0), $operand : $type(1))$attrs to $result");
    return;
  }
  format_read(reader, draft, "$operand, $operand$attrs :");
  if (reader_at(reader, '(')) {
    read_signature(reader, draft);
    return;
  }
  const Type *first = read_type(reader);
  draft_type_operand(reader, draft, 0, first);
  if (reader_accept(reader, ',') || reader_accept_word(reader, "x")) {
    format_read(reader, draft, "$type(1) to $result");
  } else {
    draft_type_operand(reader, draft, 1, first);
    draft_add_result(draft, first);
  }
}
