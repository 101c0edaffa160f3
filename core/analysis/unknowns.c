#include "analysis/unknowns.h"

#include "dialects/toy.h"

#define FIRST_UNKNOWN INT64_C(1000000000000)

int64_t unknowns_add(Unknowns *self, Unknown unknown) {
  unknown.equal_to = self->all.count;
  vec_push(&self->all, unknown);
  return FIRST_UNKNOWN + (int64_t)unknown.equal_to;
}

Unknown *unknowns_find(Unknowns *self, int64_t dimension) {
  if (dimension < FIRST_UNKNOWN || dimension - FIRST_UNKNOWN >= (int64_t)self->all.count)
    return NULL;
  Unknown *all = self->all.items, *found = &all[dimension - FIRST_UNKNOWN];
  while (&all[found->equal_to] != found) {
    found->equal_to = all[found->equal_to].equal_to;
    found = &all[found->equal_to];
  }
  return found;
}

int64_t unknowns_size(Unknowns *self, int64_t dimension) {
  const Unknown *unknown = unknowns_find(self, dimension);
  return unknown ? unknown->size : dimension;
}

bool unknowns_equate(Unknowns *self, int64_t a, int64_t b) {
  Unknown *first = unknowns_find(self, a), *second = unknowns_find(self, b);
  int64_t sizes[] = {unknowns_size(self, a), unknowns_size(self, b)};
  if ((first && first == second) || (sizes[0] >= 0 && sizes[0] == sizes[1]))
    return true;
  if (sizes[0] != SIZE_FREE && sizes[1] != SIZE_FREE) {
    self->conflict[0] = a;
    self->conflict[1] = b;
    return false;
  }
  bool frees_second = sizes[1] == SIZE_FREE;
  Unknown *free_one = frees_second ? second : first, *other = frees_second ? first : second;
  if (free_one && other)
    free_one->equal_to = other->equal_to;
  else if (free_one)
    free_one->size = sizes[!frees_second];
  return true;
}

static const char *next_name(Unknowns *self, Arena *arena) {
  static const char LETTERS[] = "nkmpqrst";
  for (;;) {
    size_t round = self->letters / strlen(LETTERS);
    char letter = LETTERS[self->letters++ % strlen(LETTERS)];
    const char *name = arena_printf(arena, round ? "%c%zu" : "%c", letter, round + 1);
    bool is_taken = false;
    VEC_EACH (each, &self->all)
      is_taken |= each->size == SIZE_NAMED && strcmp(each->name, name) == 0;
    if (!is_taken)
      return name;
  }
}

void unknowns_spell(Unknowns *self, Arena *arena, Text *out, int64_t dimension) {
  Unknown *unknown = unknowns_find(self, dimension);
  if (!unknown || unknown->size >= 0) {
    text_printf(out, "%lld", (long long)unknowns_size(self, dimension));
    return;
  }
  unknown->name = unknown->name ? unknown->name : next_name(self, arena);
  text_add(out, unknown->name);
}

void unknowns_spell_type(Unknowns *self, Arena *arena, Text *out, const Type *type) {
  bool is_struct = type_is_toy_struct(type);
  if (!is_struct && (type->kind != TYPE_TENSOR || type->is_unranked)) {
    text_add(out, "<*>");
    return;
  }
  text_add_char(out, is_struct ? '{' : '<');
  for (size_t i = 0; i < (is_struct ? type->members.count : type->rank); i++) {
    text_add_comma(out, i);
    if (is_struct)
      unknowns_spell_type(self, arena, out, type->members.items[i]);
    else
      unknowns_spell(self, arena, out, type->dims[i]);
  }
  text_add_char(out, is_struct ? '}' : '>');
}

const char *unknowns_respell(Unknowns *self, Arena *arena, Str message) {
  Text out = {0};
  bool is_in_type = false;
  for (size_t at = 0; at < message.length;) {
    Str rest = str_after(message, at);
    size_t length = 1;
    if (str_starts_with(rest, "tensor<")) {
      is_in_type = true;
      text_add_char(&out, '<');
      length = strlen("tensor<");
    } else if (is_in_type && (str_starts_with(rest, "xf64>") || str_starts_with(rest, "f64>"))) {
      is_in_type = false;
      text_add_char(&out, '>');
      length = str_find(rest, ">") + 1;
    } else if (is_in_type && rest.data[0] == 'x') {
      text_add(&out, ", ");
    } else if (char_is_digit(rest.data[0])) {
      length = strspn(rest.data, "0123456789");
      int64_t dimension = strtoll(rest.data, NULL, 10);
      if (unknowns_find(self, dimension))
        unknowns_spell(self, arena, &out, dimension);
      else
        text_add_str(&out, str_slice(rest, 0, length));
    } else {
      text_add_char(&out, rest.data[0]);
    }
    at += length;
  }
  return text_finish(&out, arena);
}
