#include "native/guard.h"

#include "support/memory.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { HANDLER_STACK_BYTES = 1 << 16, FLUSH_SECONDS = 1 };
// What tells the watching thread that the program has returned. By default it is ignored.
#define ALL_DONE SIGURG

static const int FATAL_SIGNALS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
static const int REQUESTS_TO_END[] = {SIGINT, SIGTERM, SIGHUP};

// Toy cannot come here, but MLIR can index outside a buffer or divide by zero.
static void report_crash(int number) {
  const char *cause =
      number == SIGFPE    ? "it divided an integer by zero, or the quotient overflowed"
      : number == SIGABRT ? "it aborted, or freed memory wrongly"
      : number == SIGILL || number == SIGTRAP
          ? "it reached unreachable code, or an instruction that this processor lacks"
          : "it reached outside its buffers, or ran out of stack";
  fflush(stdout);
  dprintf(STDERR_FILENO, "toyc: error: the program crashed: %s\n", cause);
  _exit(1);
}

static pthread_t watcher; // a signal's handler can be given no argument

static void tell_watcher(int number) {
  pthread_kill(watcher, number);
}

// A handler could interrupt the program in the middle of printing. A thread can wait for the lock
// on the stream instead, and keeps it so that the output ends with a whole piece.
static void *flush_when_asked_to_end(void *requests) {
  int number;
  if (sigwait(requests, &number) != 0 || number == ALL_DONE)
    return NULL;
  alarm(FLUSH_SECONDS); // ends the process if nobody reads its output
  flockfile(stdout);
  fflush(stdout);
  signal(number, SIG_DFL);
  pthread_sigmask(SIG_UNBLOCK, requests, NULL);
  raise(number);
  return NULL;
}

// One that is ignored, as under nohup, stays so.
static sigset_t heeded_requests(void) {
  sigset_t requests;
  sigemptyset(&requests);
  sigaddset(&requests, ALL_DONE);
  for (size_t i = 0; i < COUNT_OF(REQUESTS_TO_END); i++) {
    struct sigaction action;
    if (sigaction(REQUESTS_TO_END[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL)
      sigaddset(&requests, REQUESTS_TO_END[i]);
  }
  return requests;
}

static void handle_requests(const sigset_t *requests, void (*handler)(int)) {
  struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
  for (size_t i = 0; i < COUNT_OF(REQUESTS_TO_END); i++)
    if (sigismember(requests, REQUESTS_TO_END[i]))
      sigaction(REQUESTS_TO_END[i], &action, NULL);
}

static void call_watched(int (*entry)(void)) {
  sigset_t requests = heeded_requests(), before;
  pthread_sigmask(SIG_BLOCK, &requests, &before); // for the new thread to inherit
  bool is_watched = pthread_create(&watcher, NULL, flush_when_asked_to_end, &requests) == 0;
  if (is_watched)
    handle_requests(&requests, tell_watcher);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  entry();
  if (is_watched) {
    handle_requests(&requests, SIG_DFL);
    pthread_kill(watcher, ALL_DONE);
    pthread_join(watcher, NULL);
  }
}

void call_guarded(int (*entry)(void)) {
  stack_t stack = {.ss_sp = memory_new(HANDLER_STACK_BYTES, 1), .ss_size = HANDLER_STACK_BYTES},
          old_stack;
  struct sigaction action = {.sa_handler = report_crash,
                             .sa_flags = (int)(SA_ONSTACK | SA_RESETHAND)};
  struct sigaction old[COUNT_OF(FATAL_SIGNALS)];
  sigaltstack(&stack, &old_stack);
  for (size_t i = 0; i < COUNT_OF(FATAL_SIGNALS); i++)
    sigaction(FATAL_SIGNALS[i], &action, &old[i]);
  call_watched(entry);
  for (size_t i = 0; i < COUNT_OF(FATAL_SIGNALS); i++)
    sigaction(FATAL_SIGNALS[i], &old[i], NULL);
  sigaltstack(&old_stack, NULL);
  free(stack.ss_sp);
}
