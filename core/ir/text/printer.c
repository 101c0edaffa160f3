#include "ir/text/printer.h"

#include "ir/text/format.h"
#include "ir/text/opaque.h"
#include "ir/text/value_names.h"

void print_text(Printer *self, const char *text) {
  text_add(self->out, text);
}

const char *printer_value_name(const Printer *self, const Value *value) {
  return name_scope_find(self->names, value);
}

void print_value(Printer *self, const Value *value) {
  print_text(self, printer_value_name(self, value));
}

void print_values(Printer *self, Values values) {
  for (size_t i = 0; i < values.count; i++) {
    text_add_comma(self->out, i);
    print_value(self, values.items[i]);
  }
}

void print_type(Printer *self, const Type *type) {
  // What an opaque op gives has no type that we know, unless a use of it says one.
  print_text(self, type->kind == TYPE_UNKNOWN ? "none" : type->name);
}

void print_types(Printer *self, Types types) {
  for (size_t i = 0; i < types.count; i++) {
    text_add_comma(self->out, i);
    print_type(self, types.items[i]);
  }
}

static void print_results(Printer *self, Types types) {
  bool is_bare = types.count == 1 && types.items[0]->kind != TYPE_FUNCTION;
  print_text(self, is_bare ? "" : "(");
  print_types(self, types);
  print_text(self, is_bare ? "" : ")");
}

void print_function_type(Printer *self, Types inputs, Types results) {
  print_text(self, "(");
  print_types(self, inputs);
  print_text(self, ") -> ");
  print_results(self, results);
}

void print_operands(Printer *self, const Op *op, Segment operands) {
  for (size_t i = 0; i < operands.count; i++) {
    text_add_comma(self->out, i);
    print_value(self, op_operand(op, operands.first + i));
  }
}

void print_operand_types(Printer *self, const Op *op, Segment operands) {
  for (size_t i = 0; i < operands.count; i++) {
    text_add_comma(self->out, i);
    print_type(self, op_operand_type(op, operands.first + i));
  }
}

void print_typed_operands(Printer *self, const Op *op, Segment operands) {
  print_operands(self, op, operands);
  print_text(self, " : ");
  print_operand_types(self, op, operands);
}

void print_result_types(Printer *self, const Op *op) {
  print_results(self, values_types(&self->arena, op_results(&self->arena, op)));
}

void print_signature(Printer *self, const Op *op) {
  print_text(self, "(");
  print_operand_types(self, op, operands_from(op, 0));
  print_text(self, ") -> ");
  print_result_types(self, op);
}

static bool is_inherent(const Op *op, const char *name) {
  VEC_EACH (field, &op->info->attrs)
    if (strcmp(field->name, name) == 0)
      return true;
  return op_has_trait(op, OP_OPAQUE)
             ? opaque_is_property(op, name)
             : str_is_one_of(str_from(name), SEGMENT_SIZES " " RESULT_SEGMENT_SIZES);
}

typedef bool AttrFilter(const Op *op, const char *name, const char *elided);

static void print_dictionary(Printer *self, const Op *op, const char *prefix, const char *suffix,
                             AttrFilter *is_shown, const char *elided) {
  Vec(NamedAttr) shown = {0};
  VEC_EACH (attr, &op->attrs)
    if (is_shown(op, attr->name, elided) && !opaque_is_reserved(attr->name))
      vec_push(&shown, *attr);
  if (shown.count) {
    print_text(self, prefix);
    attr_print_dictionary(self->out, (NamedAttrs){shown.items, shown.count});
    print_text(self, suffix);
  }
  vec_free(&shown);
}

static bool is_not_elided(const Op *op, const char *name, const char *elided) {
  if (!op_has_trait(op, OP_LOADED))
    return strcmp(name, SEGMENT_SIZES) != 0 && !str_is_one_of(str_from(name), elided);
  VEC_EACH (field, &op->info->attrs)
    if (strcmp(field->name, name) == 0 && attr_is_spelled(op_attr(op, name), field->default_text))
      return false;
  return !str_is_one_of(str_from(name), elided);
}

static bool is_shown_property(const Op *op, const char *name, const char *elided) {
  return is_inherent(op, name) && is_not_elided(op, name, elided);
}

static bool is_property(const Op *op, const char *name, const char *elided) {
  (void)elided;
  return is_inherent(op, name);
}

static bool is_discardable(const Op *op, const char *name, const char *elided) {
  return !is_inherent(op, name) && strcmp(name, elided) != 0;
}

void print_attrs(Printer *self, const Op *op, const char *prefix, const char *elided) {
  print_dictionary(self, op, prefix, "", is_not_elided, elided);
}

void print_properties(Printer *self, const Op *op, const char *elided) {
  print_dictionary(self, op, " <", ">", is_shown_property, elided);
}

void print_discardable_attrs(Printer *self, const Op *op, const char *prefix) {
  print_dictionary(self, op, prefix, "", is_discardable, OPAQUE_PROPERTIES);
}

void print_label(Printer *self, const Block *block) {
  print_text(self, name_scope_find(self->names, block));
}

