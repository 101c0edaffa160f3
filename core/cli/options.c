#include "cli/options.h"

#include "support/number.h"
#include "support/spelling.h"

#include <stdio.h>

enum { MOST_THREADS = 256 };

bool complain(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("toyc: error: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  return false;
}

static void consider_words(NearName *near, const char *words) {
  for (Str rest = str_from(words ? words : ""); rest.length;) {
    size_t end = str_find(rest, " ");
    near_name_consider(near, str_slice(rest, 0, end));
    rest = str_after(rest, MIN(end + 1, rest.length));
  }
}

static bool complain_of_name(const char *what, Str name, bool with_flags) {
  NearName near = near_name_start(name);
  for (const Flag *flag = FLAGS; with_flags && flag->name; flag++)
    if (strlen(flag->name) > 1)
      near_name_consider(&near, str_from(flag->name));
  for (const Pass *const *pass = ALL_PASSES; *pass; pass++) {
    consider_words(&near, (*pass)->name);
    consider_words(&near, (*pass)->aliases);
  }
  const char *dashes = with_flags ? "--" : "";
  if (near.best.length)
    return complain("unknown %s '%s%.*s'; did you mean '%s%.*s'?", what, dashes, STR_ARG(name),
                    dashes, STR_ARG(near.best));
  return complain("unknown %s '%s%.*s'; see toyc %s--list-passes", what, dashes, STR_ARG(name),
                  with_flags ? "--help and toyc " : "");
}

// The position of a value among the words that a flag allows; negative after a message.
static int choose(const char *flag, const char *value, const char *words) {
  int position = 0;
  for (const char *word = words; *word; position++) {
    size_t length = strcspn(word, " ");
    if (str_is((Str){word, length}, value))
      return position;
    word += length + (word[length] == ' ');
  }
  NearName near = near_name_start(str_from(value));
  consider_words(&near, words);
  if (near.best.length)
    complain("unknown value '%s' for %s; did you mean '%.*s'?", value, flag, STR_ARG(near.best));
  else
    complain("unknown value '%s' for %s; it takes one of: %s", value, flag, words);
  return -1;
}

static bool add_pipeline(Options *self) {
  Str unknown;
  if (pipeline_parse(str_from(self->pipeline), &self->passes, &unknown))
    return true;
  return unknown.length
             ? complain_of_name("pass", unknown, false)
             : complain("the brackets of the pipeline '%s' do not match", self->pipeline);
}

static const Flag *find_flag(Str name) {
  for (const Flag *flag = FLAGS; flag->name; flag++)
    if (name.length && str_is(name, flag->name))
      return flag;
  return NULL;
}

// A flag's value follows an `=`, or is the next argument. A pass's options are not looked at.
static bool parse_flag(Options *self, char ***next) {
  const char *argument = *(*next)++, *bare = argument + 1 + (argument[1] == '-');
  Str name = {bare, strcspn(bare, "=")};
  const char *value = bare[name.length] ? bare + name.length + 1 : NULL;
  const Flag *flag = find_flag(name);
  if (str_is_one_of(str_from(bare), "O0 O1 O2 O3")) {
    self->optimize = bare[1] != '0';
    return true;
  }
  if (!flag && pass_find(name)) {
    vec_push(&self->passes, pass_find(name));
    return true;
  }
  if (!flag)
    return complain_of_name("flag or pass", name, true);
  void *field = (char *)self + flag->field;
  if (!flag->value) {
    *(bool *)field = true;
    self->stage = field == &self->explore ? value : self->stage;
    return !value || field == &self->explore ||
           complain("'%.*s' takes no value", (int)(value - 1 - argument), argument);
  }
  value = value ? value : **next ? *(*next)++ : NULL;
  if (!value || (!*value && field != &self->pipeline && field != &self->libraries))
    return complain("'%s' needs a value: %s", argument, flag->value);
  *(const char **)field = value;
  return field != &self->pipeline || add_pipeline(self);
}

static bool parse_command(Options *self, const char *word) {
  if (strcmp(word, "run") == 0)
    self->emit = EMIT_JIT;
  else if (strcmp(word, "check") == 0)
    self->command = COMMAND_CHECK;
  else if (strcmp(word, "build") == 0)
    self->command = COMMAND_BUILD;
  else if (strcmp(word, "fmt") == 0)
    self->command = COMMAND_FORMAT;
  else if (strcmp(word, "help") == 0)
    self->help = true;
  else
    return false;
  return true;
}

static bool settle_processor(Options *self) {
  self->processor = processor_of_host();
  int64_t host_bytes = self->processor.target.vector_bytes;
  if (self->cpu && !processor_find(self->cpu, &self->processor)) {
    Text names = {0};
    processor_list(&names);
    choose("--cpu", self->cpu, text_string(&names));
    text_free(&names);
    return false;
  }
  return self->emit != EMIT_JIT || self->processor.target.vector_bytes <= host_bytes ||
         complain("this machine cannot run code for '%s'", self->cpu);
}

static bool settle_values(Options *self) {
  int emit = self->emit_name ? choose("-emit", self->emit_name, EMIT_KINDS) : (int)self->emit;
  if (emit < 0 || (self->language && choose("-x", self->language, "toy mlir") < 0) ||
      (self->format && choose("--format", self->format, "text json") < 0) ||
      (self->entry_result &&
       choose("-entry-point-result", self->entry_result, "void i32 i64 f32 f64") < 0))
    return false;
  if (self->emit_name &&
      (self->command != COMMAND_EMIT || (self->emit == EMIT_JIT && emit != EMIT_JIT)))
    return complain("-emit cannot go with a command");
  self->emit = (Emit)emit;
  if (self->print_after && !pass_find(str_from(self->print_after)))
    return complain_of_name("pass", str_from(self->print_after), false);
  uint64_t threads = 0;
  if (self->threads && (!number_parse_unsigned(str_from(self->threads), &threads) || !threads ||
                        threads > MOST_THREADS))
    return complain("--threads takes a number from 1 to %d, not '%s'", MOST_THREADS, self->threads);
  if (!settle_processor(self))
    return false;
  bool is_library = self->object || self->shared || self->header;
  self->pass_options =
      (PassOptions){.optimize = self->optimize,
                    .threads = (int64_t)threads,
                    .target = self->processor.target,
                    .entry = self->entry ? self->entry + (self->entry[0] == '@') : "main",
                    .makes_program = self->emit == EMIT_JIT || self->entry ||
                                     (self->command == COMMAND_BUILD && !is_library),
                    .makes_library = is_library,
                    .runs_immediately = self->emit == EMIT_JIT};
  return true;
}

static bool check_combinations(const Options *self) {
  bool builds = self->command == COMMAND_BUILD;
  if (self->files.count > 1 && self->command != COMMAND_CHECK && self->command != COMMAND_FORMAT) {
    NearName near = near_name_start(str_from(self->files.items[0]));
    consider_words(&near, "run check build fmt");
    return near.best.length
               ? complain("unknown command '%s'; did you mean '%.*s'?", self->files.items[0],
                          STR_ARG(near.best))
               : complain("only check and fmt take several files, but here are '%s' and '%s'",
                          self->files.items[0], self->files.items[1]);
  }
  if (!builds && (self->object || self->shared || self->header))
    return complain("-c, --shared and --header go with the command 'build'");
  if (self->object && self->shared)
    return complain("-c and --shared exclude each other");
  if (builds && !self->output && (!self->header || self->object || self->shared))
    return complain("build needs -o and the name of the file to make");
  if (self->header && self->output && !self->object && !self->shared)
    return complain("an executable has no header; add -c or --shared");
  if (self->entry && (self->object || self->shared))
    return complain("a library has no entry for -e to name");
  if (self->only_check && self->command != COMMAND_FORMAT)
    return complain("--check goes with the command 'fmt'");
  if (self->output && self->command == COMMAND_FORMAT && self->files.count > 1)
    return complain("-o takes the result of one file only");
  return !self->format || self->command == COMMAND_CHECK ||
         complain("--format goes with the command 'check'");
}

bool options_parse(Options *self, int count, char **arguments) {
  *self = (Options){.emit = EMIT_MLIR};
  bool has_command = false, takes_flags = true;
  for (char **next = arguments + (count > 0); *next;) {
    if (takes_flags && strcmp(*next, "--") == 0) {
      takes_flags = false;
      next++;
    } else if (takes_flags && (*next)[0] == '-' && (*next)[1]) {
      if (!parse_flag(self, &next))
        return false;
    } else if (takes_flags && !has_command && !self->files.count && parse_command(self, *next)) {
      has_command = true;
      next++;
    } else {
      vec_push(&self->files, *next++);
    }
  }
  if (!self->files.count)
    vec_push(&self->files, "-");
  return self->help || (settle_values(self) && check_combinations(self));
}

void options_free(Options *self) {
  vec_free(&self->files);
  vec_free(&self->passes);
}
