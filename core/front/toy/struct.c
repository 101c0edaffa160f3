// Struct definitions, and the types of the names that items declare.
#include "dialects/toy.h"
#include "front/toy/build.h"

const Item *toy_mention_item(Document *document, Item *item, MentionKind kind, Range range) {
  const Mention *mention = mentions_add(&item->mentions, &item->arena, kind, range);
  const Item *found = map_get(kind == MENTION_STRUCT ? &toy_file(document)->structs
                                                     : &toy_file(document)->functions,
                              str_range(item_text(document, item), range));
  if (!found)
    arena_push(&item->arena, &toy_item(item)->signature->unresolved, mention);
  return found;
}

ToyType toy_binding_type(Document *document, Item *item, const ToyNode *node) {
  Context *context = document->context;
  ToyType unknown = {type_unknown(context), NULL};
  if (!range_length(node->struct_name)) {
    if (!node->literal)
      return range_length(node->shape) ? unknown : (ToyType){toy_generic_type(context), NULL};
    return (ToyType){node->literal->rank && !node->literal->names
                         ? type_shaped(context, TYPE_TENSOR, literal_shape(node->literal),
                                       type_float(context, 64))
                         : toy_generic_type(context),
                     NULL};
  }
  const Item *definition = toy_mention_item(document, item, MENTION_STRUCT, node->struct_name);
  if (!definition)
    return unknown;
  if (toy_item(definition)->syntax->link_state == LINKED)
    return (ToyType){toy_item(definition)->signature->result.type,
                     arena_string(&item->arena, toy_item(definition)->syntax->name)};
  diagnostics_add(&item->diagnostics, CODE_TYPE, node->struct_name,
                  "recursive struct: '%s' would contain itself%s%s",
                  toy_item(definition)->syntax->name.data, definition == item ? "" : ", through ",
                  definition == item ? "" : toy_item(item)->syntax->name.data);
  return unknown;
}

static void add_field(Document *document, Item *item, const ToyNode *node, Map *fields) {
  Str name = str_range(item_text(document, item), node->name);
  ToyMember field = {arena_string(&item->arena, name), toy_binding_type(document, item, node)};
  Mention *mention = mentions_add(&item->mentions, &item->arena, MENTION_FIELD, node->name);
  mention->defines = true;
  mention->extent = node->range;
  mention->struct_name = toy_item(item)->syntax->name.data;

  const Mention *first = map_get(fields, name);
  if (first) {
    Diagnostic *error = diagnostics_add(&item->diagnostics, CODE_REDEFINITION, node->name,
                                        "redefinition of the field '%s'", field.name);
    diagnostics_note(&item->diagnostics, error, first->range, "first defined here");
    field.type.type = type_unknown(document->context);
  } else if (node->literal && node->literal->rank) {
    Diagnostic *error = diagnostics_add(&item->diagnostics, CODE_TYPE, node->shape,
                                        "a field cannot declare a shape: it has that of its value");
    diagnostics_fix(&item->diagnostics, error, node->shape, str_from(""), "Remove the shape");
    field.type.type = toy_generic_type(document->context);
  }
  map_put(fields, name, first ? first : mention);
  arena_push(&item->arena, &toy_item(item)->signature->members, field);
}

static int by_name(const void *a, const void *b) {
  return strcmp((*(const ToyMember *const *)a)->name, (*(const ToyMember *const *)b)->name);
}

static void sort_fields(Arena *arena, ToySignature *signature) {
  signature->by_name = ARENA_ARRAY(arena, const ToyMember *, signature->members.count);
  for (size_t i = 0; i < signature->members.count; i++)
    signature->by_name[i] = &signature->members.items[i];
  qsort(signature->by_name, signature->members.count, sizeof(ToyMember *), by_name);
}

const ToyMember *toy_find_field(const ToySignature *signature, const char *name) {
  const ToyMember *wanted = &(ToyMember){.name = name};
  const ToyMember **found =
      bsearch(&wanted, signature->by_name, signature->members.count, sizeof(ToyMember *), by_name);
  return found ? *found : NULL;
}

void toy_build_struct(Document *document, Item *item, Builder builder) {
  const ToySyntax *syntax = toy_item(item)->syntax;
  Map fields = {0};
  VEC_EACH (node, &syntax->nodes)
    add_field(document, item, node, &fields);
  map_free(&fields);
  sort_fields(&item->arena, toy_item(item)->signature);

  TypeList members = {0};
  size_t bytes = 0, depth = 0;
  bool is_known = !syntax->has_broken_header;
  VEC_EACH (field, &toy_item(item)->signature->members) {
    vec_push(&members, field->type.type);
    bytes += field->type.type->name_length;
    depth = MAX(depth, type_is_toy_struct(field->type.type) ? field->type.type->depth : 0);
    is_known &= field->type.type->kind != TYPE_UNKNOWN;
  }
  if (is_known && !members.count)
    diagnostics_add(&item->diagnostics, CODE_TYPE, syntax->name_range,
                    "the struct '%s' needs at least one field", syntax->name.data);
  else if (bytes > LIMIT_TYPE_BYTES || depth > LIMIT_NESTING + 1)
    diagnostics_add(&item->diagnostics, CODE_LIMIT, syntax->name_range,
                    "'%s' is past the limit of %d levels of nesting, or of 1 MiB as a type",
                    syntax->name.data, LIMIT_NESTING);
  is_known &= members.count && bytes <= LIMIT_TYPE_BYTES && depth <= LIMIT_NESTING + 1;
  toy_item(item)->signature->result.type =
      is_known ? type_struct(builder.context, &TOY_STRUCT_TYPE, TYPES_OF(members))
               : type_unknown(builder.context);
  vec_free(&members);
}
