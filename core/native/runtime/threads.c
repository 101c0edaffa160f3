// A pool of workers that start at the first need and then stay, since waking one is far cheaper.
#include "threads.h"

#include "platform/machine.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

// Between jobs a worker stays awake for about a millisecond, in case another follows.
enum { MOST_WORKERS = 255, POLLS_BEFORE_SLEEP = 4000, ALIGNMENT = 64 };

typedef struct {
  pthread_t thread;
  void *scratch;
  int64_t scratch_bytes;
} Worker;

static struct {
  atomic_flag is_taken; // by one caller; any other does its work alone meanwhile
  pthread_mutex_t lock;
  pthread_cond_t wake;
  Worker workers[MOST_WORKERS];
  int64_t worker_count, cores;

  ToyTask *task;
  void *arguments;
  int64_t count, helpers, scratch_bytes;
  atomic_llong next, job_number;
  atomic_int inside, sleeping; // workers that may be looking at the job, and that need a signal
  atomic_bool is_open, is_ending;
} pool = {ATOMIC_FLAG_INIT, PTHREAD_MUTEX_INITIALIZER, .wake = PTHREAD_COND_INITIALIZER};

static void take_tasks(void *scratch) {
  for (int64_t index; (index = atomic_fetch_add(&pool.next, 1)) < pool.count;)
    pool.task(pool.arguments, index, scratch);
}

static long long wait_for_job(long long seen) {
  for (int i = 0; i < POLLS_BEFORE_SLEEP && pool.job_number == seen; i++)
    sched_yield();
  if (pool.job_number == seen) {
    pthread_mutex_lock(&pool.lock);
    pool.sleeping++;
    while (pool.job_number == seen)
      pthread_cond_wait(&pool.wake, &pool.lock);
    pool.sleeping--;
    pthread_mutex_unlock(&pool.lock);
  }
  return pool.job_number;
}

static void announce_job(void) {
  pool.job_number++;
  if (pool.sleeping) {
    pthread_mutex_lock(&pool.lock);
    pthread_cond_broadcast(&pool.wake);
    pthread_mutex_unlock(&pool.lock);
  }
}

static bool provide_scratch(Worker *self) {
  if (self->scratch_bytes < pool.scratch_bytes) {
    free(self->scratch);
    self->scratch =
        aligned_alloc(ALIGNMENT, ((size_t)pool.scratch_bytes / ALIGNMENT + 1) * ALIGNMENT);
    self->scratch_bytes = self->scratch ? pool.scratch_bytes : 0;
  }
  return self->scratch_bytes >= pool.scratch_bytes;
}

static void *work(void *argument) {
  Worker *self = argument;
  for (long long seen = 0; seen = wait_for_job(seen), !pool.is_ending;) {
    pool.inside++;
    if (pool.is_open && self - pool.workers < pool.helpers && provide_scratch(self))
      take_tasks(self->scratch);
    pool.inside--;
  }
  return NULL;
}

// A forked child has none of its parent's threads.
static void forget_workers(void) {
  pool.worker_count = pool.inside = pool.sleeping = 0;
  pool.is_open = false;
  pthread_mutex_init(&pool.lock, NULL);
  pthread_cond_init(&pool.wake, NULL);
  atomic_flag_clear(&pool.is_taken);
}

// The workers' code goes away when a library is unloaded.
__attribute__((destructor)) static void stop_workers(void) {
  if (atomic_flag_test_and_set(&pool.is_taken))
    return;
  pool.is_ending = true;
  announce_job();
  for (Worker *worker = pool.workers; worker < pool.workers + pool.worker_count; worker++) {
    pthread_join(worker->thread, NULL);
    free(worker->scratch);
  }
}

// Signals from outside belong to the program's own threads.
static void start_workers(int64_t wanted) {
  sigset_t blocked, before;
  sigfillset(&blocked);
  sigdelset(&blocked, SIGSEGV);
  sigdelset(&blocked, SIGFPE);
  pthread_sigmask(SIG_SETMASK, &blocked, &before);
  for (; pool.worker_count < wanted; pool.worker_count++) {
    Worker *worker = &pool.workers[pool.worker_count];
    if (pthread_create(&worker->thread, NULL, work, worker))
      break;
  }
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static int64_t count_helpers(int64_t count, int64_t threads) {
  if (!pool.cores) {
    pool.cores = machine_core_count();
    pthread_atfork(NULL, NULL, forget_workers);
  }
  threads = threads > 0 ? threads : pool.cores;
  threads = threads < count ? threads : count;
  return threads <= MOST_WORKERS ? threads - 1 : MOST_WORKERS;
}

// Weak and hidden, so that several objects that hold a copy can be linked together.
__attribute__((weak, visibility("hidden"))) void toyrt_parallel_for(ToyTask *task, void *arguments,
                                                                    int64_t count, int64_t threads,
                                                                    void *scratch,
                                                                    int64_t scratch_bytes) {
  if (atomic_flag_test_and_set(&pool.is_taken)) {
    for (int64_t index = 0; index < count; index++)
      task(arguments, index, scratch);
    return;
  }
  pool.task = task;
  pool.arguments = arguments;
  pool.count = count;
  pool.scratch_bytes = scratch_bytes;
  pool.helpers = count_helpers(count, threads);
  pool.next = 0;
  pool.is_open = true;
  announce_job();
  if (pool.worker_count < pool.helpers)
    start_workers(pool.helpers);
  take_tasks(scratch);
  pool.is_open = false;
  while (pool.inside)
    sched_yield();
  atomic_flag_clear(&pool.is_taken);
}
