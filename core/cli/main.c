#include "cli/commands.h"
#include "cli/input.h"
#include "cli/output.h"

#include <signal.h>
#include <unistd.h>

static int tell_about_itself(const Options *options) {
  Text text = {0};
  bool succeeded = true;
  if (options->version)
    text_add(&text, "toyc " TOY_VERSION "\n");
  else if (options->list_passes)
    succeeded = print_passes(&text, options);
  else if (options->list_ops)
    succeeded = print_ops(&text, options);
  else if (options->list_rules)
    print_rules(&text);
  else if (options->list_cpus)
    print_processors(&text);
  else
    print_help(&text);
  succeeded = succeeded && output_write(NULL, text_str(&text), false);
  text_free(&text);
  return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int dispatch(const Options *options) {
  if (options->help || options->version || options->list_passes || options->list_ops ||
      options->list_rules || options->list_cpus)
    return tell_about_itself(options);
  if (!output_is_safe(options))
    return EXIT_USAGE;
  switch (options->command) {
  case COMMAND_CHECK:
    return command_check(options);
  case COMMAND_BUILD:
    return command_build(options);
  case COMMAND_BISECT:
    return command_bisect(options);
  case COMMAND_TEST:
    return command_test(options);
  case COMMAND_FORMAT:
    return command_format(options);
  default:
    return options->explore ? command_explore(options) : command_emit(options);
  }
}

int main(int count, char **arguments) {
  signal(SIGPIPE, SIG_DFL); // a reader that has had enough is no error to report
  signal(SIGXFSZ, SIG_IGN); // a file that cannot grow is one
  Options options;
  bool is_right = options_parse(&options, count, arguments);
  options.help |= count == 1 && isatty(STDIN_FILENO);
  int status = is_right ? dispatch(&options) : EXIT_USAGE;
  options_free(&options);
  return status;
}
