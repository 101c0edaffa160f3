#include "ir/text/unknown_names.h"

#include "support/spelling.h"

static void refuse_bare_op(Reader *self, Range range, Str name) {
  NearName near = near_name_start(name);
  near.distance = MIN(near.distance, 2);
  VEC_EACH (dialect, &self->builder.context->registry->dialects)
    for (const OpInfo *const *info = (*dialect)->ops; *info; info++)
      near_name_consider(&near,
                         str_from((*info)->short_name ? (*info)->short_name : (*info)->name));
  Diagnostic *error = reader_fail(
      self, CODE_SYNTAX, range, "expected an operation such as 'arith.addf', found '%.*s'%s",
      STR_ARG(name),
      str_is_one_of(name, "def struct") ? "; this looks like Toy, but is read as MLIR" : "");
  diagnostics_suggest(self->diagnostics, error, range, near.best);
}

// The dialect's name would make every candidate look near.
static NearName start_within_dialect(Str name) {
  NearName near = near_name_start(name);
  near.distance =
      MIN(near_name_start(str_after(name, MIN(str_find(name, ".") + 1, name.length))).distance, 2);
  return near;
}

// Past the limit, a search through hundreds of names would be for nothing.
static bool has_room(const Reader *self) {
  return self->diagnostics->list.count < LIMIT_DIAGNOSTICS;
}

void reader_meet_unknown_op(Reader *self, Range range, Str name, bool may_be_bare) {
  Str prefix = str_slice(name, 0, str_find(name, "."));
  if (prefix.length == name.length) {
    if (!may_be_bare)
      refuse_bare_op(self, range, name);
    return;
  }
  context_want_dialect(self->builder.context, prefix);
  const Registry *registry = self->builder.context->registry;
  const Dialect *last = map_get(&registry->dialects_by_name, prefix);
  if (!last || !last->is_complete)
    return;
  NearName near = start_within_dialect(name);
  bool is_standard = false;
  VEC_EACH (dialect, &registry->dialects) {
    if (!str_is(prefix, (*dialect)->name))
      continue;
    is_standard |= (*dialect)->origin == DIALECT_BUILT_IN && last->origin != DIALECT_OF_PROJECT;
    for (const OpInfo *const *info = (*dialect)->ops; *info && has_room(self); info++)
      near_name_consider(&near, str_from((*info)->name));
  }
  // Such a dialect can have ops that only C++ defines.
  if (is_standard && !near.best.length)
    return;
  DiagnosticCode code = last->origin == DIALECT_OF_PROJECT ? CODE_UNKNOWN_NAME : CODE_UNKNOWN_OP;
  diagnostics_suggest(self->diagnostics,
                      reader_report(self, code, range, "unknown operation '%.*s'", STR_ARG(name)),
                      range, near.best);
}

bool reader_meet_unknown_value(Reader *self, Range range, Str name) {
  bool is_type = name.data[0] == '!';
  Str prefix = str_slice(name, 1, str_find(name, "."));
  const Dialect *dialect = map_get(&self->builder.context->registry->dialects_by_name, prefix);
  if (!dialect || dialect->origin != DIALECT_BUILT_IN)
    context_want_dialect(self->builder.context, prefix);
  if (!dialect || prefix.length + 1 == name.length ||
      !(is_type ? dialect->has_all_types : dialect->has_all_attrs))
    return false;
  NearName near = start_within_dialect(name);
  for (const TypeInfo *const *type = dialect->types; is_type && *type; type++)
    near_name_consider(&near, str_from((*type)->name));
  for (const AttrInfo *const *attr = dialect->attrs; !is_type && *attr; attr++)
    near_name_consider(&near, str_from((*attr)->name));
  DiagnosticCode code =
      dialect->origin == DIALECT_OF_PROJECT ? CODE_UNKNOWN_NAME : CODE_UNKNOWN_TYPE;
  diagnostics_suggest(self->diagnostics,
                      reader_report(self, code, range, "unknown %s '%.*s'",
                                    is_type ? "type" : "attribute", STR_ARG(name)),
                      range, near.best);
  return code == CODE_UNKNOWN_NAME;
}
