#include "ir/type.h"

#include "ir/type_spelling.h"

static size_t deepest(Types types, size_t depth) {
  VEC_EACH (type, &types)
    depth = MAX(depth, (*type)->depth);
  return depth;
}

static void remember(Context *context, Str key, const Type *type) {
  bool is_name = str_equal(key, (Str){type->name, type->name_length});
  map_put(&context->types,
          is_name ? (Str){type->name, key.length} : arena_str(&context->arena, key), type);
}

// A dialect's type is shown as it was first written, and a container as its members are.
static bool has_given_name(const Type *type) {
  return type->kind == TYPE_OPAQUE &&
         (type->name[0] == '!' || (type->members.count && !type_is_scalable_vector(type)));
}

const Type *type_get(Context *context, Type description) {
  text_truncate(&context->spelling, 0);
  description.kind = description.info ? TYPE_DIALECT : description.kind;
  type_spell(&context->spelling, &description);
  const Type *existing = map_get(&context->types, text_str(&context->spelling));
  if (existing)
    return existing;

  Arena *arena = &context->arena;
  Type *type = ARENA_COPY(arena, &description, 1);
  Str name = has_given_name(type) ? str_from(type->name) : text_str(&context->spelling);
  type->name = arena_string(arena, name);
  type->name_length = name.length;
  type->depth = deepest(type->members, deepest(type->results, 0)) + 1;
  if (type->element)
    type->depth = type->element->depth + 1;
  type->dims = ARENA_COPY(arena, type->dims, type->rank);
  type->strides = type->strides ? ARENA_COPY(arena, type->strides, type->rank) : NULL;
  type->layout_map = type->layout_map ? arena_string(arena, str_from(type->layout_map)) : NULL;
  type->extra = type->extra ? arena_string(arena, str_from(type->extra)) : NULL;
  type->members.items = ARENA_COPY(arena, type->members.items, type->members.count);
  type->results.items = ARENA_COPY(arena, type->results.items, type->results.count);
  remember(context, text_str(&context->spelling), type);
  return type;
}

#define REMEMBERED(field, ...) \
  (context->field ? context->field : (context->field = type_get(context, (Type){__VA_ARGS__})))

const Type *type_unknown(Context *context) {
  return REMEMBERED(unknown, .kind = TYPE_UNKNOWN, .name = "<unknown>");
}

const Type *type_opaque(Context *context, Str spelling) {
  Text name = {0};
  text_add_str(&name, spelling);
  const Type *type = type_get(context, (Type){.kind = TYPE_OPAQUE, .name = text_string(&name)});
  text_free(&name);
  return type;
}

const Type *type_integer(Context *context, unsigned width) {
  if (width == 64)
    return REMEMBERED(i64, .kind = TYPE_INTEGER, .width = width);
  return type_get(context, (Type){.kind = TYPE_INTEGER, .width = width});
}

const Type *type_index(Context *context) {
  return REMEMBERED(index, .kind = TYPE_INDEX, .width = 64, .name = "index");
}

const Type *type_float(Context *context, unsigned width) {
  if (width == 64)
    return REMEMBERED(f64, .kind = TYPE_FLOAT, .width = width);
  return type_get(context, (Type){.kind = TYPE_FLOAT, .width = width});
}

const Type *type_plain(Context *context, const TypeInfo *info) {
  const Type *type = map_get_pointer(&context->plain_types, info);
  if (!type) {
    type = type_get(context, (Type){.info = info, .width = info->width});
    map_put_pointer(&context->plain_types, info, type);
  }
  return type;
}

const Type *type_shaped(Context *context, TypeKind kind, Shape shape, const Type *element) {
  return type_get(context,
                  (Type){.kind = kind, .element = element, .rank = shape.rank, .dims = shape.dims});
}

const Type *type_unranked(Context *context, TypeKind kind, const Type *element) {
  if (kind == TYPE_TENSOR && element == context->f64)
    return REMEMBERED(any_f64_tensor, .kind = kind, .element = element, .is_unranked = true);
  return type_get(context, (Type){.kind = kind, .element = element, .is_unranked = true});
}

const Type *type_strided(Context *context, Shape shape, const Type *element, const Layout *layout) {
  return type_get(context, (Type){.kind = TYPE_MEMREF,
                                  .element = element,
                                  .rank = shape.rank,
                                  .dims = shape.dims,
                                  .strides = layout->strides,
                                  .offset = layout->offset});
}

const Type *type_function(Context *context, Types inputs, Types results) {
  return type_get(context, (Type){.kind = TYPE_FUNCTION, .members = inputs, .results = results});
}

const Type *type_struct(Context *context, const TypeInfo *info, Types members) {
  return type_get(context, (Type){.info = info, .members = members});
}

bool type_is_scalable_vector(const Type *self) {
  return self->kind == TYPE_OPAQUE && str_starts_with(str_from(self->name), "vector<");
}

static const Type *opaque_vector_of(Context *context, const Type *self, const Type *element) {
  size_t sizes_end = strlen("vector<") + strspn(self->name + strlen("vector<"), "0123456789[]x ");
  Text spelling = {0};
  text_printf(&spelling, "%.*s%s>", (int)sizes_end, self->name, element->name);
  const Type *type = type_opaque(context, text_str(&spelling));
  text_free(&spelling);
  return type;
}

