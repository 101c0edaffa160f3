// toy-lsp: the command line.
#include "loop.h"
#include "platform/events.h"

#include <stdio.h>

enum { WRONG_USAGE = 2 };

static const char USAGE[] =
    "usage: toy-lsp [--stdio]\n"
    "\n"
    "The language server for Toy and MLIR. An editor starts it, and speaks LSP 3.17 with it on\n"
    "standard input and output.\n"
    "\n"
    "  --stdio    Accepted for clients that pass it; there is no other transport\n"
    "  --version  Print the version\n"
    "  --help     Print this text\n";

// Long flags take one dash or two, as toyc's do.
static bool is_flag(const char *argument, const char *name) {
  return argument[0] == '-' && strcmp(argument + 1 + (argument[1] == '-'), name) == 0;
}

static int print(const char *text) {
  return fputs(text, stdout) < 0 || fflush(stdout) != 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int count, char **arguments) {
  for (int i = 1; i < count; i++) {
    if (is_flag(arguments[i], "help") || is_flag(arguments[i], "h"))
      return print(USAGE);
    if (is_flag(arguments[i], "version"))
      return print("toy-lsp " TOY_VERSION "\n");
    if (!is_flag(arguments[i], "stdio")) {
      fprintf(stderr, "toy-lsp: error: unknown argument '%s'\n%s", arguments[i], USAGE);
      return WRONG_USAGE;
    }
  }
  if (events_input_is_terminal())
    fputs("toy-lsp: waiting for LSP messages; an editor should start this program\n", stderr);
  Server *server = server_new();
  server->invoked_as = arguments[0];
  loop_run(server);
}
