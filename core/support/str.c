#include "support/str.h"

bool str_starts_with(Str self, const char *prefix) {
  size_t length = strlen(prefix);
  return self.length >= length && str_is(str_slice(self, 0, length), prefix);
}

bool str_ends_with(Str self, const char *suffix) {
  size_t length = strlen(suffix);
  return self.length >= length && str_is(str_after(self, self.length - length), suffix);
}

Str str_trim(Str self) {
  while (self.length && char_is_space(self.data[0]))
    self = str_after(self, 1);
  while (self.length && char_is_space(self.data[self.length - 1]))
    self.length--;
  return self;
}

size_t str_find(Str self, const char *needle) {
  const char *found = self.length ? memmem(self.data, self.length, needle, strlen(needle)) : NULL;
  return found ? (size_t)(found - self.data) : self.length;
}

bool str_has_rare(Str self, const char *needle) {
  for (const char *found; self.length && (found = memchr(self.data, needle[0], self.length));) {
    self = str_after(self, (size_t)(found - self.data));
    if (str_starts_with(self, needle))
      return true;
    self = str_after(self, 1);
  }
  return false;
}

Str str_next_word(const char **words) {
  if (!*words)
    return (Str){"", 0};
  Str word = {*words, strcspn(*words, " ")};
  *words += word.length + (word.data[word.length] == ' ');
  return word;
}

bool str_is_one_of(Str self, const char *words) {
  if (!self.length || !words)
    return false;
  for (const char *at = words; (at = strchr(at, self.data[0])) && *at; at++) {
    if (at != words && at[-1] != ' ')
      continue;
    size_t same = 0;
    while (same < self.length && at[same] == self.data[same] && at[same] && at[same] != ' ')
      same++;
    if (same == self.length && (!at[same] || at[same] == ' '))
      return true;
  }
  return false;
}

uint64_t hash_combine(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15);
  hash = (hash ^ (hash >> 32)) * UINT64_C(0xD6E8FEB86659FD93);
  return hash ^ (hash >> 29);
}

uint64_t str_hash(Str self) {
  uint64_t hash = hash_combine(1, self.length), word = 0;
  size_t at = 0;
  for (; at + sizeof word <= self.length; at += sizeof word) {
    memcpy(&word, self.data + at, sizeof word);
    hash = hash_combine(hash, word);
  }
  for (word = 0; at < self.length; at++)
    word = word << 8 | (unsigned char)self.data[at];
  return hash_combine(hash, word);
}
