#include "cli/commands.h"
#include "cli/dialects.h"
#include "cli/providers.h"
#include "passes/rule_notes.h"
#include "platform/machine.h"

enum { SUMMARY_COLUMN = 34, NARROWEST_SUMMARY = 24 };

void print_help(Text *out) {
  text_add(out, "toyc compiles and runs Toy (.toy) and MLIR text (.mlir).\n"
                "\n"
                "  toyc run FILE                 Compile and run at once; add -opt for speed\n"
                "  toyc check FILE...            Report mistakes, shapes included\n"
                "  toyc FILE -emit=mlir-affine   Show the program part of the way down\n"
                "  toyc FILE --inline --cse      Run passes, as mlir-opt does\n"
                "  toyc run FILE --mlir-print-ir-after-change\n"
                "                                Watch what each pass does\n"
                "  toyc build FILE -o OUT        Make an executable, or a library for C and NumPy\n"
                "  toyc bisect FILE --tool=my-opt --my-pass\n"
                "                                Find the pass that changes what a program prints\n"
                "  toyc test FILE                Run its RUN lines, with FileCheck\n"
                "  toyc fmt FILE...              Format Toy in place\n"
                "\n"
                "With no FILE, or -, it reads standard input. Long flags take one dash or two.\n"
                "The exit status is 1 for an error in the program, and 2 for wrong usage.\n");
  for (const Flag *flag = FLAGS; flag->name; flag++) {
    if (!*flag->name) {
      text_printf(out, "\n%s:\n", flag->help);
    } else if (flag->help) {
      bool is_short = !flag->name[1];
      size_t start = out->count;
      text_printf(out, "  %s%s%s%s",
                  is_short || str_is_one_of(str_from(flag->name), "opt emit") ? "-" : "--",
                  flag->name,
                  !flag->value ? ""
                  : is_short   ? " "
                               : "=",
                  flag->value ? flag->value : "");
      text_printf(out, "%*s%s\n", (int)(32 - MIN(out->count - start, 31)), "", flag->help);
    }
  }
}

// Wrapped on a terminal only: a program that reads the list gets one line for each entry.
static void print_entry(Text *out, const char *name, Str summary) {
  size_t columns = machine_terminal_columns();
  size_t room = columns >= SUMMARY_COLUMN + NARROWEST_SUMMARY ? columns - SUMMARY_COLUMN : SIZE_MAX;
  for (; summary.length; name = "") {
    size_t end = MIN(room, summary.length);
    while (end && end < summary.length && summary.data[end] != ' ')
      end--;
    end = end ? end : str_find(summary, " ");
    text_printf(out, "  %-*s  %.*s\n", SUMMARY_COLUMN - 4, name, (int)end, summary.data);
    summary = str_trim(str_after(summary, end));
  }
}

bool print_passes(Text *out, const Options *options) {
  Arena arena = {0};
  Catalog passes = options->tool ? catalog_of_tool(options, &arena) : catalog_of_own_passes(&arena);
  VEC_EACH (pass, &passes) {
    Text summary = {0};
    text_add(&summary, *pass->summary ? pass->summary : "-");
    VEC_EACH (option, &pass->options)
      text_printf(&summary, " Option %s: %.*s", option->name, (int)strcspn(option->summary, "\n"),
                  option->summary);
    if (pass->aliases)
      text_printf(&summary, " Also: %s.", pass->aliases);
    print_entry(out, pass->name, text_str(&summary));
    text_free(&summary);
  }
  arena_free(&arena);
  return passes.count;
}

void print_rules(Text *out) {
  for (const RuleNote *note = RULE_NOTES; note->name; note++)
    if (*note->name)
      print_entry(out, note->name, str_from(note->summary));
    else
      text_printf(out, "%s\n", note->summary);
}

void print_processors(Text *out) {
  processor_list(out);
  VEC_EACH (character, out)
    if (*character == ' ')
      *character = '\n';
  text_add_char(out, '\n');
}

static void print_dialect(Text *out, const Dialect *dialect, Library *library) {
  text_printf(out, "%s: %s", dialect->name, dialect->summary ? dialect->summary : "-");
  VEC_EACH (loaded, &library->dialects)
    if (dialect->origin != DIALECT_BUILT_IN && !strcmp(loaded->name, dialect->name))
      text_printf(out, " (%s)", coverage_describe(&library->arena, loaded->coverage));
  text_add_char(out, '\n');
  for (const OpInfo *const *op = dialect->ops; *op; op++) {
    print_entry(out, (*op)->name, str_from((*op)->summary ? (*op)->summary : "-"));
    if ((*op)->example)
      text_printf(out, "      %s\n", (*op)->example);
  }
}

bool print_ops(Text *out, const Options *options) {
  Library *library = dialects_for_file(options, input_name(options, options->files.items[0]),
                                       (Words){0}, false, &(bool){false});
  if (!library)
    return false;
  VEC_EACH (dialect, &library->registry->dialects)
    print_dialect(out, *dialect, library);
  library_delete(library);
  return true;
}
