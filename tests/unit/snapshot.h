// All that the editor features can learn of a unit, as text that can be compared.
#pragma once

#include "harness.h"

static inline void add_range(Text *out, Range range) {
  text_printf(out, " %u-%u", range.start, range.end);
}

static inline void add_mentions(Text *out, const Item *item) {
  VEC_EACH (each, &item->mentions) {
    const Mention *mention = *each;
    text_printf(out, "mention %d %d %d %d %s %s %s", mention->kind, mention->defines,
                mention->is_used, mention->is_typed_by_use,
                mention->value ? mention->value->type->name : "-",
                mention->op ? mention->op->info->name : "-",
                mention->struct_name ? mention->struct_name : "-");
    add_range(out, mention->range);
    add_range(out, mention->extent);
    if (mention->definition)
      add_range(out, mention->definition->range);
    text_add_char(out, '\n');
  }
}

static inline void add_instances(Text *out, const Function *function) {
  VEC_EACH (instance, &function->instances) {
    instance_describe(out, *instance);
    text_printf(out, " called %zu times:", (*instance)->call_count);
    EACH_NESTED_OP (op, function->source.op)
      if (op->result_count)
        text_printf(out, " %s", instance_type(*instance, op_result(op))->name);
    text_add_char(out, '\n');
  }
}

static inline void add_operand(Text *out, const Value *value) {
  text_printf(out, " %s #%u", value->type->name, value->index);
  if (value_block(value))
    add_range(out, value->op ? value->op->range : value->block->header);
}

// Broken IR has no printed form, so its ops are listed.
static inline void add_operations(Text *out, const Unit *unit, const Item *item) {
  EACH_NESTED_OP (op, item->holder) {
    text_add(out, op->info->name);
    add_range(out, op->range);
    for (size_t i = 0; i < op->operand_count; i++)
      add_operand(out, op_operand(op, i));
    for (size_t i = 0; i < op->region_count; i++) {
      add_range(out, op->regions[i]->range);
      EACH_BLOCK (block, op->regions[i])
        add_range(out, block->header);
    }
    attr_print_dictionary(out, op->attrs);
    text_add_char(out, '\n');
    if (shapes_function(&unit->shapes, op))
      add_instances(out, shapes_function(&unit->shapes, op));
  }
}

static inline Text snapshot(const Unit *unit) {
  Text out = {0};
  add_diagnostics(&out, unit);
  VEC_EACH (diagnostic, &unit->diagnostics.list)
    if ((*diagnostic)->fix_title)
      add_range(&out, (*diagnostic)->fix.range);
  VEC_EACH (item, &unit->document->items) {
    text_printf(&out, "item %d %zu %zu", (*item)->kind, (*item)->section, (*item)->scope);
    add_range(&out, (*item)->range);
    text_add_char(&out, '\n');
    add_mentions(&out, *item);
    add_operations(&out, unit, *item);
  }
  if (!diagnostics_first_error(&unit->diagnostics, PHASE_NAMES))
    add_ir(&out, unit, false);
  return out;
}

// Spaces do not tell opaque types apart, and such a type is shown as it was first read.
static inline void drop_spaces_in_opaque_types(Text *text) {
  size_t kept = 0, depth = 0;
  bool is_in_name = false;
  for (size_t i = 0; i < text->count; i++) {
    char c = text->items[i];
    depth = c == '\n' ? 0 : depth + (c == '<' && (is_in_name || depth)) - (c == '>' && depth);
    is_in_name = c == '!' || (is_in_name && (char_is_word(c) || c == '.'));
    if (c != ' ' || !depth)
      text->items[kept++] = c;
  }
  text_truncate(text, kept);
}

static inline bool equals_fresh_open(const Unit *unit) {
  Unit *fresh = unit_open(unit->document->language, source_str(unit_source(unit)));
  Text got = snapshot(unit), wanted = snapshot(fresh);
  drop_spaces_in_opaque_types(&got);
  drop_spaces_in_opaque_types(&wanted);
  bool equal = CHECK_TEXT(text_string(&got), text_string(&wanted));
  text_free(&got);
  text_free(&wanted);
  unit_delete(fresh);
  return equal;
}
