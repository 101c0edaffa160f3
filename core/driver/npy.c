// A file is a magic string, a version, the length of a header, the header, and the elements. The
// header is a Python dictionary: {'descr': '<f8', 'fortran_order': False, 'shape': (2, 3), }
#include "driver/npy.h"

#include "ir/attr.h"

#include <inttypes.h>
#include <math.h>

static const char MAGIC[] = "\x93NUMPY";

enum { MAGIC_LENGTH = sizeof MAGIC - 1, HEADER_ALIGNMENT = 64, LONGEST_QUOTE = 20 };

typedef struct {
  Arena *arena;
  Str rest;
  const char *error;
  Str type;
  bool has_order, has_shape, is_column_major;
  Shape shape;
} Header;

static void fail(Header *self, const char *error) {
  self->error = self->error ? self->error : error;
}

static bool accept(Header *self, const char *text) {
  self->rest = str_trim(self->rest);
  bool is_next = !self->error && str_starts_with(self->rest, text);
  self->rest = str_after(self->rest, is_next ? strlen(text) : 0);
  return is_next;
}

static void expect(Header *self, const char *text) {
  if (!accept(self, text))
    fail(self, "its header is not the dictionary that NumPy writes");
}

static Str take_string(Header *self) {
  const char *quote = accept(self, "\"") ? "\"" : "'";
  if (*quote == '\'')
    expect(self, quote);
  Str text = str_slice(self->rest, 0, str_find(self->rest, quote));
  self->rest = str_after(self->rest, text.length);
  expect(self, quote);
  return text;
}

// '(' (size 'L'? ','?)* ')'
static void take_shape(Header *self) {
  self->has_shape = true;
  self->shape.rank = 0;
  expect(self, "(");
  while (!self->error && !accept(self, ")")) {
    int64_t size = 0;
    if (!char_is_digit(str_at(self->rest, 0)))
      expect(self, ")");
    for (; char_is_digit(str_at(self->rest, 0)); self->rest = str_after(self->rest, 1))
      size = MIN(size * 10 + (self->rest.data[0] - '0'), LIMIT_ELEMENTS + 1);
    if (self->shape.rank == LIMIT_RANK)
      fail(self, "its shape is past the limit of rank 16");
    else
      self->shape.dims[self->shape.rank++] = size;
    accept(self, "L");
    accept(self, ",");
  }
}

static void read_header(Header *self) {
  expect(self, "{");
  while (!self->error && !accept(self, "}")) {
    Str key = take_string(self);
    expect(self, ":");
    if (str_is(key, "descr") && accept(self, "[")) {
      fail(self, "its elements are records, and only floats and integers can be read");
    } else if (str_is(key, "descr")) {
      self->type = take_string(self);
    } else if (str_is(key, "shape")) {
      take_shape(self);
    } else if (str_is(key, "fortran_order")) {
      self->has_order = true;
      self->is_column_major = accept(self, "True");
      expect(self, self->is_column_major ? "" : "False");
    } else {
      fail(self, "its header has a key that NumPy does not write");
    }
    accept(self, ",");
  }
  if (!self->type.data || !self->has_shape || !self->has_order)
    fail(self, "its header lacks one of 'descr', 'fortran_order' and 'shape'");
}

static const char *kind_in_words(char kind) {
  static const char KINDS[] = "bcOSUMmVf";
  static const char *const WORDS[] = {
      "booleans",  "complex numbers", "Python objects",
      "strings",   "strings",         "dates",
      "durations", "raw bytes",       "floats of more than 64 bits"};
  return char_is_one_of(kind, KINDS) ? WORDS[strchr(KINDS, kind) - KINDS]
                                     : "of no type that NumPy has";
}

static void check_type(Header *self) {
  Str name = str_after(self->type, MIN(self->type.length, 1));
  bool has_order = char_is_one_of(str_at(self->type, 0), str_ends_with(name, "1") ? "<>|" : "<>");
  if (has_order && str_is_one_of(name, "f2 f4 f8 i1 i2 i4 i8 u1 u2 u4 u8"))
    return;
  Text quoted = {0};
  attr_print_quoted(&quoted, str_slice(self->type, 0, MIN(self->type.length, LONGEST_QUOTE)));
  fail(self,
       arena_printf(
           self->arena,
           "its elements are %s (%s), and only floats and integers of up to 64 bits can be read",
           kind_in_words(str_is_one_of(name, "f2 f4 f8") ? '?' : str_at(name, 0)),
           text_string(&quoted)));
  text_free(&quoted);
}

static bool is_little_endian(void) {
  return *(const uint8_t *)&(uint16_t){1};
}

static uint64_t read_bits(const char *bytes, size_t size, bool is_big_endian) {
  uint64_t bits = 0;
  for (size_t i = 0; i < size; i++)
    bits = bits << 8 | (uint8_t)bytes[is_big_endian ? i : size - 1 - i];
  return bits;
}

static double half_from_bits(uint64_t bits) {
  int exponent = (int)(bits >> 10 & 0x1f);
  double fraction = (double)(bits & 0x3ff);
  double size = exponent == 0x1f
                    ? (fraction > 0 ? NAN : INFINITY)
                    : ldexp(exponent ? fraction + 0x400 : fraction, MAX(exponent, 1) - 25);
  return bits >> 15 ? -size : size;
}

