#include "driver/unit.h"

#include <strings.h>

Unit *unit_new(Registry *registry, Language language, Str text) {
  Unit *self = NEW(Unit);
  self->document = document_new(registry, language, text);
  return self;
}

void unit_delete(Unit *self) {
  if (!self)
    return;
  VEC_EACH (choice, &self->choices) {
    free(choice->function);
    free(choice->instance);
  }
  vec_free(&self->choices);
  diagnostics_free(&self->diagnostics);
  shapes_free(&self->shapes);
  document_delete(self->document);
  free(self);
}

void unit_edit(Unit *self, Range range, Str replacement) {
  document_edit(self->document, range, replacement);
}

typedef Vec(FunctionSource) FunctionSources;

// Toy's IR is well-formed whatever the text is. MLIR's is only once it has been verified.
static void add_functions(FunctionSources *sources, const Item *item, Op *op, unsigned traits,
                          uintptr_t scope, bool is_valid) {
  if (traits & OP_FUNCTION)
    vec_push(sources, (FunctionSource){op, item->range.start, item->serial, scope, is_valid, NULL});
  else if ((traits & OP_MODULE) && is_valid)
    EACH_OP (inner, op_body(op))
      add_functions(sources, item, inner, inner->info->traits, (uintptr_t)op, true);
}

static void analyse(Unit *self) {
  Document *document = self->document;
  diagnostics_free(&self->diagnostics);
  diagnostics_append(&self->diagnostics, &document->diagnostics, 0);
  FunctionSources sources = {0};
  VEC_EACH (item, &document->items) {
    size_t first = sources.count;
    VEC_EACH (top, item_top_ops(*item))
      add_functions(&sources, *item, top->op, top->traits, (*item)->scope,
                    document->language == LANGUAGE_TOY ||
                        !diagnostics_error_count(&(*item)->diagnostics));
    if (document->language == LANGUAGE_TOY && first < sources.count)
      sources.items[first].mentions = &(*item)->mentions;
  }
  shapes_update(&self->shapes, document->context, sources.items, sources.count, &self->diagnostics);
  vec_free(&sources);
  diagnostics_finish(&self->diagnostics);
}

void unit_update(Unit *self) {
  if (document_update(self->document))
    analyse(self);
}

void unit_call_from_outside(Unit *self, const Op *function, Types arguments) {
  self->shapes.entry_function = function;
  self->shapes.entry_arguments = arguments;
  analyse(self);
}

void unit_set_registry(Unit *self, Registry *registry) {
  shapes_free(&self->shapes);
  self->shapes = (Shapes){0};
  document_set_registry(self->document, registry);
  unit_update(self);
}

bool unit_add_wanted_dialects(const Unit *self, Arena *arena, Words *wanted) {
  enum { MOST_WANTED = 256 };
  size_t before = wanted->count;
  VEC_EACH (name, &self->document->context->wanted_dialects)
    if (wanted->count < MOST_WANTED && !words_have(*wanted, str_from(*name)))
      arena_push(arena, wanted, arena_string(arena, str_from(*name)));
  return wanted->count > before;
}

Language language_of_path(Str path) {
  size_t length = strlen(".mlir");
  bool is_mlir =
      path.length >= length && strncasecmp(path.data + path.length - length, ".mlir", length) == 0;
  return is_mlir ? LANGUAGE_MLIR : LANGUAGE_TOY;
}
