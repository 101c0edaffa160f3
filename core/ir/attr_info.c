#include "ir/attr_info.h"

const AttrInfo A_ANY = {.kind = ATTR_ANY};
const AttrInfo A_UNIT = {.kind = ATTR_UNIT};
const AttrInfo A_INTEGER = {.kind = ATTR_INTEGER};
const AttrInfo A_I32 = {ATTR_INTEGER, .width = 32};
const AttrInfo A_I64 = {ATTR_INTEGER, .width = 64};
const AttrInfo A_STRING = {.kind = ATTR_STRING};
const AttrInfo A_SYMBOL = {.kind = ATTR_SYMBOL};
const AttrInfo A_SYMBOL_NAME = {ATTR_STRING, .is_symbol_name = true};
const AttrInfo A_TYPE = {.kind = ATTR_TYPE};
const AttrInfo A_ARRAY = {.kind = ATTR_ARRAY};
const AttrInfo A_DENSE = {.kind = ATTR_DENSE};
const AttrInfo A_I32_ARRAY = {ATTR_INTEGERS, .width = 32};
const AttrInfo A_I64_ARRAY = {ATTR_INTEGERS, .width = 64};
const AttrInfo A_AFFINE_MAP = {.kind = ATTR_AFFINE_MAP};
const AttrInfo A_AFFINE_SET = {.kind = ATTR_AFFINE_SET};

bool attr_info_accepts(const AttrInfo *self, const Attr *attr) {
  return self->kind == ATTR_ANY ||
         (attr->kind == self->kind && (attr->kind != ATTR_DIALECT || attr->info == self));
}

Str attr_info_case(const AttrInfo *self, const Attr *attr) {
  if (!attr || !attr_info_accepts(self, attr))
    return (Str){"", 0};
  const char *cases = self->cases;
  Str word = str_next_word(&cases);
  for (int64_t position = 0; word.length; word = str_next_word(&cases), position++)
    if (attr->kind == ATTR_UNIT || (attr->kind == ATTR_DIALECT && str_equal(word, attr->string)) ||
        (attr->kind == ATTR_INTEGER &&
         number_fit(attr->type, (Number){position}).integer == attr->number.integer))
      break;
  return word;
}

const Attr *attr_from_case(Context *context, Arena *arena, const AttrInfo *info, Str text) {
  if (info->kind == ATTR_DIALECT)
    return attr_of_dialect(arena, info, text);
  const char *cases = info->cases;
  Str word = str_next_word(&cases);
  for (int64_t position = 0; word.length; word = str_next_word(&cases), position++)
    if (str_equal(word, text))
      return info->kind == ATTR_UNIT
                 ? attr_unit()
                 : attr_integer(arena, type_integer(context, info->width), position);
  return NULL;
}
