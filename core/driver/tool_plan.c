// Cuts the command line of another `mlir-opt` into settings and single passes.
#include "driver/tool.h"
#include "support/limits.h"
#include "support/source.h"

// They would send the result elsewhere, mix other text into it, or turn errors into success.
#define UNWANTED_FLAGS                                                             \
  "o emit-bytecode emit-bytecode-version verify-diagnostics mlir-print-debuginfo " \
  "mlir-pretty-debuginfo output-split-marker mlir-timing mlir-pass-statistics "    \
  "log-actions-to remarks-output-file mlir-output-format "                         \
  "dump-pass-pipeline mlir-generate-reproducer mlir-pass-pipeline-crash-reproducer help version"

typedef enum { FLAG_OF_PASS, FLAG_ALONE, FLAG_WITH_VALUE } FlagKind;

// The help indents the tool's own flags by two spaces, and its passes by more. What it does not
// list counts as a pass, so that the stages before it are still shown.
static FlagKind kind_of_flag(Str help, Str name) {
  for (size_t at = 0; at < help.length; at = line_end_after(help, at) + 1) {
    Str line = str_after(help, at);
    if (!str_starts_with(line, "  -"))
      continue;
    line = str_after(line, str_starts_with(line, "  --") ? 4 : 3);
    if (!str_equal(str_slice(line, 0, MIN(name.length, line.length)), name))
      continue;
    Str after = str_after(line, name.length);
    if (str_starts_with(after, "=") || str_starts_with(after, " <"))
      return FLAG_WITH_VALUE;
    if (char_is_one_of(str_at(after, 0), " ["))
      return FLAG_ALONE;
  }
  return FLAG_OF_PASS;
}

// Past the `}` that closes the options at the start of the text; 0 if there is none.
static size_t options_end(Str text) {
  size_t depth = 0;
  char quote = 0;
  for (size_t i = 0; i < text.length; i++) {
    char c = text.data[i];
    if (quote)
      quote = c == quote ? (char)0 : quote;
    else if (c == '"' || c == '\'')
      quote = c;
    else if (c == '{')
      depth++;
    else if (c == '}' && !--depth)
      return i + 1;
  }
  return 0;
}

static void add_nested(ToolPlan *plan, Arena *arena, Words anchors, Str name, Str options) {
  Text nested = {0};
  if (!anchors.count)
    text_add(&nested, "builtin.module(");
  VEC_EACH (anchor, &anchors)
    text_printf(&nested, "%s(", *anchor);
  size_t outermost = str_find(text_str(&nested), "(") + 1;
  text_printf(&nested, "%.*s%.*s", STR_ARG(name), STR_ARG(options));
  text_add_repeated(&nested, ')', MAX(anchors.count, 1));
  arena_push(
      arena, &plan->passes,
      (ToolPass){arena_string(arena, name),
                 arena_string(arena, str_slice(text_str(&nested), outermost, nested.count - 1)),
                 arena_printf(arena, "--pass-pipeline=%s", text_string(&nested))});
  text_free(&nested);
}

// pipeline: element (',' element)*;  element: anchor '(' pipeline? ')' | pass options?
static bool add_pipeline(ToolPlan *plan, Arena *arena, Str text) {
  Words anchors = {0};
  while ((text = str_trim(text)).length) {
    size_t length = 0;
    while (length < text.length && !char_is_one_of(text.data[length], "(){,"))
      length++;
    Str name = str_trim(str_slice(text, 0, length));
    text = str_after(text, length);
    char next = str_at(text, 0);
    size_t end = next == '{' ? options_end(text) : 0;
    if ((!name.length && (next == '(' || next == '{')) || (next == '{' && !end) ||
        (next == ')' && !anchors.count) || anchors.count > LIMIT_NESTING)
      return false;
    if (next == '(')
      arena_push(arena, &anchors, arena_string(arena, name));
    else if (name.length)
      add_nested(plan, arena, anchors, name, str_slice(text, 0, end));
    anchors.count -= next == ')';
    text = str_after(text, end ? end : next != '\0');
  }
  return !anchors.count;
}

static void add_arguments(ToolPlan *plan, Arena *arena, Str help, Words arguments) {
  for (size_t i = 0; i < arguments.count && !plan->error; i++) {
    const char *word = arguments.items[i], *bare = word + strspn(word, "-");
    if (word == bare || !*bare)
      continue;
    Str name = {bare, strcspn(bare, "=")};
    const char *value = bare[name.length] ? bare + name.length + 1 : NULL;
    bool is_pipeline = str_is_one_of(name, "pass-pipeline p");
    FlagKind kind = is_pipeline ? FLAG_WITH_VALUE : kind_of_flag(help, name);
    if (kind == FLAG_WITH_VALUE && !value && i + 1 < arguments.count) {
      value = arguments.items[++i];
      word = arena_printf(arena, "%s=%s", word, value);
    }
    bool is_unwanted =
        str_is_one_of(name, UNWANTED_FLAGS) || str_starts_with(name, "mlir-print-ir-");
    if (!is_unwanted || str_is(name, "verify-diagnostics"))
      arena_push(arena, &plan->whole, word);
    if (is_pipeline) {
      if (!add_pipeline(plan, arena, str_from(value ? value : "")))
        plan->error = arena_printf(arena, "the brackets of the pipeline '%s' do not match", value);
    } else if (kind == FLAG_OF_PASS) {
      const char *pass = arena_string(arena, name);
      arena_push(arena, &plan->passes,
                 (ToolPass){pass, value ? arena_printf(arena, "%s{%s}", pass, value) : pass, word});
    } else if (!is_unwanted) {
      arena_push(arena, &plan->settings, word);
    }
  }
}

ToolPlan tool_plan(const Tool *self, Arena *arena, Words arguments) {
  ToolRun help = tool_run_for_help(self, arena, "--help-hidden");
  ToolPlan plan = {.error = help.error};
  Str text = text_str(&help.output);
  if (!plan.error && kind_of_flag(text, str_from("mlir-print-debuginfo")) == FLAG_OF_PASS)
    plan.error = arena_printf(
        arena, "%s is no mlir-opt, or is too old: its help lacks --mlir-print-debuginfo",
        self->name);
  add_arguments(&plan, arena, text, arguments);
  tool_run_free(&help);
  return plan;
}
