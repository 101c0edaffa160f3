// Regions, their blocks, and the ops of a whole text.
#include "ir/mutation.h"
#include "ir/text/value_scope.h"

// label ('(' (value ':' type),* ')')? ':'
static void read_block_header(Reader *self, Region *region) {
  Range label = reader_advance(self);
  Block *block = value_scope_label(self, label, true);
  region_insert_block(region, block, NULL);
  self->builder = builder_at_end(&self->builder, block);
  bool has_arguments = reader_accept(self, '(');
  while (has_arguments && reader_list_continues(self, block->arguments.count, ')')) {
    if (!reader_at(self, TOKEN_VALUE)) {
      reader_expected(self, "a name such as '%%x'");
      break;
    }
    Range name = reader_advance(self);
    reader_expect(self, ':');
    value_scope_define(self, name, block_add_argument(self->builder.arena, block, read_type(self)),
                       1);
    read_location(self);
  }
  reader_expect(self, ':');
  block->header = range_new(label.start, reader_previous_end(self));
  if (!self->failed)
    return;
  reader_note_trouble(self, label.start);
  self->failed = false;
  self->may_lack_names = true;
  while (!reader_at_line_start(self) && !reader_at(self, TOKEN_END))
    reader_advance(self);
}

// Where an item's braces do not balance, its indentation tells which region is at fault.
static bool follows_indentation(const Reader *self) {
  return self->lacks_brace && !self->syntax_errors && reader_at_line_start(self) &&
         !reader_at(self, TOKEN_LABEL) && !reader_at(self, TOKEN_END);
}

static void read_blocks(Reader *self, const Draft *draft, Region *region, Range open) {
  bool is_indented = follows_indentation(self);
  size_t outer = is_indented ? reader_indentation_at(self, draft->name.start) : 0;
  is_indented =
      is_indented && reader_indentation_at(self, reader_peek(self, 0)->range.start) > outer;
  while (!reader_at(self, TOKEN_END)) {
    if (is_indented && follows_indentation(self) &&
        reader_indentation_at(self, reader_peek(self, 0)->range.start) + reader_at(self, '}') <=
            outer)
      break;
    if (reader_at(self, '}')) {
      bool starts_line = reader_at_line_start(self);
      Range close = reader_advance(self);
      if (is_indented && !starts_line && follows_indentation(self) &&
          reader_indentation_at(self, reader_peek(self, 0)->range.start) + reader_at(self, '}') >
              outer)
        reader_fail(self, CODE_SYNTAX, close, "expected no '}' here: the region of '%s' goes on",
                    draft->info->name);
      return;
    }
    if (reader_at(self, TOKEN_LABEL))
      read_block_header(self, region);
    else
      read_operation(self);
  }
  Diagnostic *error = reader_fail(self, CODE_SYNTAX, self->tokens[self->next - 1].range,
                                  "expected '}' to close the region of '%s'", draft->info->name);
  diagnostics_note(self->diagnostics, error, open, "the region starts here");
}

Region *read_region(Reader *self, Draft *draft, Arguments arguments) {
  Region *region = draft_add_region(self, draft);
  Range open = reader_peek(self, 0)->range;
  if (!reader_at(self, '{'))
    reader_expect(self, '{');
  if (!reader_check_depth(self, self->region_depth + 1))
    return region;
  self->region_depth++;
  self->uncovered = NULL;
  self->is_tentative = self->may_give_up = false;
  reader_advance(self);

  Builder outside = self->builder;
  ValueScope scope;
  value_scope_enter(self, &scope, draft->name.start, draft->info->traits & ISOLATING_TRAITS);
  VEC_EACH (name, &draft->introduced)
    value_scope_excuse(self, name->name);
  if (arguments.count || (!reader_at(self, TOKEN_LABEL) && !reader_at(self, '}'))) {
    Block *entry = region_add_block(outside.arena, region, NULL, (Types){0});
    entry->header = range_at(open.end);
    self->builder = builder_at_end(&outside, entry);
    VEC_EACH (argument, &arguments)
      value_scope_define(self, argument->name,
                         block_add_argument(outside.arena, entry, argument->type), 1);
  }
  bool was_in_opaque_op = self->is_in_opaque_op, was_in_function = self->is_in_function;
  self->is_in_opaque_op = draft->info->traits & OP_OPAQUE;
  self->is_in_function =
      !(draft->info->traits & OP_MODULE) &&
      (was_in_function || (draft->info->traits & OP_FUNCTION) || draft->has_signature);
  const char *outer_dialect = self->default_dialect;
  self->default_dialect = draft->info->default_dialect;
  read_blocks(self, draft, region, open);
  region->range = range_new(open.start, reader_previous_end(self));
  self->default_dialect = outer_dialect;
  self->is_in_function = was_in_function;
  self->is_in_opaque_op = was_in_opaque_op;
  value_scope_leave(self);
  self->builder = outside;
  self->region_depth--;
  return region;
}

void read_terminated_region(Reader *self, Draft *draft, Arguments arguments) {
  Region *region = read_region(self, draft, arguments);
  Block *block =
      region->last ? region->last : region_add_block(self->builder.arena, region, NULL, (Types){0});
  if (op_has_trait(block->last, OP_TERMINATOR | OP_BROKEN) ||
      (block->last && strcmp(block->last->info->name, draft->info->terminator->name) == 0))
    return;
  Builder builder = builder_at_end(&self->builder, block);
  builder.range = draft->name;
  build_effect(&builder, draft->info->terminator, NO_VALUES);
}

void read_operations(Reader *self) {
  ValueScope scope;
  value_scope_enter(self, &scope, 0, true);
  while (!reader_at(self, TOKEN_END))
    read_operation(self);
  value_scope_leave(self);
  map_free(&self->later_names);
}
