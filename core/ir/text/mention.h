// The source index: what each name and expression in the text stands for.
#pragma once

#include "ir/op.h"

typedef enum {
  // Local names. All mentions of one share its `definition`.
  MENTION_VARIABLE,
  MENTION_PARAMETER,
  MENTION_VALUE,
  MENTION_BLOCK,
  // Names that other items can see. They are told apart by their text.
  MENTION_FUNCTION, // in MLIR, any symbol
  MENTION_STRUCT,
  MENTION_FIELD,
  MENTION_ALIAS,
  // The rest has no definition in the text.
  MENTION_BUILTIN,
  MENTION_OPERATION,
  MENTION_EXPRESSION,
} MentionKind;

typedef struct Mention {
  MentionKind kind;
  bool defines, is_used;
  bool is_typed_by_use; // of a definition in MLIR, whose own op did not tell the type
  Range range;
  // Of a definition: all of its statement or item. Of a local name in MLIR: where it is visible.
  Range extent;
  struct Mention *definition; // of a local name; NULL when it has none
  Value *value;               // NULL when it has none
  const Op *op;               // what an operation's name, or a called name, became
  const char *struct_name;    // of a field's struct, or of the struct that a variable holds
} Mention;

// Lives in the arena of its item.
typedef Vec(Mention *) Mentions;

Mention *mentions_add(Mentions *self, Arena *arena, MentionKind kind, Range range);
// Orders by start, outer ones first.
void mentions_sort(Mentions *self);
// The index of the first that starts at or after an offset.
size_t mentions_from(const Mentions *self, size_t offset);
// The name that the offset touches, or else the innermost expression around it, or NULL.
const Mention *mentions_at(const Mentions *self, size_t offset);

// For a loop over more of them than the caches hold.
static inline void mentions_prefetch(Mention *const *next, Mention *const *end) {
  enum { AHEAD = 24 };
  if (end - next > AHEAD)
    __builtin_prefetch(next[AHEAD]);
}

static inline bool mention_is_local(const Mention *self) {
  return self->kind <= MENTION_BLOCK;
}

static inline bool mention_is_nameable(const Mention *self) {
  return self->kind <= MENTION_ALIAS;
}
