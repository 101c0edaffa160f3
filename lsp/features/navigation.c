// From a name to its other mentions: definition, references, highlights and rename.
#include "methods.h"
#include "wire/uri.h"

enum { ACCESS_READ = 2, ACCESS_WRITE = 3 };

static Json *locations(Request *request, bool with_definitions, bool with_uses) {
  References references = ide_references(request->unit, &request->arena, request->offset);
  Json *result = cJSON_CreateArray();
  VEC_EACH (reference, &references)
    if (reference->defines ? with_definitions : with_uses)
      json_push(result, json_from_location(request->file, reference->range));
  return result;
}

Json *handle_definition(Request *request) {
  Defined defined = ide_defined_at(request->unit, &request->arena, request->offset);
  if (!defined.name)
    return locations(request, true, false);
  Json *result = cJSON_CreateArray();
  json_push(result, json_from_home(&request->arena, defined.home));
  return result;
}

Json *handle_references(Request *request) {
  Defined defined = ide_defined_at(request->unit, &request->arena, request->offset);
  if (defined.name)
    return uses_in_workspace(request, defined.name);
  return locations(request, json_is_true(request->params, "context.includeDeclaration"), true);
}

Json *handle_document_highlight(Request *request) {
  References references = ide_references(request->unit, &request->arena, request->offset);
  Json *result = cJSON_CreateArray();
  VEC_EACH (reference, &references) {
    Json *highlight = json_push_object(result);
    request_set_range(request, highlight, "range", reference->range);
    json_set_integer(highlight, "kind", reference->defines ? ACCESS_WRITE : ACCESS_READ);
  }
  return result;
}

Json *handle_prepare_rename(Request *request) {
  Rename rename = ide_rename(request->unit, &request->arena, request->offset, NULL);
  if (rename.error)
    return request_fail(request, ERROR_FAILED, "%s", rename.error);
  Json *result = cJSON_CreateObject();
  request_set_range(request, result, "range", rename.range);
  json_set(result, "placeholder",
           json_from_text(str_range(source_str(unit_source(request->unit)), rename.range)));
  return result;
}

Json *handle_rename(Request *request) {
  const char *name = json_get_string(request->params, "newName");
  if (!name)
    return request_expect(request, "newName", "a string");
  Rename rename = ide_rename(request->unit, &request->arena, request->offset, name);
  if (rename.error)
    return request_fail(request, ERROR_FAILED, "%s", rename.error);
  return json_from_workspace_edit(request->file, rename.edits);
}