static void new_line(Printer *self, size_t indent) {
  text_add_char(self->out, '\n');
  text_add_repeated(self->out, ' ', indent * 2);
  self->line++;
}

void print_new_line(Printer *self) {
  new_line(self, self->indent);
}

static void print_block_header(Printer *self, const Block *block) {
  new_line(self, self->indent);
  print_label(self, block);
  VEC_EACH (argument, &block->arguments) {
    print_text(self, (*argument)->index ? ", " : "(");
    print_value(self, *argument);
    print_text(self, ": ");
    print_type(self, (*argument)->type);
  }
  print_text(self, block->arguments.count ? "):" : ":");
}

static void print_op(Printer *self, const Op *op);

void print_region(Printer *self, const Region *region, unsigned style) {
  print_text(self, "{");
  EACH_BLOCK (block, region) {
    bool has_header = block->arguments.count || (!block->first && !(style & REGION_HIDE_EMPTY));
    if (block != region->first || ((style & REGION_SHOW_ARGUMENTS) && has_header))
      print_block_header(self, block);
    self->indent++;
    EACH_OP (op, block) {
      if ((style & REGION_HIDE_TERMINATOR) && op == block->last && !op->operand_count &&
          !op->attrs.count && !op->result_count && op_has_trait(op, OP_TERMINATOR))
        continue;
      new_line(self, self->indent);
      print_op(self, op);
    }
    self->indent--;
  }
  new_line(self, self->indent);
  print_text(self, "}");
}

static void print_generic(Printer *self, const Op *op) {
  attr_print_quoted(self->out, str_from(op->info->name));
  print_text(self, "(");
  print_operands(self, op, operands_from(op, 0));
  print_text(self, ")");
  for (size_t i = 0; i < op->successor_count; i++) {
    print_text(self, i ? ", " : "[");
    print_label(self, op->successors[i]);
  }
  print_text(self, op->successor_count ? "]" : "");
  print_dictionary(self, op, " <", ">", is_property, "");
  for (size_t i = 0; i < op->region_count; i++) {
    print_text(self, i ? ", " : " (");
    print_region(self, op->regions[i], REGION_SHOW_ARGUMENTS);
  }
  print_text(self, op->region_count ? ")" : "");
  print_discardable_attrs(self, op, " ");
  print_text(self, " : ");
  print_signature(self, op);
}

static bool has_custom_form(const Op *op) {
  const OpInfo *info = op->info;
  return (info->format || info->print) &&
         !(info->needs_generic_form && info->needs_generic_form(op));
}

static void print_custom(Printer *self, const Op *op) {
  const Op *parent = op_parent(op);
  bool is_short = op->info->short_name &&
                  (op_has_trait(op, OP_MODULE) ||
                   (op_has_trait(parent, OP_FUNCTION) &&
                    str_equal(op_info_dialect(parent->info), op_info_dialect(op->info))));
  const char *mnemonic = op->info->name + op_info_dialect(op->info).length + 1;
  if (parent && parent->info->default_dialect && op_in_dialect(op, parent->info->default_dialect) &&
      !strchr(mnemonic, '.'))
    print_text(self, mnemonic);
  else
    print_text(self, is_short ? op->info->short_name : op->info->name);
  if (op->info->print)
    op->info->print(self, op);
  else
    format_print(self, op);
}

static void print_location(Printer *self, const Op *op) {
  if (op->location) {
    text_printf(self->out, " %s", op->location);
    return;
  }
  Position position = source_position(self->options.source, op->range.start);
  print_text(self, " loc(");
  attr_print_quoted(self->out, str_from(self->options.path));
  text_printf(self->out, ":%zu:%zu)", position.line + 1, position.column + 1);
}

static void print_op(Printer *self, const Op *op) {
  if (self->options.origins && range_length(op->range))
    vec_push(self->options.origins, (Origin){self->line, op->range});
  size_t shown = op_shown_result_count(op);
  if (shown) {
    const char *name = printer_value_name(self, op_result(op));
    text_add_str(self->out, (Str){name, strcspn(name, "#")});
    if (shown > 1)
      text_printf(self->out, ":%zu", shown);
    print_text(self, " = ");
  }

  NameScope inner, *outer = self->names;
  bool is_isolated = op_has_trait(op, OP_FUNCTION | OP_MODULE) || !outer;
  if (is_isolated) {
    name_scope_init(&inner, op, outer);
    self->names = &inner;
  }
  if (opaque_has_syntax(op))
    opaque_print(self, op);
  else if ((self->options.generic && !op_has_unknown_type(op)) || !has_custom_form(op))
    print_generic(self, op);
  else
    print_custom(self, op);
  if (is_isolated)
    name_scope_free(&inner);
  self->names = outer;

  if (self->options.source)
    print_location(self, op);
}

void print_ir(Text *out, const Context *context, const Op *op, PrintOptions options) {
  Printer self = {.out = out, .options = options, .registry = context->registry};
  print_op(&self, op);
  text_add_char(out, '\n');
  const Attr *resources = op_attr(op, MODULE_RESOURCES);
  if (resources) {
    text_add_char(out, '\n');
    text_add_str(out, resources->string);
  }
  arena_free(&self.arena);
}
