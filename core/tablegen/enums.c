// Enumerations: plain ones, and sets of bits.
#include "tablegen/loader.h"

const Enumeration *loader_enumeration(Loader *self, const Record *record) {
  Enumeration *made = map_get_pointer(&self->enumerations, record);
  if (made)
    return made;
  made = ARENA_NEW(self->arena, Enumeration);
  Text keywords = {0};
  EACH_ENTRY(entry, record_get(record, "enumerants")) {
    const Record *one = digest_record(self->digest, entry);
    EnumCase added = {loader_text(self, one, "str"), loader_text(self, one, "symbol"),
                      record_integer(one, "value")};
    arena_push(self->arena, &made->cases, added);
    if (*added.text && !strchr(added.text, ' '))
      text_printf(&keywords, "%s ", added.text);
  }
  made->keywords = text_finish(&keywords, self->arena);
  int64_t width = record_integer(record, "bitwidth");
  made->width = width > 0 && width < 64 ? (unsigned)width : 64;
  if (record_is(record, "BitEnumBase BitEnumAttr"))
    made->separator = arena_string(
        self->arena,
        str_from(record_has(record, "separator") ? record_text(record, "separator") : "|"));
  made->prefers_groups = record_has(record, "printBitEnumPrimaryGroups");
  made->quotes_sets = record_has(record, "printBitEnumQuoted");
  map_put_pointer(&self->enumerations, record, made);
  return made;
}

// An attribute's integer is sign-extended, and a case's is not.
static uint64_t bits_of(const Enumeration *self, int64_t value) {
  return (uint64_t)value & (UINT64_MAX >> (64 - self->width));
}

static const EnumCase *case_of(const Enumeration *self, int64_t value) {
  VEC_EACH (each, &self->cases)
    if (bits_of(self, each->value) == bits_of(self, value))
      return each;
  return NULL;
}

bool enumeration_has(const Enumeration *self, int64_t value) {
  uint64_t left = bits_of(self, value);
  VEC_EACH (each, &self->cases)
    left &= ~(uint64_t)each->value;
  return self->separator ? !left : case_of(self, value) != NULL;
}

static const EnumCase *case_named(const Enumeration *self, Str name, bool is_symbol) {
  VEC_EACH (each, &self->cases)
    if (str_is(name, is_symbol ? each->symbol : each->text))
      return each;
  return NULL;
}

static bool evaluate_list(const Enumeration *self, Str list, const char *separator, bool is_code,
                          int64_t *value) {
  *value = 0;
  for (bool has_more = true; has_more;) {
    size_t end = *separator ? str_find(list, separator) : list.length;
    Str name = *separator ? str_trim(str_slice(list, 0, end)) : list;
    name = is_code ? cxx_without_namespaces(name) : name;
    const EnumCase *found = case_named(self, name, is_code);
    if (!found)
      return false;
    *value |= found->value;
    has_more = end < list.length;
    list = str_after(list, end + has_more);
  }
  return true;
}

bool enumeration_evaluate(const Enumeration *self, const char *code, int64_t *value) {
  *value = 0;
  Str text = str_trim(str_from(code));
  return str_ends_with(text, "()") || str_ends_with(text, "{}") ||
         evaluate_list(self, text, "|", true, value);
}

bool enumeration_is_next(const Enumeration *self, const Reader *reader) {
  return reader_at(reader, TOKEN_STRING) ||
         (reader_at(reader, TOKEN_WORD) && case_named(self, reader_text(reader), false));
}

static char separator_mark(const Enumeration *self) {
  return (char)(!self->separator ? 0 : strchr(self->separator, ',') ? ',' : '|');
}

int64_t enumeration_read(const Enumeration *self, Reader *reader, EnumPlace place) {
  const char mark[] = {separator_mark(self), '\0'};
  int64_t all = 0;
  do {
    Str name = reader_text(reader);
    bool is_quoted = reader_at(reader, TOKEN_STRING);
    int64_t value = 0;
    if (!enumeration_is_next(self, reader) ||
        !evaluate_list(self, str_slice(name, is_quoted, name.length - is_quoted), mark, false,
                       &value)) {
      Text cases = {0};
      VEC_EACH (each, &self->cases)
        text_printf(&cases, "%s%s", cases.count ? ", " : "", each->text);
      reader_expected(reader, "one of [%s]", text_string(&cases));
      text_free(&cases);
    }
    reader_advance(reader);
    all |= value;
  } while (place != ENUM_IN_OP && *mark && reader_accept(reader, *mark));
  return all;
}

// A group of bits comes either in place of its members, or beside them.
static void spell_set(const Enumeration *self, Text *out, uint64_t bits) {
  size_t start = out->count;
  for (size_t i = self->cases.count; self->prefers_groups && i--;) {
    const EnumCase *group = &self->cases.items[i];
    uint64_t own = (uint64_t)group->value;
    if (__builtin_popcountll(own) > 1 && (bits & own) == own) {
      text_printf(out, "%s%s", out->count > start ? self->separator : "", group->text);
      bits &= ~own;
    }
  }
  VEC_EACH (each, &self->cases)
    if (each->value && (bits & (uint64_t)each->value) == (uint64_t)each->value)
      text_printf(out, "%s%s", out->count > start ? self->separator : "", each->text);
}

static bool is_keyword(const char *text) {
  bool is_word = char_is_letter(*text);
  for (; *text; text++)
    is_word &= char_is_word(*text) || char_is_one_of(*text, "$.");
  return is_word;
}

void enumeration_print(const Enumeration *self, Text *out, int64_t value, EnumPlace place) {
  uint64_t bits = bits_of(self, value);
  const EnumCase *exact = case_of(self, value);
  bool is_set = self->separator && __builtin_popcountll(bits) > 1;
  bool is_quoted = place != ENUM_AS_PARAMETER &&
                   (is_set ? place == ENUM_IN_OP || self->quotes_sets
                           : !exact || !is_keyword(exact->text) ||
                                 (self->separator && !bits && place == ENUM_IN_OP));
  text_add(out, is_quoted ? "\"" : "");
  if (is_set)
    spell_set(self, out, bits);
  else if (exact)
    text_add(out, exact->text);
  text_add(out, is_quoted ? "\"" : "");
}
