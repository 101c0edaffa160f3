#include "toy.h"

#include "dialects/dialect.h"
#include "driver/stages.h"
#include "ide/instances.h"

#include <locale.h>

struct ToyDocument {
  Registry *registry; // its own, since documents may be on different threads
  Unit *unit;
  Vec(ToyDiagnostic) diagnostics;
  bool is_current;
};

typedef struct {
  const char *name, *text;
} StageText;

struct ToyStages {
  Arena arena;
  Vec(StageText) list;
  const char *error;
};

const char *toy_version(void) {
  return TOY_VERSION;
}

// A text that is too long to check is still kept, so that edits can bring it back under the limit.
// One too long even for that is cut, and takes no edits.
enum { MOST_BYTES_KEPT = LIMIT_MESSAGE_BYTES };

static Str bounded(const char *text, size_t length) {
  return (Str){length ? text : "", MIN(length, (size_t)MOST_BYTES_KEPT + 1)};
}

// Numbers are read and printed with a point, whatever locale the calling program has chosen.
static locale_t enter_c_locale(void) {
  return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_c_locale(locale_t previous) {
  locale_t own = uselocale(previous);
  if (own != previous)
    freelocale(own);
}

ToyDocument *toy_document_new(ToyLanguage language, const char *text, size_t length) {
  ToyDocument *self = NEW(ToyDocument);
  self->registry = dialects_new_registry();
  self->unit =
      unit_new(self->registry, language == TOY_LANGUAGE_MLIR ? LANGUAGE_MLIR : LANGUAGE_TOY,
               bounded(text, length));
  return self;
}

void toy_document_delete(ToyDocument *document) {
  if (!document)
    return;
  unit_delete(document->unit);
  registry_delete(document->registry);
  vec_free(&document->diagnostics);
  free(document);
}

int toy_document_edit(ToyDocument *document, size_t start, size_t end, const char *text,
                      size_t length) {
  size_t size = unit_source(document->unit)->text.count;
  if (start > end || end > size || size > MOST_BYTES_KEPT ||
      length > MOST_BYTES_KEPT - (size - (end - start)))
    return -1;
  unit_edit(document->unit, range_new(start, end), bounded(text, length));
  document->is_current = false;
  return 0;
}

static const Unit *current_unit(ToyDocument *self) {
  if (self->is_current)
    return self->unit;
  locale_t locale = enter_c_locale();
  unit_update(self->unit);
  leave_c_locale(locale);
  self->is_current = true;
  self->diagnostics.count = 0;
  VEC_EACH (each, &self->unit->diagnostics.list) {
    const Diagnostic *found = *each;
    Position position = source_position(unit_source(self->unit), found->range.start);
    if (!found->is_echo)
      vec_push(&self->diagnostics,
               (ToyDiagnostic){diagnostic_severity(found) == SEVERITY_ERROR,
                               diagnostic_code_name(found->code), found->message,
                               found->range.start, found->range.end, position.line + 1,
                               position.column + 1});
  }
  return self->unit;
}

const ToyDiagnostic *toy_document_diagnostic(ToyDocument *document, size_t index) {
  current_unit(document);
  return index < document->diagnostics.count ? &document->diagnostics.items[index] : NULL;
}

const char *toy_document_type_at(ToyDocument *document, size_t offset) {
  const Unit *unit = current_unit(document);
  const Mention *mention =
      offset <= unit_source(unit)->text.count ? place_at(unit, offset).mention : NULL;
  const Type *type = mention && mention->value ? followed_type(unit, mention->value) : NULL;
  return type && type->kind != TYPE_UNKNOWN ? type->name : NULL;
}

static void record_all(ToyStages *self, Stages *stages) {
  do {
    Text text = {0};
    if (stages->error)
      self->error = arena_string(&self->arena, str_from(stages->error->message));
    else
      stages_print(stages, &text, (PrintOptions){0});
    arena_push(&self->arena, &self->list,
               (StageText){stages->name, stages->error ? NULL : text_finish(&text, &self->arena)});
  } while (stages_advance(stages));
}

ToyStages *toy_stages_new(ToyDocument *document, const char *pipeline, int optimize) {
  PassSettings options = {.optimize = optimize, .target = BASELINE_TARGET, .entry = "main"};
  Pipeline plan = {&options, .goal = pipeline ? GOAL_NONE : GOAL_LLVM};
  ToyStages *self = NULL;
  if (!pipeline || pipeline_parse(str_from(pipeline), &plan.chosen, &(Str){0})) {
    locale_t locale = enter_c_locale();
    Stages stages = stages_start(current_unit(document), ALL_SECTIONS, plan);
    record_all(self = NEW(ToyStages), &stages);
    stages_free(&stages);
    leave_c_locale(locale);
  }
  vec_free(&plan.chosen);
  return self;
}

void toy_stages_delete(ToyStages *stages) {
  if (!stages)
    return;
  arena_free(&stages->arena);
  free(stages);
}

const char *toy_stages_name(const ToyStages *stages, size_t index) {
  return index < stages->list.count ? stages->list.items[index].name : NULL;
}

const char *toy_stages_text(const ToyStages *stages, size_t index) {
  return index < stages->list.count ? stages->list.items[index].text : NULL;
}

const char *toy_stages_error(const ToyStages *stages) {
  return stages->error;
}
