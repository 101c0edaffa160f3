// One file as the editor features and `toyc` see it: its document, shapes and diagnostics.
#pragma once

#include "analysis/shapes.h"
#include "front/document.h"

// The instance that the user wants hints and hover to follow in a generic function.
typedef struct {
  char *function, *instance;
} InstanceChoice;

typedef struct {
  Document *document;
  Shapes shapes;
  Diagnostics diagnostics; // sorted, within the limit, echoes included
  Vec(InstanceChoice) choices;
} Unit;

// The registry is borrowed.
Unit *unit_new(Registry *registry, Language language, Str text);
void unit_delete(Unit *self);
// Cheap: the analysis waits for the next update. The range must lie within the text.
void unit_edit(Unit *self, Range range, Str replacement);
// Must follow unit_new and edits before anything but the source is looked at.
void unit_update(Unit *self);
// Adds the errors of that call. The arguments are borrowed, and the unit must not be edited again.
void unit_call_from_outside(Unit *self, const Op *function, Types arguments);

// Reads the text again, after which the old registry is needed no longer.
void unit_set_registry(Unit *self, Registry *registry);
// Adds those of which it has met something that has no record. Says whether any was new.
bool unit_add_wanted_dialects(const Unit *self, Arena *arena, Words *wanted);

static inline const Source *unit_source(const Unit *self) {
  return &self->document->source;
}

// By its extension; Toy unless that is `.mlir`.
Language language_of_path(Str path);
