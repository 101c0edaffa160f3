#include "cli/options.h"

#include "native/native.h"
#include "platform/folder.h"
#include "support/number.h"
#include "support/spelling.h"

#define COMMANDS "run check build bisect test fmt"

enum { MOST_THREADS = 256, USUAL_TIMEOUT = 30, LARGEST_COUNT = 1000000 };

// `dashes` are those that the name was typed with; NULL if only a pass can be meant.
static bool complain_of_name(Str name, const char *dashes) {
  NearName near = near_name_start(name);
  for (const Flag *flag = FLAGS; dashes && flag->name; flag++)
    if (strlen(flag->name) > 1)
      near_name_consider(&near, str_from(flag->name));
  for (const Pass *const *pass = ALL_PASSES; *pass; pass++) {
    near_name_consider_words(&near, (*pass)->name);
    near_name_consider_words(&near, (*pass)->aliases);
  }
  const char *what = dashes ? "flag or pass" : "pass", *help = dashes ? "--help and toyc " : "";
  dashes = dashes ? dashes : "";
  if (near.best.length)
    return complain("unknown %s '%s%.*s'; did you mean '%s%.*s'?", what, dashes, STR_ARG(name),
                    dashes, STR_ARG(near.best));
  return complain("unknown %s '%s%.*s'; see toyc %s--list-passes", what, dashes, STR_ARG(name),
                  help);
}

// The position of a value among the words that a flag allows; negative after a message.
static int choose(const char *flag, const char *value, const char *words) {
  const char *rest = words;
  Str word = str_next_word(&rest);
  for (int position = 0; word.length; word = str_next_word(&rest), position++)
    if (str_is(word, value))
      return position;
  NearName near = near_name_start(str_from(value));
  near_name_consider_words(&near, words);
  if (near.best.length)
    complain("unknown value '%s' for %s; did you mean '%.*s'?", value, flag, STR_ARG(near.best));
  else
    complain("unknown value '%s' for %s; it takes one of: %s", value, flag, words);
  return -1;
}

// MLIR's pipelines should run as they are, but a tile size must not seem to have been used.
static void warn_of_call(PassCall call) {
  Arena arena = {0};
  Words warnings = pass_call_warnings(&arena, call);
  VEC_EACH (warning, &warnings)
    warn("%s", *warning);
  arena_free(&arena);
}

static bool add_pipeline(Options *self) {
  Str unknown;
  if (pipeline_parse(str_from(self->pipeline), &self->passes, &unknown))
    return true;
  return unknown.length
             ? complain_of_name(unknown, NULL)
             : complain("the brackets of the pipeline '%s' do not match", self->pipeline);
}

static const Flag *find_flag(Str name) {
  for (const Flag *flag = FLAGS; flag->name; flag++)
    if (name.length && str_is(name, flag->name))
      return flag;
  return NULL;
}

static Str flag_name(const char *argument) {
  const char *bare = argument + 1 + (argument[1] == '-');
  return (Str){bare, strcspn(bare, "=")};
}

// It decides whose the flags before it are, too.
static bool names_tool(char **arguments) {
  for (; *arguments && strcmp(*arguments, "--") != 0; arguments++)
    if (**arguments == '-' && str_is_one_of(flag_name(*arguments), "tool run-line"))
      return true;
  return false;
}

static bool is_for_tool(const Flag *flag) {
  return !flag || flag->field == offsetof(Options, ignored) ||
         flag->field == offsetof(Options, generic) || flag->field == offsetof(Options, pipeline);
}

