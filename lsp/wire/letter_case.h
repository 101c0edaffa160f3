#pragma once

#include "support/str.h"

#include <ctype.h>

// For the parts of the protocol in which case does not count. The prefix is in lower case.
static inline bool starts_in_any_case(Str text, const char *prefix) {
  for (size_t i = 0; prefix[i]; i++)
    if (tolower((unsigned char)str_at(text, i)) != prefix[i])
      return false;
  return true;
}
