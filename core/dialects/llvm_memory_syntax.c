// The parts of the llvm dialect's memory ops that no format can say. Each reads the old form too,
// in which a pointer's type told what it points to.
#include "dialects/directives.h"
#include "dialects/llvm.h"

static size_t start_of_next(const Reader *reader) {
  return reader_peek(reader, 0)->range.start;
}

// pointer '->' type
static void read_load_types(FormatReader *format, const Element *arguments) {
  Reader *reader = format->reader;
  const Type *pointee = llvm_pointee_ahead(reader, 0);
  size_t start = start_of_next(reader);
  if (pointee)
    reader_enter_old(reader);
  const Type *pointer = read_type(reader), *result = pointee;
  format_give_types(format, &arguments[0], TYPES(pointer));
  if (!pointee || reader_at(reader, TOKEN_ARROW)) {
    reader_expect(reader, TOKEN_ARROW);
    result = read_type(reader);
  }
  format_give_types(format, &arguments[1], TYPES(result));
  if (pointee)
    reader_leave_old(reader, start,
                     arena_printf(format->draft->scratch, "%s -> %s", pointer->name, result->name));
}

static void print_pair(Printer *printer, const Op *op, const Element *arguments) {
  format_print_element(printer, op, &arguments[0]);
  print_text(printer, op->result_count ? " -> " : ", ");
  format_print_element(printer, op, &arguments[1]);
}

const Directive LLVM_LOAD_TYPES = {"LoadTypes", 2, read_load_types, .print = print_pair};

// type ',' pointer
static void read_store_types(FormatReader *format, const Element *arguments) {
  Reader *reader = format->reader;
  const Type *pointee = llvm_pointee_ahead(reader, 0);
  size_t start = start_of_next(reader);
  if (pointee)
    reader_enter_old(reader);
  const Type *pointer = read_type(reader), *stored = pointee;
  if (!pointee || reader_at(reader, ',')) {
    stored = pointer;
    reader_expect(reader, ',');
    pointer = read_type(reader);
  }
  format_give_types(format, &arguments[0], TYPES(stored));
  format_give_types(format, &arguments[1], TYPES(pointer));
  if (pointee)
    reader_leave_old(reader, start,
                     arena_printf(format->draft->scratch, "%s, %s", stored->name, pointer->name));
}

const Directive LLVM_STORE_TYPES = {"StoreTypes", 2, read_store_types, .print = print_pair};

static void read_gep_indices(FormatReader *format, const Element *arguments) {
  const Attr *read = read_integers(format->reader, 32, format->draft);
  int64_t *indices = ARENA_COPY(format->draft->scratch, read->integers, read->count);
  for (size_t i = 0; i < read->count; i++)
    indices[i] = indices[i] == DYNAMIC ? LLVM_DYNAMIC_INDEX : indices[i];
  draft_set(format->draft, arguments[1].text,
            build_integers_attr(&format->reader->builder, 32, indices, read->count));
  format_claim_operands(format, &arguments[0]);
}

static void print_gep_indices(Printer *printer, const Op *op, const Element *arguments) {
  print_mixed_list(printer, op, arguments, LLVM_DYNAMIC_INDEX);
}

const Directive LLVM_GEP_INDICES = {"GepIndices", 2, read_gep_indices, .print = print_gep_indices};

// signature ',' element
static void read_gep_types(FormatReader *format, const Element *arguments) {
  Reader *reader = format->reader;
  const Type *pointee = llvm_pointee_ahead(reader, 1), *element = pointee;
  size_t start = start_of_next(reader);
  if (pointee)
    reader_enter_old(reader);
  const Type *signature = read_signature_for(reader, format->draft->operands.count);
  format_give_types(format, &arguments[0].parts.items[0], signature->members);
  format_give_types(format, &arguments[0].parts.items[1], signature->results);
  if (!pointee || reader_at(reader, ',')) {
    reader_expect(reader, ',');
    element = read_type(reader);
  }
  draft_set(format->draft, arguments[1].text, attr_type(reader->builder.arena, element));
  if (pointee)
    reader_leave_old(
        reader, start,
        arena_printf(format->draft->scratch, "%s, %s", signature->name, element->name));
}

static void print_gep_types(Printer *printer, const Op *op, const Element *arguments) {
  format_print_element(printer, op, &arguments[0]);
  print_text(printer, ", ");
  format_print_element(printer, op, &arguments[1]);
}

const Directive LLVM_GEP_TYPES = {"GepTypes", 2, read_gep_types, .print = print_gep_types};