// A flag's value follows an `=`, or is the next argument.
static bool parse_flag(Options *self, char ***next, bool has_tool) {
  const char *argument = *(*next)++;
  Str name = flag_name(argument);
  const char *bare = name.data;
  const char *value = bare[name.length] ? bare + name.length + 1 : NULL;
  const Flag *flag = find_flag(name);
  if (str_is_one_of(str_from(bare), "O0 O1 O2 O3")) {
    self->optimize = bare[1] != '0';
    self->has_level = true;
    return true;
  }
  if (argument[1] == 'I' && argument[2] && !flag) { // as compilers take it
    vec_push(&self->include, argument + 2);
    return true;
  }
  if (has_tool && is_for_tool(flag)) {
    vec_push(&self->tool_flags, argument);
    if (flag && flag->value && !value && **next)
      vec_push(&self->tool_flags, *(*next)++);
    return true;
  }
  if (!flag && pass_find(name)) {
    vec_push(&self->passes, (PassCall){pass_find(name), str_from(value ? value : ""), name});
    return true;
  }
  if (!flag)
    return complain_of_name(name, argument[1] == '-' ? "--" : "-");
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
  if (flag->is_list)
    vec_push((Words *)field, value);
  else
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
  else if (strcmp(word, "bisect") == 0)
    self->command = COMMAND_BISECT;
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

// Leaves `count` as it is if the flag is not given.
static bool read_count(const char *flag, const char *text, int most, size_t *count) {
  uint64_t number = *count;
  if (text &&
      (!number_parse_unsigned(str_from(text), &number) || !number || number > (uint64_t)most))
    return complain("%s takes a number from 1 to %d, not '%s'", flag, most, text);
  *count = (size_t)number;
  return true;
}

static bool do_without_llvm(Options *self) {
  bool shows_listing = self->stage && str_is_one_of(str_from(self->stage), "llvm-ir assembly");
  const char *wish = self->emit == EMIT_LLVM || self->emit == EMIT_ASM || shows_listing
                         ? "LLVM IR and assembly need"
                     : self->command == COMMAND_BUILD && self->output ? "building needs"
                     : self->profile                                  ? "a profile needs"
                                                                      : NULL;
  self->interpret |= self->emit == EMIT_JIT;
  return !wish ||
         complain("%s LLVM, which the native toyc has and this WebAssembly one lacks", wish);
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
  if (!HAS_LLVM && !do_without_llvm(self))
    return false;
  self->is_json = self->format && strcmp(self->format, "json") == 0;
  if (self->print_after && !pass_find(str_from(self->print_after)))
    return complain_of_name(str_from(self->print_after), NULL);
  size_t threads = 0, timeout = USUAL_TIMEOUT;
  self->has_step = self->step_text;
  bool is_first_step = self->has_step && strcmp(self->step_text, "0") == 0;
  if (!read_count("--threads", self->threads, MOST_THREADS, &threads) ||
      !read_count("--run-line", self->run_line_text, LARGEST_COUNT, &self->run_line) ||
      !read_count("--part", self->part_text, LARGEST_COUNT, &self->part) ||
      !read_count("--step", is_first_step ? NULL : self->step_text, INT32_MAX, &self->step) ||
      !read_count("--steps-from", self->first_step_text, INT32_MAX, &self->first_step) ||
      !read_count("--around", self->around_text, INT32_MAX, &self->around) ||
      !read_count("--timeout", self->timeout_text, LARGEST_COUNT, &timeout) ||
      !settle_processor(self))
    return false;
  self->timeout = (int64_t)timeout;
  bool bisects = self->command == COMMAND_BISECT;
  self->optimize |= bisects && !self->has_level && !options_name_tool(self) && !self->pipeline &&
                    !self->passes.count;
  bool is_library = self->object || self->shared || self->header;
  self->pass_settings =
      (PassSettings){.optimize = self->optimize,
                     .threads = self->interpret ? 1 : (int64_t)threads,
                     .target = self->processor.target,
                     .entry = self->entry ? self->entry + (self->entry[0] == '@') : "main",
                     .makes_program = self->emit == EMIT_JIT || (self->entry && !bisects) ||
                                      (self->command == COMMAND_BUILD && !is_library),
                     .makes_library = is_library,
                     .is_for_debugger = self->debug,
                     .runs_immediately = self->emit == EMIT_JIT,
                     .is_interpreted = self->interpret};
  return true;
}

// A bare word that names no file was meant as a command.
static bool check_first_word(const char *word) {
  if (strpbrk(word, "./-") || folder_file_stamp(word))
    return true;
  if (strcmp(word, "test") == 0)
    return complain("test needs a file, or - for standard input");
  NearName near = near_name_start(str_from(word));
  near_name_consider_words(&near, COMMANDS);
  if (near.best.length)
    return complain("unknown command '%s'; did you mean '%.*s'?", word, STR_ARG(near.best));
  return complain("'%s' is neither a file nor one of the commands: " COMMANDS, word);
}

static bool check_files(const Options *self, bool has_command) {
  const char *const *files = self->files.items;
  if (!has_command && !check_first_word(files[0]))
    return false;
  if (self->files.count == 1 || self->command == COMMAND_CHECK || self->command == COMMAND_FORMAT)
    return true;
  if (str_is_one_of(str_from(files[1]), COMMANDS))
    return complain("the command comes before the file: toyc %s %s", files[1], files[0]);
  return complain("only check and fmt take several files, but here are '%s' and '%s'", files[0],
                  files[1]);
}

static bool check_explaining(const Options *self) {
  bool has_one_stage = self->stage && strcmp(self->stage, "all") != 0;
  bool draws = self->emit == EMIT_DOT;
  if (self->explore &&
      (self->command != COMMAND_EMIT || (self->emit != EMIT_MLIR && !(draws && has_one_stage))))
    return complain(
        "--explore cannot go with a command or with -emit, but for one stage's -emit=dot");
  if ((self->has_step || self->first_step) && !has_one_stage)
    return complain("--step and --steps-from go with --explore=STAGE");
  if (self->first_step && (self->has_step || draws))
    return complain("--steps-from cannot go with --step or -emit=dot");
  if (self->around && !(draws && has_one_stage))
    return complain("--around goes with --explore=STAGE -emit=dot");
  if (self->explain && (self->explore || options_name_tool(self) || self->emit == EMIT_AST ||
                        (self->command != COMMAND_EMIT && self->command != COMMAND_BUILD)))
    return complain("--explain tells of our own passes, in printing, running and building");
  return !self->profile || self->emit == EMIT_JIT || complain("--profile goes with 'run'");
}

// Flags that would silently do nothing, where a user would count on them.
static bool check_unheeded(const Options *self) {
  bool checks = self->command == COMMAND_CHECK, formats = self->command == COMMAND_FORMAT;
  bool builds = self->command == COMMAND_BUILD;
  if (self->passes.count && (checks || formats || self->emit == EMIT_AST))
    return complain("%s runs no passes", checks ? "check" : formats ? "fmt" : "-emit=ast");

  if (self->verify_diagnostics && (builds || formats || self->explore))
    return complain("--verify-diagnostics cannot go with build, fmt or --explore");
  bool tests = self->command == COMMAND_TEST;
  if ((options_name_tool(self) || self->part) && (builds || formats || self->emit == EMIT_AST))
    return complain("--tool, --run-line and --part cannot go with build, fmt or -emit=ast");
  if (tests && (self->tool || self->part || self->tool_flags.count || self->passes.count))
    return complain("test takes its programs and passes from the RUN lines");
  if (self->verify_diagnostics &&
      (options_name_tool(self) || self->part || self->command == COMMAND_BISECT))
    return complain("--verify-diagnostics cannot go with bisect, --tool, --run-line or --part");
  if (self->timeout_text && !options_name_tool(self) && self->command != COMMAND_BISECT && !tests)
    return complain("--timeout goes with bisect, test, --tool or --run-line");
  if (self->interpret && (self->emit != EMIT_JIT || self->profile))
    return complain("--interpret goes with 'run', and without --profile");
  if ((self->inputs.count || self->saves.count) &&
      (self->emit != EMIT_JIT || options_name_tool(self) || self->verify_diagnostics))
    return complain(
        "--input and --save go with 'run', and without another tool or --verify-diagnostics");
  if (self->libraries && builds)
    return complain("--shared-libs goes with 'run'; to link libraries, build an object with -c");
  if (self->output && checks && !self->is_json)
    return complain("check has a result for -o only with --format=json");
  if (self->output && self->only_check)
    return complain("fmt --check has no result for -o");
  return true;
}

static bool check_combinations(const Options *self) {
  bool builds = self->command == COMMAND_BUILD;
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
  return !self->format || self->command == COMMAND_CHECK || self->command == COMMAND_TEST ||
         self->command == COMMAND_BISECT ||
         complain("--format goes with the command 'check', 'test' or 'bisect'");
}

bool options_parse(Options *self, int count, char **arguments) {
  *self = (Options){.emit = EMIT_MLIR};
  self->invoked_as = arguments[0];
  bool has_command = false, takes_flags = true, has_tool = names_tool(arguments + (count > 0));
  for (char **next = arguments + (count > 0); *next;) {
    if (takes_flags && strcmp(*next, "--") == 0) {
      takes_flags = false;
      next++;
    } else if (takes_flags && (*next)[0] == '-' && (*next)[1]) {
      if (!parse_flag(self, &next, has_tool))
        return false;
    } else if (takes_flags && !has_command && !self->files.count && parse_command(self, *next)) {
      has_command = true;
      next++;
    } else {
      vec_push(&self->files, *next++);
    }
  }
  // Alone, `test` is a file's name.
  if (!has_command && self->files.count > 1 && strcmp(self->files.items[0], "test") == 0) {
    vec_splice(&self->files, 0, 1, NULL, 0);
    self->command = COMMAND_TEST;
    has_command = true;
  }
  VEC_EACH (call, &self->passes)
    warn_of_call(*call);
  if (!self->files.count)
    vec_push(&self->files, "-");
  return self->help || (check_files(self, has_command) && settle_values(self) &&
                        check_combinations(self) && check_explaining(self) && check_unheeded(self));
}

void options_free(Options *self) {
  vec_free(&self->inputs);
  vec_free(&self->saves);
  vec_free(&self->files);
  vec_free(&self->passes);
  vec_free(&self->tool_flags);
  vec_free(&self->td);
  vec_free(&self->include);
}
