// The dialects that are known, and their records by name. Any number of documents may share one
// registry, on one thread.
#pragma once

#include "support/map.h"
#include "support/text.h"

typedef struct OpInfo OpInfo;
typedef struct TypeInfo TypeInfo;
typedef struct AttrInfo AttrInfo;
typedef struct Directive Directive;
typedef struct Rule Rule;

// Where TableGen defines something. The path is NULL for what is built in.
typedef struct {
  const char *path;
  size_t line; // from 0
} Home;

typedef enum { DIALECT_BUILT_IN, DIALECT_OF_PROJECT, DIALECT_OF_UPSTREAM } DialectOrigin;

// Each list ends with NULL, and all but `ops` may be NULL themselves.
typedef struct {
  const char *name, *summary;
  const OpInfo *const *ops;
  const TypeInfo *const *types;
  const AttrInfo *const *attrs;
  const Directive *const *directives; // for `custom<...>` in formats
  const Rule *const *rules;           // for `canonicalize`, on the ops of any dialect
  DialectOrigin origin;
  bool is_complete;                  // an unknown op of this dialect is probably a typo
  bool has_all_types, has_all_attrs; // likewise
  // Ops with no record that may be written with no dialect. Separated by spaces.
  const char *bare_ops;
  const char *old_name; // could once stand before any op that was written with no dialect
} Dialect;

typedef Vec(const Rule *) RuleList;

typedef struct {
  Arena arena;
  Vec(const Dialect *) dialects;
  Map dialects_by_name;                                      // the last of each
  Map ops, types, attrs, directives, bare_ops, old_dialects; // by every spelling that is read
  Map rules;                                                 // from an op's record to a RuleList
  Map formats;                                               // likewise, once they are compiled
  RuleList patterns;  // the user's rules, the most beneficial first
  Map patterns_by_op; // from an op's name to a RuleList
  bool has_namesakes; // see OpInfo
  uint64_t revision;  // documents read their text again when this has changed
} Registry;

Registry *registry_new(void);
void registry_delete(Registry *self);
// The dialect is borrowed for the life of the registry. Its names replace those that are taken.
void registry_add(Registry *self, const Dialect *dialect);

// Forgets the ops of the dialects of this name. Their types and attributes stay.
void registry_remove_ops(Registry *self, const char *dialect);
// For `apply-rules`. It is borrowed too.
void registry_add_pattern(Registry *self, const Rule *rule);

// Takes today's name, a short name or an old one. NULL for an unknown op.
const OpInfo *registry_find_op(const Registry *self, Str name);
// The full name of an op that has no record, for the name that it may go by; empty if there is
// none.
Str registry_find_bare_op(const Registry *self, Str name);
