// `toy/passCatalog`: what each pass and stage is for.
#include "jobs/choice.h"
#include "methods.h"
#include "platform/system.h"

// The stages that no pass makes.
static const struct {
  const char *name, *summary;
} STAGES[] = {
    {"input", "The program as MLIR, before any pass."},
#if !TOY_WEB_ASSEMBLY
    {"llvm-ir", "The llvm dialect translated to LLVM's own IR; with -opt, LLVM optimizes it."},
    {"assembly", "The machine code that LLVM generates for this processor."},
#endif
};

static Json *push_entry(Json *array, const char *name, const char *summary) {
  Json *entry = json_push_object(array);
  json_set_string(entry, "name", name);
  json_set_string(entry, "summary", summary);
  return entry;
}

static void push_words(Json *array, const char *words) {
  for (Str word; (word = str_next_word(&words)).length;)
    json_push(array, json_from_text(word));
}

Json *handle_pass_catalog(Request *request) {
  PassChoice choice = {0};
  if (json_get(request->params, "textDocument") && request_prepare(request, NEEDS_STAGES))
    choice =
        pass_choice_read(request, request->params, json_get_string(request->params, "pipeline"));
  Catalog catalog = choice.tool ? tool_catalog(request, choice.tool, choice.consents)
                                : catalog_of_own_passes(&request->arena);
  if (request->error || request->is_deferred)
    return NULL;
  if (!catalog.count)
    return request_fail(request, ERROR_FAILED, "%s lists no passes in its help", choice.tool);
  Json *result = cJSON_CreateObject();
  Json *passes = json_set_array(result, "passes"), *stages = json_set_array(result, "stages");
  VEC_EACH (pass, &catalog) {
    Json *entry = push_entry(passes, pass->name, pass->summary);
    push_words(json_set_array(entry, "aliases"), pass->aliases);
    Json *options = json_set_array(entry, "options");
    VEC_EACH (option, &pass->options)
      push_entry(options, option->name, option->summary);
  }
  for (size_t i = 0; i < COUNT_OF(STAGES); i++)
    push_entry(stages, STAGES[i].name, STAGES[i].summary);
  return result;
}
