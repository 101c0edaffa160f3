#include "ir/listener.h"

static void gather(Listener *listener, Event event) {
  if (event.kind == EVENT_ADDED)
    vec_push(&((Additions *)listener)->ops, event.op);
}

Additions additions_new(Listener *next) {
  return (Additions){.listener = {gather, .next = next}};
}
