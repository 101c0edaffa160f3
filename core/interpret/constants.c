#include "interpret/constants.h"

static bool has_elements(const Type *type) {
  return type->info == &LLVM_ARRAY_TYPE || type->kind == TYPE_VECTOR;
}

Elements elements_of(Machine *machine, const Attr *attr, const Type *type) {
  Elements self = {attr, type, 1};
  self.type = llvm_innermost(type, &self.count);
  bool is_float = self.type->kind == TYPE_FLOAT;
  bool fits = attr->kind == ATTR_DENSE ? self.count == type_element_count(attr->type) &&
                                             is_float == (attr->type->element->kind == TYPE_FLOAT)
              : attr->kind == ATTR_STRING
                  ? self.count == (int64_t)attr->string.length && !is_float
                  : self.type == type && attr->kind == (is_float ? ATTR_FLOAT : ATTR_INTEGER);
  if (fits && type_is_number(self.type))
    return self;
  machine_fail(machine, "its value does not fit %s", type->name);
  return (Elements){0};
}

Number elements_at(Elements self, size_t index) {
  const Attr *attr = self.attr;
  return value_fit(self.type, attr->kind == ATTR_DENSE ? attr_element(attr, index)
                              : attr->kind == ATTR_STRING
                                  ? (Number){.integer = (uint8_t)attr->string.data[index]}
                                  : attr->number);
}

static void write_elements(Machine *machine, Elements elements, const Type *type, uint8_t *bytes,
                           size_t *next) {
  if (!has_elements(type)) {
    Number number = elements_at(elements, (*next)++);
    value_encode(type, &number, bytes);
    return;
  }
  uint64_t size = footprint_of(machine, type->element).size;
  for (int64_t i = 0; i < type->dims[0]; i++)
    write_elements(machine, elements, type->element, bytes + (uint64_t)i * size, next);
}

void global_place(Machine *machine, const Op *global) {
  const Type *type = op_attr(global, "global_type")->type;
  const Attr *value = op_attr(global, "value");
  if (!llvm_global_is_defined(global))
    return;
  machine->at = global;
  uint64_t size = footprint_of(machine, type).size;
  uint64_t address = memory_make(machine, MEMORY_GLOBAL, size);
  if (!address)
    machine_fail(machine, "there is no room for this global");
  Elements elements = value ? elements_of(machine, value, type) : (Elements){0};
  if (machine->has_stopped)
    return;
  Reach reach = memory_reach(machine, address, size, true);
  memset(reach.written, true, (size_t)size);
  if (value)
    write_elements(machine, elements, type, reach.bytes, &(size_t){0});
  map_put_pointer(&machine->addresses, global, ARENA_COPY(&machine->arena, &address, 1));
}