const Type *type_with_element(Context *context, const Type *self, const Type *element) {
  if (type_is_scalable_vector(self))
    return opaque_vector_of(context, self, element);
  if (!type_is_shaped(self))
    return element;
  Type description = *self;
  description.element = element;
  return type_get(context, description);
}

Shape type_shape(const Type *self) {
  Shape shape = {.rank = self->rank};
  memory_copy(shape.dims, self->dims, self->rank * sizeof(int64_t));
  return shape;
}

Layout type_layout(const Type *self) {
  Layout layout = {.offset = self->offset};
  int64_t stride = 1;
  for (size_t i = self->rank; i-- > 0;) {
    layout.strides[i] = self->strides ? self->strides[i] : stride;
    stride = dynamic_multiply(stride, self->dims[i]);
  }
  return layout;
}

bool type_is_shaped(const Type *self) {
  return self->kind == TYPE_TENSOR || self->kind == TYPE_MEMREF || self->kind == TYPE_VECTOR;
}

bool type_is_static(const Type *self) {
  for (size_t i = 0; i < self->rank; i++)
    if (self->dims[i] == DYNAMIC)
      return false;
  return type_is_shaped(self) && !self->is_unranked;
}

bool type_is_number(const Type *self) {
  return self->kind == TYPE_INTEGER || self->kind == TYPE_INDEX || self->kind == TYPE_FLOAT;
}

const Type *type_scalar(const Type *self) {
  return type_is_shaped(self) ? self->element : self;
}

Str type_dialect(const Type *self) {
  return self->name[0] == '!' ? (Str){self->name + 1, strcspn(self->name + 1, ".<")} : (Str){"", 0};
}

// LLVM's layout: the lanes of a vector's last dimension are packed bit by bit, and each such row
// takes a power of two of bytes. So does a number, but past 16 bytes it takes a multiple of 16.
int64_t type_byte_size(const Type *self) {
  enum { LARGEST_ALIGNMENT = 16 };
  if (self->element && self->kind != TYPE_VECTOR)
    return dynamic_multiply(type_element_count(self), type_byte_size(self->element));
  int64_t lanes = self->rank ? self->dims[self->rank - 1] : 1;
  int64_t bits = dynamic_multiply(lanes, type_scalar(self)->width), row = 1;
  if (bits == DYNAMIC)
    return DYNAMIC;
  int64_t bytes = bits / 8 + (bits % 8 != 0);
  if (!self->element && bytes > LARGEST_ALIGNMENT)
    return (bytes + LARGEST_ALIGNMENT - 1) / LARGEST_ALIGNMENT * LARGEST_ALIGNMENT;
  while (row < bytes)
    row *= 2;
  return dynamic_multiply(type_element_count(self) / lanes, row);
}

int64_t type_element_count(const Type *self) {
  return shape_element_count(type_shape(self));
}

// A buffer of bytes may be a pool, which holds many others.
bool type_is_too_large(const Type *self) {
  if (!type_is_shaped(self) ||
      (self->kind == TYPE_MEMREF && self->rank == 1 && self->element->width == 8))
    return false;
  Shape shape = type_shape(self);
  for (size_t i = 0; i < shape.rank; i++)
    shape.dims[i] = MAX(shape.dims[i], 1);
  return shape_element_count(shape) > LIMIT_ELEMENTS;
}

bool type_is_compatible(const Type *a, const Type *b) {
  if (a == b || a->kind == TYPE_UNKNOWN || b->kind == TYPE_UNKNOWN)
    return true;
  if (a->kind != b->kind || a->info != b->info)
    return false;
  if (a->info && a->info->has_refinable_members) {
    bool compatible = a->members.count == b->members.count;
    for (size_t i = 0; compatible && i < a->members.count; i++)
      compatible = type_is_compatible(a->members.items[i], b->members.items[i]);
    return compatible;
  }
  if (!type_is_shaped(a) || a->element != b->element)
    return false;
  if (a->is_unranked || b->is_unranked)
    return true;
  bool compatible = a->rank == b->rank;
  for (size_t i = 0; compatible && i < a->rank; i++)
    compatible = may_equal(a->dims[i], b->dims[i]);
  return compatible;
}

bool shape_equal(Shape a, Shape b) {
  return a.rank == b.rank && memcmp(a.dims, b.dims, a.rank * sizeof(int64_t)) == 0;
}

int64_t shape_element_count(Shape self) {
  int64_t count = 1;
  for (size_t i = 0; i < self.rank; i++)
    if (__builtin_mul_overflow(count, self.dims[i], &count))
      count = INT64_MAX;
  return count;
}

void shape_print(Text *out, Shape self) {
  text_add_char(out, '<');
  for (size_t i = 0; i < self.rank; i++) {
    text_add_comma(out, i);
    type_spell_size(out, self.dims[i]);
  }
  text_add_char(out, '>');
}

int64_t dynamic_add(int64_t a, int64_t b) {
  int64_t sum;
  return a == DYNAMIC || b == DYNAMIC || __builtin_add_overflow(a, b, &sum) ? DYNAMIC : sum;
}

int64_t dynamic_multiply(int64_t a, int64_t b) {
  int64_t product;
  if (a == 0 || b == 0)
    return 0;
  return a == DYNAMIC || b == DYNAMIC || __builtin_mul_overflow(a, b, &product) ? DYNAMIC : product;
}

bool types_equal(Types a, Types b) {
  bool equal = a.count == b.count;
  for (size_t i = 0; equal && i < a.count; i++)
    equal = a.items[i] == b.items[i];
  return equal;
}
