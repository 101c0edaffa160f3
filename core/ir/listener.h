// Whoever wants to hear of changes to the IR: a driver with its worklist, or an observer of a pass.
#pragma once

#include "ir/op.h"
#include "support/source.h"

typedef enum {
  EVENT_RULE,     // the changes that follow are this rule's, which is tried on the op
  EVENT_ADDED,    // the op has been made
  EVENT_CHANGING, // its record, operands, attributes, types, blocks or place are about to change
  EVENT_ERASING,  // it is about to go, with all inside it
  EVENT_REMARK,   // says what the rule at hand does, or has done
  EVENT_REFUSAL,  // says why the op is left as it is
} EventKind;

typedef struct {
  EventKind kind;
  Op *op;
  const char *text; // the rule's name, or what is said
} Event;

// Make it the first member of a struct that holds what `hear` needs.
typedef struct Listener {
  void (*hear)(struct Listener *self, Event event);
  struct Listener *next; // hears of everything too
  const Source *source;  // set by one that wants remarks, which name its lines
} Listener;

// A listener that gathers the ops that are made. Its owner frees the list.
typedef struct {
  Listener listener;
  OpList ops;
} Additions;

Additions additions_new(Listener *next);
