// What we need of the output of `llvm-tblgen --dump-json`, in a form that is quick to read.
//
// A digest has a line of JSON for each record, and only the fields that are used. A record is
// referred to by the number of its line, and so integers are strings. A predicate is the C++ that
// it stands for. The first line lists the records of each class in DIGEST_ROOTS.
#pragma once

#include "ir/registry.h"

#include <cJSON.h>

#define DIGEST_ROOTS "Dialect Op AttrOrTypeDef DialectType DialectAttr EnumInfo Pattern"

// `files` are all that were read. False if the text is not what llvm-tblgen writes.
bool digest_write(Text *out, Str json, Words files);

typedef cJSON Record;

// Reads each line when it is first asked for.
typedef struct {
  Vec(Str) lines; // borrowed
  Record **records;
} Digest;

Digest digest_open(Str text);
void digest_close(Digest *self);
// NULL unless the value is a reference.
const Record *digest_record(const Digest *self, const cJSON *reference);
const Record *digest_field(const Digest *self, const Record *record, const char *field);
// A list of references.
const cJSON *digest_roots(const Digest *self, const char *class);

// Adds it as a line, and deletes it.
void record_write(Text *out, Record *self);
// These take NULL, and a field that is absent is empty.
const cJSON *record_get(const Record *self, const char *field);
const char *record_text(const Record *self, const char *field);
const char *record_name(const Record *self);
bool record_has(const Record *self, const char *field);
int64_t record_integer(const Record *self, const char *field);
// Whether it derives from any of the classes, which are separated by spaces.
bool record_is(const Record *self, const char *classes);

// A dag is an object with `op`, `name` and `args`; each of those is one with `value` and `name`.
#define EACH_ENTRY(entry, list) \
  for (const cJSON *entry = cJSON_IsArray(list) ? (list)->child : NULL; entry; entry = entry->next)
#define EACH_ARGUMENT(argument, dag) EACH_ENTRY(argument, record_get(dag, "args"))
