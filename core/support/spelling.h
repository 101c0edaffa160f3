// Finds the candidate that a misspelt name most likely means.
#pragma once

#include "support/str.h"

// In their order and in either case, with gaps: as editors filter a list by what is typed.
bool name_has_letters(Str name, Str typed);

// Looking for a near name among thousands is slow, so only a file's first few unknown ones get one.
enum { MOST_SUGGESTIONS = 20 };

typedef struct {
  Str wanted;
  Str best; // empty while no candidate is near enough
  size_t distance;
} NearName;

NearName near_name_start(Str wanted);
// Of equally near candidates the first in byte order wins, so their order does not matter.
void near_name_consider(NearName *self, Str candidate);
// Each of a list, separated by spaces.
void near_name_consider_words(NearName *self, const char *words);
