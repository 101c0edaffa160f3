// What an event loop waits for: standard input and output, children, and signals.
#pragma once

#include "platform/process.h"

typedef struct Events Events;

// Takes over standard input and output, which no longer block, and the signals: a request to end
// becomes an event, and a write that cannot be done fails instead of ending the process. There can
// be one at a time. NULL if a stream is closed or no descriptor is left.
Events *events_new(void);
// Gives the streams back as they were. A request to end has no effect from here on.
void events_delete(Events *self);

typedef struct {
  bool input, end_of_input;
  bool output; // room for more
  int milliseconds;
} Awaited;

typedef struct {
  bool has_input; // or its end
  bool output_has_closed, must_end, has_timed_out;
} Happened;

// The next wait also ends when this child has written something. Any wait does when one has ended.
void events_watch(Events *self, const Child *child);

// Deals with what has happened, and says what to wait for next; or it ends the process.
typedef Awaited Turn(void *data, Happened happened);

_Noreturn void events_serve(Events *self, Turn *turn, void *data);

typedef struct {
  size_t count;   // 0 when the stream is not ready
  bool has_ended; // or failed
} Transfer;

Transfer events_read_input(char *bytes, size_t size);
Transfer events_write_output(Str bytes);
bool events_input_is_terminal(void);

// For a program with no event loop that has something to clean up: between these two, a request to
// end waits. Pass the second what the first returned.
unsigned interruptions_hold(void);
void interruptions_release(unsigned held);
