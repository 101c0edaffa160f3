#include "cli/commands.h"
#include "dialects/dialect.h"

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

void print_passes(Text *out) {
  for (const Pass *const *each = ALL_PASSES; *each; each++) {
    const Pass *pass = *each;
    text_printf(out, "  %-30s  %s", pass->name, pass->summary);
    if (pass->aliases)
      text_printf(out, " Also: %s.", pass->aliases);
    text_add_char(out, '\n');
  }
}

void print_ops(Text *out) {
  Context *context = dialects_new_context();
  for (const Dialect *const *dialect = context->dialects; *dialect; dialect++) {
    text_printf(out, "%s: %s\n", (*dialect)->name, (*dialect)->summary);
    for (const OpInfo *const *op = (*dialect)->ops; *op; op++)
      text_printf(out, "  %-30s  %s\n      %s\n", (*op)->name, (*op)->summary, (*op)->example);
  }
  context_delete(context);
}