static double number_of(uint64_t bits, char kind, size_t size, bool *has_rounded) {
  if (kind == 'f') {
    union {
      uint32_t bits;
      float real;
    } single = {(uint32_t)bits};
    return size == 2   ? half_from_bits(bits)
           : size == 4 ? single.real
                       : (Number){(int64_t)bits}.real;
  }
  uint64_t sign = UINT64_C(1) << (8 * size - 1);
  bool is_negative = kind == 'i' && (bits & sign);
  uint64_t magnitude = is_negative ? 2 * sign - bits : bits;
  *has_rounded |= magnitude && magnitude >> __builtin_ctzll(magnitude) >> 53;
  return is_negative ? -(double)magnitude : (double)magnitude;
}

// Where the element at this position of the file belongs, row by row.
static size_t position_of(const Header *header, size_t index) {
  size_t position = 0;
  for (size_t i = 0; header->is_column_major && i < header->shape.rank; i++) {
    position = position * (size_t)header->shape.dims[i] + index % (size_t)header->shape.dims[i];
    index /= (size_t)header->shape.dims[i];
  }
  return header->is_column_major ? position : index;
}

static NpyFile read_elements(const Header *header, Str bytes) {
  int64_t count = shape_element_count(header->shape), size = header->type.data[2] - '0';
  if (!count)
    return (NpyFile){.error = "it has no elements, and a tensor needs at least one"};
  if (count > LIMIT_NPY_BYTES / (int64_t)sizeof(double))
    return (NpyFile){.error = "as f64 its elements are past the limit of 1 GiB"};
  if (count * size != (int64_t)bytes.length)
    return (NpyFile){.error = arena_printf(header->arena,
                                           "it is too %s: its shape needs %" PRId64
                                           " bytes of elements, and it has %zu",
                                           count * size > (int64_t)bytes.length ? "short" : "long",
                                           count * size, bytes.length)};
  if (str_is(header->type, is_little_endian() ? "<f8" : ">f8") && !header->is_column_major)
    return (NpyFile){.array = {header->shape, (char *)bytes.data, NULL}};
  NpyFile file = {.array = array_new(header->shape)};
  for (size_t i = 0; i < (size_t)count; i++) {
    uint64_t bits =
        read_bits(bytes.data + i * (size_t)size, (size_t)size, header->type.data[0] == '>');
    double number = number_of(bits, header->type.data[1], (size_t)size, &file.has_rounded);
    memcpy(file.array.numbers + position_of(header, i) * sizeof number, &number, sizeof number);
  }
  return file;
}

NpyFile npy_read(Arena *arena, Str bytes) {
  if (!str_starts_with(bytes, MAGIC))
    return (NpyFile){.error = str_starts_with(bytes, "PK")
                                  ? "it is an .npz archive; save each array with numpy.save"
                              : bytes.length ? "it does not start as a .npy file does"
                                             : "it is empty"};
  int version = (uint8_t)str_at(bytes, MAGIC_LENGTH),
      minor = (uint8_t)str_at(bytes, MAGIC_LENGTH + 1);
  size_t length_size = version == 1 ? 2 : 4, start = MAGIC_LENGTH + 2 + length_size;
  if (bytes.length >= start && (version < 1 || version > 3 || minor))
    return (NpyFile){.error = arena_printf(arena,
                                           "its version is %d.%d, and only 1.0 to 3.0 can be read",
                                           version, minor)};
  uint64_t length =
      bytes.length < start ? 0 : read_bits(bytes.data + start - length_size, length_size, false);
  if (bytes.length < start + length)
    return (NpyFile){.error = "it is too short: it ends inside its header"};
  Header header = {arena, .rest = str_slice(bytes, start, start + (size_t)length)};
  read_header(&header);
  if (!header.error)
    check_type(&header);
  return header.error ? (NpyFile){.error = header.error}
                      : read_elements(&header, str_after(bytes, start + (size_t)length));
}

Str npy_write(const Array *array) {
  Text header = {0};
  text_printf(&header, "{'descr': '%cf8', 'fortran_order': False, 'shape': (",
              is_little_endian() ? '<' : '>');
  for (size_t i = 0; i < array->shape.rank; i++)
    text_printf(&header, "%s%" PRId64, i ? ", " : "", array->shape.dims[i]);
  text_add(&header, array->shape.rank == 1 ? ",), }" : "), }");
  size_t used = MAGIC_LENGTH + 4 + header.count + 1;
  text_add_repeated(&header, ' ', (HEADER_ALIGNMENT - used % HEADER_ALIGNMENT) % HEADER_ALIGNMENT);
  text_add_char(&header, '\n');
  const char version_and_length[] = {1, 0, (char)(header.count & 0xff), (char)(header.count >> 8)};
  text_replace(&header, range_at(0), (Str){version_and_length, sizeof version_and_length});
  text_replace(&header, range_at(0), str_from(MAGIC));
  Str file = {array->numbers - header.count, header.count + array_byte_size(array)};
  memcpy(array->numbers - header.count, header.items, header.count);
  text_free(&header);
  return file;
}
