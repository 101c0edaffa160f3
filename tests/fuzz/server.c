// Feeds the server's messages. Each line of the input is the body of one, so that a mutation need
// not mend a length; a line that starts with `!` goes in as it is, with `~` for a line end.
//
// Jobs are queued and cancelled but never started, and no folder is ever searched.
#include "server.h"

#include "mutator.h"
#include "support/unicode.h"

#include <errno.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The search for a project's dialects starts its process at once, and not from the queue.
pid_t fork(void) {
  errno = EAGAIN;
  return -1;
}

static void add_line(Server *server, Str line) {
  Text bytes = {0};
  if (str_starts_with(line, "!")) {
    for (size_t i = 1; i < line.length; i++)
      text_add_str(&bytes, line.data[i] == '~' ? str_from("\r\n") : str_slice(line, i, i + 1));
  } else {
    text_printf(&bytes, "Content-Length: %zu\r\n\r\n", line.length);
    text_add_str(&bytes, line);
  }
  inbox_add(&server->inbox, text_str(&bytes));
  text_free(&bytes);
}

// Whatever came in, what goes out is framed JSON in valid UTF-8.
static void check_output(Str output) {
  Text valid = {0};
  unicode_add_valid(&valid, output);
  if (!str_equal(text_str(&valid), output))
    abort();
  text_free(&valid);
  Inbox replies = {0};
  inbox_add(&replies, output);
  for (const Message *reply = replies.first; reply; reply = reply->next)
    if (!json_get(reply->json, "jsonrpc"))
      abort();
  if (replies.unread.count)
    abort();
  inbox_free(&replies);
}

static void work(Server *server) {
  while (server_has_work(server)) {
    workspace_free(&server->workspace);
    server_step(server);
    check_output(outbox_unwritten(&server->outbox));
    outbox_free(&server->outbox);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Server *server = server_new();
  for (Str rest = {(const char *)data, size}; rest.length;) {
    size_t end = str_find(rest, "\n");
    add_line(server, str_slice(rest, 0, end));
    rest = str_after(rest, MIN(end + 1, rest.length));
    if (!str_starts_with(rest, " ")) // an indented message arrives with the one before
      work(server);
  }
  server_delete(server);
  return 0;
}
