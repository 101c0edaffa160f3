// toyc's own messages, which are about no place in a file.
#include "cli/options.h"

#include <stdio.h>

static void say(const char *severity, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

static void say(const char *severity, const char *format, va_list arguments) {
  fprintf(stderr, "toyc: %s: ", severity);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
}

bool complain(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say("error", format, arguments);
  va_end(arguments);
  return false;
}

void warn(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say("warning", format, arguments);
  va_end(arguments);
}
