// The functions of the C library that lowered code calls, on the program's own memory.
#include "interpret/machine.h"
#include "platform/clock.h"

#include <inttypes.h>
#include <stdio.h>

enum { WIDEST_FIELD = 1 << 16, ERROR_STREAM = 2 };

static uint64_t argument(const Machine *machine, const Instruction *self, size_t index) {
  return (uint64_t)operand(machine, self, index)->integer;
}

static void give(Machine *machine, const Instruction *self, uint64_t value) {
  if (self->slots)
    *result(machine, self) = value_fit(op_result(self->op)->type, (Number){(int64_t)value});
}

static void read_string(Machine *machine, uint64_t address, size_t longest, Text *out) {
  static const Type BYTE = {TYPE_INTEGER, .width = 8, .name = "i8"};
  for (size_t i = 0; i < longest; i++) {
    Number byte = {0};
    memory_load(machine, address + i, &BYTE, &byte, false);
    if (!byte.integer || machine->has_stopped)
      return;
    text_add_char(out, (char)byte.integer);
  }
}

typedef struct {
  Machine *machine;
  const Instruction *call;
  size_t next_argument;
  Str rest; // of the format
  Text out;
} Formatter;

static Number take_argument(Formatter *self) {
  if (self->next_argument < self->call->op->operand_count)
    return *operand(self->machine, self->call, self->next_argument++);
  machine_fail(self->machine, "the format asks for more arguments than it is given");
  return (Number){0};
}

static bool take_one_of(Formatter *self, const char *characters, char *taken) {
  bool is_there = char_is_one_of(str_at(self->rest, 0), characters);
  *taken = is_there ? self->rest.data[0] : *taken;
  self->rest = str_after(self->rest, is_there);
  return is_there;
}

static int take_count(Formatter *self) {
  char digit = 0;
  int64_t count = take_one_of(self, "*", &digit) ? take_argument(self).integer : 0;
  while (digit != '*' && take_one_of(self, "0123456789", &digit))
    count = MIN(count * 10 + (digit - '0'), WIDEST_FIELD);
  return (int)MAX(MIN(count, WIDEST_FIELD), -WIDEST_FIELD);
}

// Our own printf is given only conversions that we have put together, each with its right type.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
static void convert(Formatter *self, Text *form, int width, int precision, unsigned bits) {
  char kind = 0;
  if (take_one_of(self, "diuxXo", &kind)) {
    text_printf(form, "ll%c", kind);
    Type type = {TYPE_INTEGER, .width = bits, .name = char_is_one_of(kind, "di") ? "i" : "ui"};
    text_printf(&self->out, text_string(form), width, precision,
                (long long)number_fit(&type, take_argument(self)).integer);
  } else if (take_one_of(self, "fFeEgGaA", &kind)) {
    text_add_char(form, kind);
    text_printf(&self->out, text_string(form), width, precision, take_argument(self).real);
  } else if (take_one_of(self, "scp", &kind)) {
    Text text = {0};
    uint64_t value = (uint64_t)take_argument(self).integer;
    if (kind == 's')
      read_string(self->machine, value, precision < 0 ? SIZE_MAX : (size_t)precision, &text);
    else if (kind == 'p')
      text_printf(&text, "0x%" PRIx64, value);
    else
      text_add_char(&text, (char)value);
    bool pads_right = width < 0 || strchr(text_string(form), '-');
    size_t padding = (size_t)abs(width) - MIN((size_t)abs(width), text.count);
    text_add_repeated(&self->out, ' ', pads_right ? 0 : padding);
    text_add_str(&self->out, text_str(&text));
    text_add_repeated(&self->out, ' ', pads_right ? padding : 0);
    text_free(&text);
  } else if (take_one_of(self, "%", &kind)) {
    text_add_char(&self->out, '%');
  } else {
    machine_fail(self->machine, "the interpreter does not know a conversion of this format");
  }
}
#pragma GCC diagnostic pop

// flag* width? ('.' precision)? length? conversion
static void format_field(Formatter *self) {
  Text form = {0};
  text_add_char(&form, '%');
  char mark = 0;
  while (take_one_of(self, "-+ #0", &mark))
    text_add_char(&form, mark);
  text_add(&form, "*.*");
  int width = take_count(self), precision = take_one_of(self, ".", &mark) ? take_count(self) : -1;
  unsigned bits = 32;
  while (take_one_of(self, "hlzjt", &mark))
    bits = mark == 'h' ? MAX(bits / 2, 8) : 64;
  convert(self, &form, width, precision, bits);
  text_free(&form);
}

static void print_formatted(Machine *machine, const Instruction *self, size_t first, FILE *stream) {
  Text format = {0};
  read_string(machine, argument(machine, self, first), SIZE_MAX, &format);
  Formatter formatter = {machine, self, first + 1, .rest = text_str(&format)};
  while (formatter.rest.length && !machine->has_stopped) {
    size_t plain = str_find(formatter.rest, "%");
    bool has_field = plain < formatter.rest.length;
    text_add_str(&formatter.out, str_slice(formatter.rest, 0, plain));
    formatter.rest = str_after(formatter.rest, plain + has_field);
    if (has_field)
      format_field(&formatter);
  }
  if (!machine->has_stopped)
    fwrite(text_string(&formatter.out), 1, formatter.out.count, stream);
  give(machine, self, formatter.out.count);
  text_free(&formatter.out);
  text_free(&format);
}

