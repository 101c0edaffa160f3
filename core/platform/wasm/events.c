#include "platform/events.h"

#include "platform/wasm/host.h"

struct Events {
  Turn *turn;
  void *data;
  Awaited awaited;
};

// How the host calls the functions that it has been handed.
__attribute__((export_name("call"))) int host_call(int (*function)(void *data), void *data) {
  return function(data);
}

Events *events_new(void) {
  return NEW(Events);
}

void events_delete(Events *self) {
  free(self);
}

// The host gives a turn for whatever any child does.
void events_watch(Events *self, const Child *child) {
  (void)self;
  (void)child;
}

static int take_turn(void *data) {
  Events *self = data;
  int state = host_stream_state();
  bool has_input = self->awaited.input && (state & HOST_HAS_INPUT);
  self->awaited = self->turn(self->data, (Happened){
                                             .has_input = has_input,
                                             .output_has_closed = state & HOST_OUTPUT_HAS_CLOSED,
                                             .must_end = state & HOST_MUST_END,
                                             .has_timed_out = !has_input,
                                         });
  int wanted =
      (self->awaited.input ? HOST_HAS_INPUT : 0) | (self->awaited.output ? HOST_HAS_ROOM : 0);
  return host_stream_state() & wanted ? 0 : self->awaited.milliseconds;
}

void events_serve(Events *self, Turn *turn, void *data) {
  *self = (Events){turn, data, {0}};
  host_serve(take_turn, self);
}

// The host removes the temporary folders of a program that is interrupted.
unsigned interruptions_hold(void) {
  return 0;
}

void interruptions_release(unsigned held) {
  (void)held;
}
