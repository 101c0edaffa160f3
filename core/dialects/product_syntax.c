#include "dialects/product_syntax.h"

#include "ir/text/reader.h"

static void read_result(Reader *reader, Draft *draft) {
  reader_expect_word(reader, "to");
  draft_add_result(draft, read_type(reader));
}

// '(' value ':' type ',' value ':' type ')' attrs 'to' type
static void read_enclosed(Reader *reader, Draft *draft) {
  for (size_t i = 0; i < 2; i++) {
    reader_expect(reader, i ? ',' : '(');
    read_operand(reader, draft);
    reader_expect(reader, ':');
    draft_type_operand(reader, draft, i, read_type(reader));
  }
  reader_expect(reader, ')');
  read_attrs(reader, draft);
  read_result(reader, draft);
}

// value ',' value attrs ':' (signature | type | type (',' | 'x') type 'to' type)
void product_read(Reader *reader, Draft *draft) {
  if (reader_at(reader, '(')) {
    read_enclosed(reader, draft);
    return;
  }
  read_operand(reader, draft);
  reader_expect(reader, ',');
  read_operand(reader, draft);
  read_attrs(reader, draft);
  reader_expect(reader, ':');
  if (reader_at(reader, '(')) {
    read_signature(reader, draft);
    return;
  }
  const Type *first = read_type(reader);
  draft_type_operand(reader, draft, 0, first);
  if (reader_accept(reader, ',') || reader_accept_word(reader, "x")) {
    draft_type_operand(reader, draft, 1, read_type(reader));
    read_result(reader, draft);
  } else {
    draft_type_operand(reader, draft, 1, first);
    draft_add_result(draft, first);
  }
}