static void run_printf(Machine *machine, const Instruction *self) {
  print_formatted(machine, self, 0, stdout);
}

static void run_dprintf(Machine *machine, const Instruction *self) {
  print_formatted(machine, self, 1, argument(machine, self, 0) == ERROR_STREAM ? stderr : stdout);
}

static void run_puts(Machine *machine, const Instruction *self) {
  Text text = {0};
  read_string(machine, argument(machine, self, 0), SIZE_MAX, &text);
  give(machine, self, machine->has_stopped ? 0 : (uint64_t)puts(text_string(&text)));
  text_free(&text);
}

static void run_putchar(Machine *machine, const Instruction *self) {
  give(machine, self, (uint64_t)putchar((uint8_t)argument(machine, self, 0)));
}

static void run_fflush(Machine *machine, const Instruction *self) {
  give(machine, self, (uint64_t)fflush(stdout));
}

static void run_exit(Machine *machine, const Instruction *self) {
  machine->has_stopped = true;
  uint8_t status = (uint8_t)argument(machine, self, 0);
  machine->has_failed = status;
  if (status > EXIT_FAILURE) // toyc has no such status to give, so it ends as compiled code would
    exit(status);
}

static void run_abort(Machine *machine, const Instruction *self) {
  (void)self;
  machine_fail(machine, "the program has aborted");
}

// Every allocation is aligned to more than can be asked for.
static void run_malloc(Machine *machine, const Instruction *self) {
  give(machine, self,
       memory_make(machine, MEMORY_HEAP, argument(machine, self, self->op->operand_count - 1)));
}

static void run_free(Machine *machine, const Instruction *self) {
  if (argument(machine, self, 0))
    memory_release(machine, argument(machine, self, 0), MEMORY_HEAP);
}

static void run_memmove(Machine *machine, const Instruction *self) {
  memory_move(machine, argument(machine, self, 0), argument(machine, self, 1),
              argument(machine, self, 2));
  give(machine, self, argument(machine, self, 0));
}

static void run_memset(Machine *machine, const Instruction *self) {
  uint64_t size = argument(machine, self, 2);
  Reach reach = memory_reach(machine, argument(machine, self, 0), size, true);
  if (reach.bytes) {
    memset(reach.bytes, (uint8_t)argument(machine, self, 1), (size_t)size);
    memset(reach.written, true, (size_t)size);
  }
  give(machine, self, argument(machine, self, 0));
}

static void run_clock(Machine *machine, const Instruction *self) {
  static const Type WORD = {TYPE_INTEGER, .width = 64, .name = "i64"};
  enum { BILLION = 1000000000 };
  int64_t now = clock_nanoseconds();
  uint64_t address = argument(machine, self, 1);
  memory_store(machine, address, &WORD, &(Number){now / BILLION}, true);
  memory_store(machine, address + sizeof now, &WORD, &(Number){now % BILLION}, true);
}

static void run_index_check(Machine *machine, const Instruction *self) {
  if (argument(machine, self, 0) >= argument(machine, self, 1))
    machine_fail(
        machine, "index %" PRId64 " is outside dimension %" PRIu64 ", whose size is %" PRIu64,
        operand(machine, self, 0)->integer, argument(machine, self, 2), argument(machine, self, 1));
}

static void run_exchange(Machine *machine, const Instruction *self) {
  int64_t slot = operand(machine, self, 1)->integer;
  const Array *array = machine->exchange ? exchange_array(machine->exchange, slot) : NULL;
  if (!array || !array->numbers) {
    machine_fail(machine, "there is no such --input or --save file");
    return;
  }
  size_t size = array_byte_size(array);
  Reach reach = memory_reach(machine, argument(machine, self, 2), size, slot >= 0);
  if (reach.bytes && slot < 0) {
    memory_copy(array->numbers, reach.bytes, size);
  } else if (reach.bytes) {
    memory_copy(reach.bytes, array->numbers, size);
    memset(reach.written, true, size);
  }
}

static const struct {
  const char *name;
  size_t operands; // at least
  Handler *run;
} FUNCTIONS[] = {
    {RUNTIME_CHECK_INDEX, 3, run_index_check},
    {EXCHANGE_HOOK, 3, run_exchange},
    {"printf", 1, run_printf},
    {"dprintf", 2, run_dprintf},
    {"puts", 1, run_puts},
    {"putchar", 1, run_putchar},
    {"fflush", 0, run_fflush},
    {"exit", 1, run_exit},
    {"abort", 0, run_abort},
    {"malloc", 1, run_malloc},
    {"aligned_alloc", 2, run_malloc},
    {"free", 1, run_free},
    {"memcpy", 3, run_memmove},
    {"memmove", 3, run_memmove},
    {"memset", 3, run_memset},
    {"clock_gettime", 2, run_clock},
};

bool prepare_library_call(Instruction *self) {
  for (size_t i = 0; !self->run && i < COUNT_OF(FUNCTIONS); i++)
    if (str_is(symbol_referenced(self->op), FUNCTIONS[i].name) &&
        self->op->operand_count >= FUNCTIONS[i].operands)
      self->run = FUNCTIONS[i].run;
  return self->run;
}
