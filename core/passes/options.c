// The options of a pass, as MLIR spells them.
#include "passes/pass.h"
#include "support/number.h"

#include <inttypes.h>

enum { LARGEST_NUMBER = 1 << 24 };

// A name with no value means true.
typedef struct {
  Str whole, name, value;
} Given;

static Given next_given(Str *options) {
  *options = str_trim(*options);
  Str whole = str_slice(*options, 0, str_find(*options, " "));
  *options = str_after(*options, whole.length);
  size_t equals = str_find(whole, "=");
  return (Given){whole, str_slice(whole, 0, equals),
                 equals < whole.length ? str_after(whole, equals + 1) : str_from("true")};
}

static const PassOption *find_option(const Pass *pass, Str name) {
  VEC_EACH (option, &pass->options)
    if (str_is(name, option->name))
      return option;
  return NULL;
}

// A switch gives 1 or 0. There are none if the option cannot have that value.
static OptionNumbers read_value(const PassOption *option, Str value) {
  if (option->kind == OPTION_SWITCH)
    return (OptionNumbers){{str_is_one_of(value, "true 1")},
                           str_is_one_of(value, "true false 1 0")};
  OptionNumbers self = {0};
  size_t most = option->kind == OPTION_NUMBER ? 1 : COUNT_OF(self.items);
  for (size_t start = 0, end; start <= value.length; start = end + 1) {
    end = start + str_find(str_after(value, start), ",");
    bool is_negative = str_at(value, start) == '-';
    uint64_t size;
    if (self.count == most ||
        !number_parse_unsigned(str_slice(value, start + is_negative, end), &size) ||
        size > LARGEST_NUMBER)
      return (OptionNumbers){0};
    self.items[self.count] = is_negative ? -(int64_t)size : (int64_t)size;
    if (self.items[self.count++] < option->least)
      return (OptionNumbers){0};
  }
  return self;
}

static const char *describe_values(Arena *arena, const PassOption *option) {
  if (option->kind == OPTION_SWITCH)
    return "true or false";
  return arena_printf(arena, "%s from %" PRId64 " to %d%s",
                      option->kind == OPTION_NUMBER ? "a number" : "numbers", option->least,
                      LARGEST_NUMBER, option->kind == OPTION_NUMBER ? "" : ", with commas between");
}

Words pass_call_warnings(Arena *arena, PassCall call) {
  Words warnings = {0};
  const Pass *pass = call.pass;
  if (pass->stands_in && str_is_one_of(call.name, pass->aliases))
    arena_push(arena, &warnings,
               arena_printf(arena,
                            "'%.*s' only stands in for MLIR's pass: here it %s; "
                            "--tool=mlir-opt runs the real one",
                            STR_ARG(call.name), pass->stands_in));
  for (Given given; (given = next_given(&call.options)).whole.length;) {
    const PassOption *option = find_option(pass, given.name);
    if (option && !read_value(option, given.value).count)
      arena_push(arena, &warnings,
                 arena_printf(arena, "%s of %s takes %s; '%.*s' is ignored", option->name,
                              pass->name, describe_values(arena, option), STR_ARG(given.whole)));
    else if (!option && !str_is(given.name, "bufferize-function-boundaries")) // we always do
      arena_push(arena, &warnings,
                 arena_printf(arena, "%s has no such option; '%.*s' is ignored", pass->name,
                              STR_ARG(given.whole)));
  }
  return warnings;
}

OptionNumbers pass_option_numbers(const PassRun *run, const char *name) {
  const PassOption *option = find_option(run->pass, str_from(name));
  OptionNumbers last = {0};
  for (Str rest = run->options; rest.length;) {
    Given given = next_given(&rest);
    if (str_is(given.name, name) && read_value(option, given.value).count)
      last = read_value(option, given.value);
  }
  return last;
}

bool pass_option_is_on(const PassRun *run, const char *name) {
  OptionNumbers given = pass_option_numbers(run, name);
  return given.count ? given.items[0] : find_option(run->pass, str_from(name))->is_on;
}

const char *option_numbers_spell(Arena *arena, OptionNumbers numbers, const char *separator) {
  Text text = {0};
  for (size_t i = 0; i < numbers.count; i++)
    text_printf(&text, "%s%" PRId64, i ? separator : "", numbers.items[i]);
  return text_finish(&text, arena);
}
