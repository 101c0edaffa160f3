// What mlir-tblgen asks of an op's format, beyond its grammar.
#include "ir/text/format.h"

typedef struct {
  size_t dictionaries;
  size_t *operands, *regions, *successors; // how often each field is shown
  bool has_parameters;
} Tally;

static void count_field(size_t *counts, size_t fields, size_t field) {
  for (size_t i = 0; i < fields; i++)
    counts[i] += field == ALL_FIELDS || field == i;
}

static void count_elements(Tally *self, const OpInfo *info, Elements elements) {
  VEC_EACH (element, &elements) {
    self->dictionaries += element->kind == ELEMENT_DICTIONARY;
    self->has_parameters |= element->kind == ELEMENT_PARAMETERS || element->kind == ELEMENT_STRUCT;
    if (element->kind == ELEMENT_OPERAND)
      count_field(self->operands, info->operands.count, element->field);
    else if (element->kind == ELEMENT_REGION)
      count_field(self->regions, info->regions.count, element->field);
    else if (element->kind == ELEMENT_SUCCESSOR)
      count_field(self->successors, info->successors.count, element->field);
    count_elements(self, info, element->parts);
    count_elements(self, info, element->otherwise);
  }
}

static const char *check_field(Arena *arena, const char *what, const char *name, size_t count) {
  return count == 1 ? NULL
                    : arena_printf(arena, "the %s '%s' %s", what, name,
                                   count ? "stands in it twice" : "is missing from it");
}

const char *format_check(Registry *registry, const OpInfo *info) {
  const Format *format = format_of(registry, info);
  if (format->error || format->unknown_directive)
    return format->error;
  Arena *arena = &registry->arena;
  Tally self = {.operands = ARENA_ARRAY(arena, size_t, info->operands.count),
                .regions = ARENA_ARRAY(arena, size_t, info->regions.count),
                .successors = ARENA_ARRAY(arena, size_t, info->successors.count)};
  count_elements(&self, info, format->elements);
  const char *error = self.has_parameters
                          ? "'params' and 'struct' are for types and attributes"
                          : check_field(arena, "directive", "attr-dict", self.dictionaries);
  for (size_t i = 0; !error && i < info->operands.count; i++)
    error = check_field(arena, "operand", info->operands.items[i].name, self.operands[i]);
  for (size_t i = 0; !error && i < info->regions.count; i++)
    error = check_field(arena, "region", info->regions.items[i], self.regions[i]);
  for (size_t i = 0; !error && i < info->successors.count; i++)
    error = check_field(arena, "successor", info->successors.items[i].name, self.successors[i]);
  return error;
}
