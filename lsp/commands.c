// `workspace/executeCommand`. Each command's first argument is a document's URI.
#include "methods.h"

static const struct {
  const char *name;
  Handler *handle;
} COMMANDS[] = {
    {"toy.run", handle_run},
    {"toy.showStage", handle_show_stage},
    {"toy.chooseInstance", handle_choose_instance},
    {"toy.showPipeline", handle_show_pipeline},
    {"toy.runTest", handle_run_test},
};

Json *command_names(void) {
  Json *names = cJSON_CreateArray();
  for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
    json_push(names, cJSON_CreateString(COMMANDS[i].name));
  return names;
}

Json *handle_command(Request *request) {
  const char *name = json_get_string(request->params, "command");
  if (!name)
    return request_expect(request, "command", "a string");
  for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
    if (strcmp(COMMANDS[i].name, name) == 0)
      return request_find_file(request, cJSON_GetStringValue(request_argument(request, 0)))
                 ? COMMANDS[i].handle(request)
                 : NULL;
  return request_fail(request, ERROR_INVALID_PARAMS, "unknown command '%s'", name);
}

Json *json_from_command(const OpenFile *file, const char *title, const char *name, ...) {
  Json *command = cJSON_CreateObject();
  json_set_string(command, "title", title);
  json_set_string(command, "command", name);
  Json *arguments = json_set_array(command, "arguments");
  va_list rest;
  va_start(rest, name);
  for (const char *argument = file->uri; argument; argument = va_arg(rest, const char *))
    json_push(arguments, cJSON_CreateString(argument));
  va_end(rest);
  return command;
}
