// An op while it is being read.
#include "ir/mutation.h"
#include "ir/text/reader.h"

void draft_add_operand(Draft *self, Value *value, Range range) {
  arena_push(self->scratch, &self->operands, (Operand){.value = value, .range = range});
}

void draft_add_result(Draft *self, const Type *type) {
  arena_push(self->scratch, &self->results, type);
}

void draft_add_results(Draft *self, Types types) {
  VEC_EACH (type, &types)
    draft_add_result(self, *type);
}

Region *draft_add_region(Reader *reader, Draft *self) {
  Region *region = region_new(reader->builder.arena);
  arena_push(self->scratch, &self->regions, region);
  return region;
}

const Attr *draft_attr(const Draft *self, const char *name) {
  return named_attrs_find((NamedAttrs){self->attrs.items, self->attrs.count}, name);
}

void draft_set(Draft *self, const char *name, const Attr *value) {
  VEC_EACH (attr, &self->attrs) {
    if (strcmp(attr->name, name) == 0) {
      attr->value = value;
      return;
    }
  }
  arena_push(self->scratch, &self->attrs, (NamedAttr){name, value});
}

void draft_set_sizes(Reader *reader, Draft *self, const char *name, size_t count,
                     const size_t *sizes) {
  int64_t *values = ARENA_ARRAY(self->scratch, int64_t, count);
  for (size_t i = 0; i < count; i++)
    values[i] = (int64_t)sizes[i];
  draft_set(self, name, build_integers_attr(&reader->builder, 32, values, count));
}

void draft_set_segments(Reader *reader, Draft *self, size_t count, const size_t *sizes) {
  draft_set_sizes(reader, self, SEGMENT_SIZES, count, sizes);
}

void draft_drop_defaults(Draft *draft) {
  VEC_EACH (info, &draft->info->attrs) {
    for (size_t i = 0; info->default_text && i < draft->attrs.count; i++) {
      if (strcmp(draft->attrs.items[i].name, info->name) == 0 &&
          attr_is_spelled(draft->attrs.items[i].value, info->default_text))
        draft->attrs.items[i] = vec_pop(&draft->attrs);
    }
  }
}
