#include "cli/arrays.h"
#include "cli/output.h"

#include "dialects/toy.h"
#include "driver/npy.h"
#include "ir/inference.h"
#include "platform/file.h"
#include "platform/folder.h"

#include <errno.h>

static bool read_input(Exchange *exchange, const char *path) {
  FileFacts facts = {0};
  Text bytes = {0};
  Arena arena = {0};
  NpyFile file = {.error = "it is past the limit of 1 GiB"};
  enum { LARGEST_FILE = LIMIT_NPY_BYTES + (1 << 16) };
  bool is_too_large = folder_examine_file(path, &facts) && facts.size > LARGEST_FILE;
  if (!is_too_large && !file_read(path, LARGEST_FILE, &bytes))
    file.error = strerror(errno);
  else if (!is_too_large && bytes.count <= LARGEST_FILE)
    file = npy_read(&arena, text_str(&bytes));
  bool succeeded = !file.error || complain("cannot read '%s': %s", path, file.error);
  if (file.has_rounded)
    warn("'%s' has integers past 2^53, which are rounded to f64", path);
  if (!file.array.block) {
    file.array.block = bytes.items;
    bytes = (Text){0};
  }
  vec_push(&exchange->inputs, file.array);
  text_free(&bytes);
  arena_free(&arena);
  return succeeded;
}

// Adds the tensors in a type, which may be a struct.
static void add_leaves(TypeList *leaves, const Type *type) {
  if (!type_is_toy_struct(type))
    vec_push(leaves, type);
  for (size_t i = 0; type_is_toy_struct(type) && i < type->members.count; i++)
    add_leaves(leaves, type->members.items[i]);
}

static bool check_files(const char *entry, Types types, const char *verb, const char *flag,
                        size_t files) {
  TypeList leaves = {0};
  VEC_EACH (type, &types)
    add_leaves(&leaves, *type);
  bool fits = leaves.count == files ||
              complain("'%s' %s %zu tensor%s, so it needs as many %s files, not %zu", entry, verb,
                       leaves.count, plural(leaves.count), flag, files);
  VEC_EACH (leaf, &leaves)
    fits = fits &&
           ((constraint_holds(&T_F64_TENSOR, *leaf) && !(*leaf)->extra) ||
            complain("'%s' %s %s, and %s is for tensors of f64", entry, verb, (*leaf)->name, flag));
  vec_free(&leaves);
  return fits;
}

// The declared type, with the shapes of the next arrays.
static const Type *type_from(Context *context, const Type *declared, const Array **next) {
  if (!type_is_toy_struct(declared))
    return type_shaped(context, TYPE_TENSOR, (*next)++->shape, declared->element);
  const Type **members = ARENA_ARRAY(&context->arena, const Type *, declared->members.count);
  for (size_t i = 0; i < declared->members.count; i++)
    members[i] = type_from(context, declared->members.items[i], next);
  return type_struct(context, &TOY_STRUCT_TYPE, (Types){members, declared->members.count});
}

static bool check_call(const Exchange *exchange, const Options *options, Unit *unit,
                       const Function *entry) {
  Context *context = unit->document->context;
  Types declared = entry->type->members;
  const Type **given = ARENA_ARRAY(&context->arena, const Type *, declared.count);
  const Array *next = exchange->inputs.items;
  for (size_t i = 0; i < declared.count; i++) {
    const char *path = options->inputs.items[next - exchange->inputs.items];
    given[i] = type_from(context, declared.items[i], &next);
    if (!type_is_compatible(given[i], declared.items[i]))
      return complain("argument %zu of '%s' must be %s, but '%s' is %s", i + 1, entry->name.data,
                      declared.items[i]->name, path, given[i]->name);
  }
  Text error = {0};
  Types arguments = {given, declared.count};
  bool fits =
      toy_match_named_shapes(&(Inference){context, entry->source.op, arguments, &error, NULL}) ||
      complain("%s", text_string(&error));
  text_free(&error);
  if (fits)
    unit_call_from_outside(unit, entry->source.op, arguments);
  return fits;
}

static bool can_save(const Options *options) {
  VEC_EACH (path, &options->saves) {
    if (!file_can_replace(*path))
      return complain("cannot write '%s': %s", *path, strerror(errno));
    if (file_is_same(*path, options->files.items[0]))
      return complain("'%s' is the program, and would be overwritten", *path);
    for (const char **other = options->saves.items; other < path; other++)
      if (file_is_same_place(*path, *other))
        return complain("two results would both be saved as '%s'", *path);
  }
  return true;
}

// A missing or broken entry is left for the compilation to report.
bool arrays_open(Exchange *exchange, const Options *options, Input *input) {
  const char *name = options->pass_settings.entry;
  const Function *entry = NULL;
  VEC_EACH (function, &input->unit->shapes.functions)
    entry = !entry && str_is((*function)->name, name) ? *function : entry;
  if (!entry || diagnostics_error_count(&input->unit->diagnostics))
    return true;
  if (document_section_count(input->unit->document) > 1)
    return complain("--input and --save are for one program, and '%s' is split into several",
                    input->name);
  bool succeeded =
      check_files(name, entry->type->members, "takes", "--input", options->inputs.count) &&
      (!options->saves.count ||
       check_files(name, entry->type->results, "gives", "--save", options->saves.count)) &&
      can_save(options);
  VEC_EACH (path, &options->inputs)
    succeeded = succeeded && read_input(exchange, *path);
  for (size_t i = 0; i < options->saves.count; i++)
    vec_push(&exchange->results, (Array){0});
  return succeeded && check_call(exchange, options, input->unit, entry);
}

bool arrays_save(const Exchange *exchange, const Options *options) {
  bool succeeded = true;
  for (size_t i = 0; succeeded && i < exchange->results.count; i++)
    succeeded =
        output_write(options->saves.items[i], npy_write(&exchange->results.items[i]), false);
  return succeeded;
}

void arrays_free(Exchange *exchange) {
  VEC_EACH (array, &exchange->inputs)
    free(array->block);
  VEC_EACH (array, &exchange->results)
    free(array->block);
  vec_free(&exchange->inputs);
  vec_free(&exchange->results);
}

void arrays_exchange(Exchange *exchange, int64_t slot, void *address) {
  const Array *array = exchange_array(exchange, slot);
  if (slot < 0)
    memory_copy(array->numbers, address, array_byte_size(array));
  else
    memory_copy(address, array->numbers, array_byte_size(array));
}
