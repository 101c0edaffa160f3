// The server's state, and its work one step at a time. Bytes come in through the inbox and leave
// through the outbox; only loop.c waits for anything.
#pragma once

#include "client.h"
#include "jobs/catalogs.h"
#include "jobs/consent.h"
#include "jobs/scratch.h"
#include "open_file.h"
#include "settings.h"
#include "wire/inbox.h"
#include "wire/outbox.h"
#include "workspace.h"

typedef enum { SERVER_STARTING, SERVER_SERVING, SERVER_SHUT_DOWN } ServerState;

// The client's answer to a request of ours.
typedef struct {
  int64_t id; // above 0
  const Json *result;
  bool is_error;
} Response;

typedef struct {
  const char *invoked_as; // main's first argument, or NULL
  ServerState state;
  bool must_exit;
  Inbox inbox;
  Outbox outbox;
  Client client;
  Settings settings;
  Settings initial_settings;     // what holds where the configuration says nothing
  int64_t configuration_request; // the id of the latest one
  Registry *registry;            // of the files that have only the built-in dialects
  OpenFiles files;
  Workspace workspace;
  Vec(struct Job *) jobs; // in the order of their requests
  Consents consents;
  Catalogs catalogs;
  Dialects dialects;
  int64_t next_watch; // when to look at the disk again
  Scratch scratch;
  Text shown_path;      // of the latest file that the editor was to open
  int64_t show_request; // the id of that request
} Server;

Server *server_new(void);
void server_delete(Server *self);

// Whether server_step has something to do now.
bool server_has_work(const Server *self);
// Handles the waiting messages up to one request, or else publishes one file's diagnostics.
void server_step(Server *self);
// For a request that was postponed.
void server_handle_again(Server *self, const Json *message);
// Made on first use, so that the reply to `initialize` does not wait for it.
Registry *server_registry(Server *self);
