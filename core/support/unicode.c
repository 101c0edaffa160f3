#include "support/unicode.h"

uint32_t unicode_next(Str text, size_t *offset) {
  unsigned char first = (unsigned char)text.data[(*offset)++];
  if (first < 0x80)
    return first;
  if (first < 0xC2 || first > 0xF4)
    return UNICODE_REPLACEMENT;
  size_t more = first < 0xE0 ? 1 : first < 0xF0 ? 2 : 3;
  uint32_t character = first & (0x3Fu >> more);
  for (size_t i = 0; i < more; i++) {
    unsigned char next = (unsigned char)str_at(text, *offset + i);
    if ((next & 0xC0) != 0x80)
      return UNICODE_REPLACEMENT;
    character = character << 6 | (next & 0x3Fu);
  }
  static const uint32_t SMALLEST[] = {0, 0x80, 0x800, 0x10000};
  bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
  if (character < SMALLEST[more] || character > 0x10FFFF || is_surrogate)
    return UNICODE_REPLACEMENT;
  *offset += more;
  return character;
}

size_t unicode_width(uint32_t character) {
  static const struct {
    uint32_t first, last;
    size_t width;
  } RANGES[] = {
      {0x0300, 0x036F, 0},   {0x1100, 0x115F, 2}, {0x200B, 0x200F, 0}, {0x2E80, 0xA4CF, 2},
      {0xAC00, 0xD7A3, 2},   {0xF900, 0xFAFF, 2}, {0xFE00, 0xFE0F, 0}, {0xFE30, 0xFE6F, 2},
      {0xFEFF, 0xFEFF, 0},   {0xFF00, 0xFF60, 2}, {0xFFE0, 0xFFE6, 2}, {0x1F300, 0x1FAFF, 2},
      {0x20000, 0x3FFFD, 2},
  };
  for (size_t i = 0; i < COUNT_OF(RANGES); i++)
    if (character >= RANGES[i].first && character <= RANGES[i].last)
      return RANGES[i].width;
  return 1;
}

void unicode_add_valid(Text *out, Str text) {
  size_t copied = 0;
  for (size_t at = 0; at < text.length;) {
    size_t start = at;
    uint32_t character = unicode_next(text, &at);
    if (character != 0 && character != UNICODE_REPLACEMENT)
      continue;
    text_add_str(out, str_slice(text, copied, start));
    text_add(out, "\xEF\xBF\xBD");
    copied = at;
  }
  text_add_str(out, str_after(text, copied));
}

typedef struct {
  uint32_t character;
  const char *ascii, *name;
} LookAlike;

static const LookAlike LOOK_ALIKES[] = {
    {0x00A0, " ", "no-break space"},
    {0x00D7, "*", "multiplication sign"},
    {0x00F7, "/", "division sign"},
    {0x037E, ";", "Greek question mark"},
    {0x2002, " ", "en space"},
    {0x2003, " ", "em space"},
    {0x2009, " ", "thin space"},
    {0x200B, "", "zero-width space"},
    {0x2010, "-", "hyphen"},
    {0x2013, "-", "en dash"},
    {0x2014, "-", "em dash"},
    {0x201C, "\"", "left quotation mark"},
    {0x201D, "\"", "right quotation mark"},
    {0x202F, " ", "narrow no-break space"},
    {0x2192, "->", "arrow"},
    {0x2212, "-", "minus sign"},
    {0x3000, " ", "ideographic space"},
    {0x3001, ",", "ideographic comma"},
    {0x3002, ".", "ideographic full stop"},
    {0x3010, "[", "left lenticular bracket"},
    {0x3011, "]", "right lenticular bracket"},
    {0xFEFF, "", "byte order mark"},
    {0xFF03, "#", "full-width number sign"},
    {0xFF08, "(", "full-width left parenthesis"},
    {0xFF09, ")", "full-width right parenthesis"},
    {0xFF0A, "*", "full-width asterisk"},
    {0xFF0B, "+", "full-width plus sign"},
    {0xFF0C, ",", "full-width comma"},
    {0xFF0D, "-", "full-width hyphen"},
    {0xFF1A, ":", "full-width colon"},
    {0xFF1B, ";", "full-width semicolon"},
    {0xFF1C, "<", "full-width less-than sign"},
    {0xFF1D, "=", "full-width equals sign"},
    {0xFF1E, ">", "full-width greater-than sign"},
    {0xFF3B, "[", "full-width left square bracket"},
    {0xFF3D, "]", "full-width right square bracket"},
    {0xFF5B, "{", "full-width left brace"},
    {0xFF5D, "}", "full-width right brace"},
};

static const LookAlike *find_look_alike(uint32_t character) {
  for (size_t i = 0; i < COUNT_OF(LOOK_ALIKES); i++)
    if (LOOK_ALIKES[i].character == character)
      return &LOOK_ALIKES[i];
  return NULL;
}

const char *unicode_look_alike(uint32_t character) {
  const LookAlike *found = find_look_alike(character);
  return found ? found->ascii : NULL;
}

const char *unicode_explain_stray(Arena *arena, Str text) {
  size_t length = 0;
  uint32_t character = unicode_next(text, &length);
  const LookAlike *found = find_look_alike(character);
  if (found && !*found->ascii)
    return arena_printf(arena, "found an invisible %s (U+%04X); remove it", found->name, character);
  if (found && *found->ascii == ' ')
    return arena_printf(arena, "found a %s (U+%04X), which only looks like a plain space",
                        found->name, character);
  if (found)
    return arena_printf(arena, "found '%.*s' (U+%04X, %s), which only looks like '%s'", (int)length,
                        text.data, character, found->name, found->ascii);
  if (character == UNICODE_REPLACEMENT && length == 1)
    return arena_printf(arena, "found the byte 0x%02X, which is not UTF-8",
                        (unsigned char)text.data[0]);
  if (character < ' ' || (character >= 0x7F && character < 0xA0))
    return arena_printf(arena, "unexpected control character U+%04X", character);
  return arena_printf(arena, "unexpected character '%.*s' (U+%04X)", (int)length, text.data,
                      character);
}

bool unicode_looks_like_utf16(Str text) {
  if (str_starts_with(text, "\xFF\xFE") || str_starts_with(text, "\xFE\xFF"))
    return true;
  // Without a byte order mark, ASCII text has a NUL in every other byte.
  const char *c = text.data;
  return text.length >= 6 && !c[0] != !c[1] && !c[0] == !c[2] && !c[2] == !c[4] && !c[1] == !c[3] &&
         !c[3] == !c[5];
}

size_t unicode_bom_length(Str text) {
  return str_starts_with(text, UNICODE_BOM) ? strlen(UNICODE_BOM) : 0;
}

Str unicode_prefix(Str text, size_t most) {
  size_t end = MIN(text.length, most);
  while (end && end < text.length && (text.data[end] & 0xC0) == 0x80)
    end--;
  return str_slice(text, 0, end);
}
