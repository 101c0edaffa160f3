#include "support/spelling.h"

#include <ctype.h>

enum { LONGEST_NAME = 64 };

static bool same_letter(char a, char b) {
  return a == b || (char_is_letter(a) && (a ^ b) == ' ');
}

// Insertions, deletions, replacements and swaps of neighbours count one each; case is free. A
// distance that is more than `most` is not exact.
static size_t edit_distance(Str a, Str b, size_t most) {
  uint8_t rows[3][LONGEST_NAME + 1] = {{0}};
  for (size_t i = 0; i <= a.length; i++) {
    uint8_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
    size_t least = row[0] = (uint8_t)i;
    for (size_t j = 1; j <= b.length; j++) {
      size_t best = row[j - 1] + 1U;
      if (i > 0)
        best = MIN(best, MIN(above[j] + 1U,
                             above[j - 1] + 1U - same_letter(a.data[i - 1], b.data[j - 1])));
      if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1])
        best = MIN(best, two_above[j - 2] + 1U);
      row[j] = (uint8_t)best;
      least = MIN(least, best);
    }
    if (least > most)
      return least;
  }
  return rows[a.length % 3][b.length];
}

NearName near_name_start(Str wanted) {
  return (NearName){.wanted = wanted, .distance = MIN((wanted.length + 1) / 3, 4)};
}

void near_name_consider(NearName *self, Str candidate) {
  size_t longer = MAX(candidate.length, self->wanted.length);
  size_t shorter = MIN(candidate.length, self->wanted.length);
  if (longer > LONGEST_NAME || !shorter || longer - shorter > self->distance ||
      str_equal(candidate, self->wanted))
    return;
  size_t distance = edit_distance(self->wanted, candidate, self->distance);
  if (distance > self->distance)
    return;
  if (distance == self->distance && self->best.length) {
    int order = memcmp(candidate.data, self->best.data, MIN(candidate.length, self->best.length));
    if (order > 0 || (order == 0 && candidate.length > self->best.length))
      return;
  }
  self->best = candidate;
  self->distance = distance;
}

void near_name_consider_words(NearName *self, const char *words) {
  for (Str word; (word = str_next_word(&words)).length;)
    near_name_consider(self, word);
}

bool name_has_letters(Str name, Str typed) {
  size_t found = 0;
  for (size_t i = 0; i < name.length && found < typed.length; i++)
    found += tolower((unsigned char)name.data[i]) == tolower((unsigned char)typed.data[found]);
  return found == typed.length;
}
