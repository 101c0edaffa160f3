// Formats: the `assemblyFormat` language of MLIR's ODS. One string says how an op is both read and
// printed, and spaces are printed where MLIR would print them.
//
// clang-format off
//   `to` `,` `->`            a keyword or punctuation; on reading, `->` may stand for `to`
//   ` ` ``                   a space, and no space
//   `\n`                     a new line
//   $name                    an operand, attribute, region or successor of the record
//   operands                 all operands; likewise `regions` and `successors`
//   attr-dict                the attributes that nothing else shows; also attr-dict-with-keyword
//   prop-dict                the record's own attributes that nothing else shows, in `<{ }>`
//   params                   of a type or attribute: all its parameters
//   struct($a, $b)           those, as `a = 1, b = 2` in any order
//   type($name)              of an operand or result; also type(operands) and type(results)
//   functional-type(a, b)    `(T, U) -> V`
//   qualified(a)             an attribute in full, as it stands in a dictionary
//   ( ... $name^ ... )?      only if the anchor, ^, is there; `( ... ) : ( ... )?` has an else
//   oilist(`a` $a | `b` $b)  each clause at most once, in any order
//   custom<Name>(a, ref(b))  a Directive of the registry; it does not read what is in ref()
// clang-format on
//
// A type that the format leaves out comes from OP_SAME_TYPE, a constraint that only one type
// meets, or the record's `result_type` or `fill_types`.
#pragma once

#include "ir/text/printer.h"
#include "ir/text/reader.h"

typedef enum {
  ELEMENT_LITERAL,
  ELEMENT_SPACE,
  ELEMENT_OPERAND,
  ELEMENT_RESULT, // only while a format is compiled
  ELEMENT_ATTR,
  ELEMENT_REGION,
  ELEMENT_SUCCESSOR,
  ELEMENT_DICTIONARY,
  ELEMENT_PROPERTIES,
  ELEMENT_PARAMETERS, // its parts are attributes
  ELEMENT_STRUCT,     // likewise
  ELEMENT_OPERAND_TYPE,
  ELEMENT_RESULT_TYPE,
  ELEMENT_SIGNATURE, // its parts are the two lists of types
  ELEMENT_CUSTOM,    // its parts are the arguments
  ELEMENT_GROUP,
  ELEMENT_CLAUSES, // its parts are groups
} ElementKind;

#define ALL_FIELDS SIZE_MAX
#define UNREAD SIZE_MAX

typedef Vec(Element) Elements;

struct Element {
  ElementKind kind;
  bool follows_space, is_anchor, is_qualified;
  size_t field;     // its position in the record's list, or ALL_FIELDS
  const char *text; // a literal or space; the keyword of a dictionary; the name of an attribute
  int token;        // the kind of a literal
  const Directive *directive;
  Elements parts, otherwise;
};

typedef struct {
  Elements elements;
  const char *shown_attrs;       // those that `attr-dict` leaves out, separated by spaces
  const char *error;             // NULL unless the format is wrong
  const char *unknown_directive; // the first one whose code we do not have, or NULL
  bool has_properties, has_all_operands, has_all_results;
  bool is_for_ops;    // it has what no type or attribute can
  bool shows_results; // the type of any of them
} Format;

// The record's format, compiled on first use.
const Format *format_of(Registry *registry, const OpInfo *info);

// Why MLIR would refuse an op's format, or NULL.
const char *format_check(Registry *registry, const OpInfo *info);
// Says how the op is written, as in `%result = my.add %lhs, %rhs : type`. A snippet has a hole,
// `${1:lhs}`, for each field, and lacks the results and all that is optional.
void format_describe(Text *out, Registry *registry, const OpInfo *info, bool is_snippet);

// These take the format of the op's own record.
void format_read(Reader *reader, Draft *draft);
void format_print(Printer *printer, const Op *op);

// The rest is for directives.
struct FormatReader {
  Reader *reader;
  Draft *draft;
  Types *operand_types, *result_types; // by field, as far as the text has given them
  size_t *sizes;                       // of the operand fields; UNREAD until they are read
  size_t claimed;                      // of the draft's operands, those that have a field
  const Types *all_operand_types;      // given as one list, while the operands are still to come
  Vec(size_t) region_fields, successor_fields; // for each that the draft has
};

void format_read_element(FormatReader *self, const Element *element);
void format_print_element(Printer *printer, const Op *op, const Element *element);
void format_read_parameters(FormatReader *self, const Element *list);
void format_print_parameters(Printer *printer, const Op *op, const Element *list);
// Whether the op has something for the element to show.
bool format_has_element(const Op *op, const Element *element);
// Once all elements are read: gives the draft what follows from them.
void format_finish(FormatReader *self, const Format *format);
// Makes the operands that were read since the last claim those of the element's field.
void format_claim_operands(FormatReader *self, const Element *element);
// Takes these as the types of an element that stands for some. The list is copied.
void format_give_types(FormatReader *self, const Element *element, Types types);
// Checks the operands of a field against the types that the text gives them.
void format_type_operands(FormatReader *self, size_t field, Types types);
// The operands, or the results, that an element stands for or gives the types of.
Segment element_values(const Element *self, const Op *op);
