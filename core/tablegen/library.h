// A registry with the built-in dialects and those of a bundle, and the records that it borrows.
#pragma once

#include "ir/registry.h"
#include "tablegen/bundle.h"

// How much of a dialect is checked.
typedef struct {
  size_t ops, declarative;      // whose custom form is read, or that have none
  size_t conditions, evaluated; // of constraints and traits
  size_t verifiers;             // in C++
  size_t rules, skipped_rules;
} Coverage;

typedef struct {
  const char *name;
  DialectOrigin origin;
  Words files;
  Coverage coverage;
} LoadedDialect;

typedef struct {
  Registry *registry;
  Vec(LoadedDialect) dialects;
  Problems problems; // that only show when definitions are read
  Arena arena;
} Library;

Library *library_new(const Bundle *bundle);
void library_delete(Library *self);
// For the `data` of a loaded type or attribute that has a format: a record whose attributes are its
// parameters.
const OpInfo *definition_syntax(const void *data);
// One sentence.
const char *coverage_describe(Arena *arena, Coverage coverage);
