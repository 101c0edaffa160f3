#include "ir/rewriter.h"
#include "ir/mutation.h"

// The reader fills a region before its op exists.
static void announce_change(Builder *builder, Op *op) {
  if (op)
    builder_notify(builder, (Event){EVENT_CHANGING, op, NULL});
}

static const Source *explained_source(const Builder *builder) {
  for (const Listener *listener = builder->listener; listener; listener = listener->next)
    if (listener->source)
      return listener->source;
  return NULL;
}

bool rewrite_is_explained(const Builder *builder) {
  return explained_source(builder) != NULL;
}

size_t rewrite_line_of(const Builder *builder, const Op *op) {
  const Source *source = explained_source(builder);
  return source ? source_line_of(source, op->range.start) + 1 : 0;
}

static void say(Builder *builder, Event event, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

static void say(Builder *builder, Event event, const char *format, va_list arguments) {
  if (!rewrite_is_explained(builder))
    return;
  Arena scratch = {0};
  event.text = arena_vprintf(&scratch, format, arguments);
  builder_notify(builder, event);
  arena_free(&scratch);
}

void rewrite_remark(Builder *builder, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say(builder, (Event){.kind = EVENT_REMARK}, format, arguments);
  va_end(arguments);
}

void rewrite_refuse(Builder *builder, Op *op, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say(builder, (Event){EVENT_REFUSAL, .op = op}, format, arguments);
  va_end(arguments);
}

void rewrite_erase(Builder *builder, Op *op) {
  builder_notify(builder, (Event){EVENT_ERASING, op, NULL});
  if (builder->before == op)
    builder->before = op->next;
  op_erase(op);
}

void rewrite_replace(Builder *builder, Op *op, Values with) {
  for (size_t i = 0; i < op->result_count; i++)
    rewrite_replace_uses(builder, &op->results[i], with.items[i]);
  rewrite_erase(builder, op);
}

void rewrite_replace_uses(Builder *builder, Value *value, Value *with) {
  for (const Use *use = builder->listener ? value->uses : NULL; use; use = use->next)
    announce_change(builder, use->user);
  value_replace_uses(value, with);
}

void rewrite_move(Builder *builder, Op *op, Block *block, Op *before) {
  if (op == before || (op->block == block && op->next == before))
    return;
  announce_change(builder, op);
  op_move(op, block, before);
}

void rewrite_move_body(Builder *builder, Block *body, Block *block, Op *before) {
  while (body->first != body->last)
    rewrite_move(builder, body->first, block, before);
}

void rewrite_set_record(Builder *builder, Op *op, const OpInfo *info) {
  if (op->info != info)
    announce_change(builder, op);
  op->info = info;
}

void rewrite_set_operand(Builder *builder, Op *op, size_t index, Value *value) {
  if (op_operand(op, index) != value)
    announce_change(builder, op);
  op_set_operand(op, index, value);
}

void rewrite_set_operands(Builder *builder, Op *op, Values values) {
  announce_change(builder, op);
  op_set_operands(builder->arena, op, values);
}

void rewrite_set_attr(Builder *builder, Op *op, const char *name, const Attr *value) {
  if (op_attr(op, name) == value)
    return;
  announce_change(builder, op);
  op->attrs = named_attrs_with(builder->arena, op->attrs, name, value);
}

void rewrite_set_attrs(Builder *builder, Op *op, NamedAttrs attrs) {
  announce_change(builder, op);
  op->attrs = (NamedAttrs){ARENA_COPY(builder->arena, attrs.items, attrs.count), attrs.count};
}

void rewrite_set_type(Builder *builder, Value *value, const Type *type) {
  if (value->type != type)
    announce_change(builder, value->op ? value->op : value->block->region->op);
  value->type = type;
}

Block *rewrite_add_block(Builder *builder, Region *region, Block *after, Types arguments) {
  announce_change(builder, region->op);
  return region_add_block(builder->arena, region, after, arguments);
}

Value *rewrite_add_argument(Builder *builder, Block *block, const Type *type) {
  announce_change(builder, block->region->op);
  return block_add_argument(builder->arena, block, type);
}

void rewrite_take_blocks(Builder *builder, Region *to, Region *from, Block *after) {
  announce_change(builder, from->op);
  announce_change(builder, to->op);
  while (from->first) {
    Block *block = from->first;
    from->first = block->next;
    region_insert_block(to, block, after);
    after = block;
  }
  from->last = NULL;
}

Block *rewrite_split_block(Builder *builder, Op *op, Types arguments) {
  Block *rest = rewrite_add_block(builder, op->block->region, op->block, arguments);
  for (Op *next; op; op = next) {
    next = op->next;
    rewrite_move(builder, op, rest, NULL);
  }
  return rest;
}
