#include "ir/attr.h"

static const Attr *keep(Arena *arena, Attr attr) {
  return ARENA_COPY(arena, &attr, 1);
}

const Attr *attr_unit(void) {
  static const Attr UNIT = {.kind = ATTR_UNIT};
  return &UNIT;
}

const Attr *attr_number(Arena *arena, const Type *type, Number number) {
  AttrKind kind = type->kind == TYPE_FLOAT ? ATTR_FLOAT : ATTR_INTEGER;
  return keep(arena, (Attr){.kind = kind, .type = type, .number = number_fit(type, number)});
}

const Attr *attr_integer(Arena *arena, const Type *type, int64_t value) {
  return attr_number(arena, type, (Number){.integer = value});
}

const Attr *attr_text(Arena *arena, AttrKind kind, Str text) {
  return keep(arena, (Attr){.kind = kind, .string = arena_str(arena, text)});
}

const Attr *attr_string(Arena *arena, const char *text) {
  return attr_text(arena, ATTR_STRING, str_from(text));
}

const Attr *attr_of_dialect(Arena *arena, const AttrInfo *info, Str body) {
  return keep(arena, (Attr){.kind = ATTR_DIALECT, .info = info, .string = arena_str(arena, body)});
}

const Attr *attr_type(Arena *arena, const Type *type) {
  return keep(arena, (Attr){.kind = ATTR_TYPE, .type = type});
}

const Attr *attr_array(Arena *arena, const Attr *const *items, size_t count) {
  return keep(arena,
              (Attr){.kind = ATTR_ARRAY, .count = count, .items = ARENA_COPY(arena, items, count)});
}

const Attr *attr_dictionary(Arena *arena, NamedAttrs entries) {
  return keep(arena, (Attr){.kind = ATTR_DICTIONARY,
                            .count = entries.count,
                            .entries = ARENA_COPY(arena, entries.items, entries.count)});
}

const Attr *attr_dense(Arena *arena, const Type *type, const Number *elements, size_t count) {
  size_t same = 1;
  while (same < count && elements[same].integer == elements[0].integer)
    same++;
  count = same == count ? 1 : count;
  return keep(arena,
              (Attr){.kind = ATTR_DENSE, .type = type, .count = count, .elements = elements});
}

const Attr *attr_integers(Arena *arena, const Type *element, const int64_t *values, size_t count) {
  return keep(arena, (Attr){.kind = ATTR_INTEGERS,
                            .type = element,
                            .count = count,
                            .integers = ARENA_COPY(arena, values, count)});
}

const Attr *attr_map(Arena *arena, const AffineMap *map) {
  AttrKind kind = map->is_equality ? ATTR_AFFINE_SET : ATTR_AFFINE_MAP;
  return keep(arena, (Attr){.kind = kind, .map = map});
}

const Attr *named_attrs_find(NamedAttrs attrs, const char *name) {
  VEC_EACH (attr, &attrs)
    if (attr->name[0] == name[0] && strcmp(attr->name, name) == 0)
      return attr->value;
  return NULL;
}

NamedAttrs named_attrs_with(Arena *arena, NamedAttrs attrs, const char *name, const Attr *value) {
  NamedAttr *items = ARENA_ARRAY(arena, NamedAttr, attrs.count + 1);
  size_t count = 0;
  VEC_EACH (attr, &attrs)
    if (strcmp(attr->name, name) != 0)
      items[count++] = *attr;
  if (value)
    items[count++] = (NamedAttr){name, value};
  return (NamedAttrs){items, count};
}

// Numbers compare by their bits, so that -0.0 differs from 0.0 and a NaN equals itself.
static Str plain_bytes(const Attr *self) {
  switch (self->kind) {
  case ATTR_INTEGER:
  case ATTR_FLOAT:
    return (Str){(const char *)&self->number, sizeof self->number};
  case ATTR_STRING:
  case ATTR_SYMBOL:
  case ATTR_DIALECT:
  case ATTR_OPAQUE:
    return self->string;
  case ATTR_DENSE:
  case ATTR_INTEGERS:
    return (Str){(const char *)self->elements, self->count * sizeof(Number)};
  default:
    return (Str){0};
  }
}

bool attr_equal(const Attr *a, const Attr *b) {
  if (a == b || !a || !b)
    return a == b;
  if (a->kind != b->kind || a->type != b->type ||
      (a->kind == ATTR_DIALECT ? a->info != b->info : a->count != b->count))
    return false;
  if (a->kind == ATTR_AFFINE_MAP || a->kind == ATTR_AFFINE_SET)
    return affine_map_equal(a->map, b->map);
  for (size_t i = 0; a->kind == ATTR_ARRAY && i < a->count; i++)
    if (!attr_equal(a->items[i], b->items[i]))
      return false;
  for (size_t i = 0; a->kind == ATTR_DICTIONARY && i < a->count; i++)
    if (strcmp(a->entries[i].name, b->entries[i].name) != 0 ||
        !attr_equal(a->entries[i].value, b->entries[i].value))
      return false;
  Str left = plain_bytes(a), right = plain_bytes(b);
  return (left.data == right.data && left.length == right.length) || str_equal(left, right);
}

uint64_t attr_hash(const Attr *self) {
  // A large value is sampled: inlining can give it to thousands of ops.
  enum { SAMPLES = 32 };
  uint64_t hash = hash_combine(self->kind, (uintptr_t)self->type);
  if (self->kind == ATTR_DENSE) {
    for (size_t i = 0; i < self->count; i += i < SAMPLES ? 1 : self->count / SAMPLES)
      hash = hash_combine(hash, (uint64_t)self->elements[i].integer);
    return hash;
  }
  for (size_t i = 0; self->kind == ATTR_ARRAY && i < self->count; i++)
    hash = hash_combine(hash, attr_hash(self->items[i]));
  for (size_t i = 0; self->kind == ATTR_AFFINE_MAP && i < self->map->result_count; i++)
    hash = hash_combine(hash, (uint64_t)self->map->results[i]->value);
  return hash_combine(hash, str_hash(plain_bytes(self)));
}
