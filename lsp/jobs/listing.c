#include "jobs/listing.h"

void listing_take(Listing *self, uint64_t key, Text *output) {
  text_free(&self->lines);
  *self = (Listing){key, *output};
  *output = (Text){0};
  Str all = str_trim(text_str(&self->lines));
  size_t start = all.length;
  while (start && all.data[start - 1] != '\n')
    start--;
  text_add_str(output, str_after(all, start));
  text_truncate(&self->lines, start);
}

Str listing_stage(const Listing *self, uint64_t key, int64_t index) {
  Str rest = self->key == key ? text_str(&self->lines) : (Str){0};
  for (; index && rest.length; index--)
    rest = str_after(rest, MIN(str_find(rest, "\n") + 1, rest.length));
  return rest.length ? str_slice(rest, 0, str_find(rest, "\n")) : rest;
}
