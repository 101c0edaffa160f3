// Formats: the `assemblyFormat` language of MLIR's ODS. One string says how an op is both read and
// printed, and spaces are printed where MLIR would print them.
//
//   `to` `,` `->`            a keyword or punctuation; on reading, `->` may stand for `to`
//   ` ` ``                   a space, and no space
//   $name                    an operand, attribute, region or successor of the record
//   operands                 all operands
//   attr-dict                the attributes that nothing else shows; also attr-dict-with-keyword
//   type($name)              of an operand or result; also type(operands) and type(results)
//   functional-type(a, b)    `(T, U) -> V`
//   qualified(a)             an attribute in full, as it stands in a dictionary
//   ( ... $name^ ... )?      only if the anchor, ^, is there; `( ... ) : ( ... )?` has an else
//   oilist(`a` $a | `b` $b)  each clause at most once, in any order
//   custom<Name>(a, ref(b))  a Directive of the registry; it does not read what is in ref()
//
// A type that the format leaves out comes from OP_SAME_TYPE, a constraint that only one type
// meets, or the record's `result_type`.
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
  ELEMENT_OPERAND_TYPE,
  ELEMENT_RESULT_TYPE,
  ELEMENT_SIGNATURE, // its parts are the two lists of types
  ELEMENT_CUSTOM,    // its parts are the arguments
  ELEMENT_GROUP,
  ELEMENT_CLAUSES, // its parts are groups
} ElementKind;

#define ALL_FIELDS SIZE_MAX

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
  const char *shown_attrs; // those that `attr-dict` leaves out, separated by spaces
  const char *error;       // NULL unless the format is wrong
} Format;

// The record's format, compiled on first use.
const Format *format_of(Registry *registry, const OpInfo *info);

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
};

void format_read_element(FormatReader *self, const Element *element);
void format_print_element(Printer *printer, const Op *op, const Element *element);
// Makes the operands that were read since the last claim those of the element's field.
void format_claim_operands(FormatReader *self, const Element *element);
// Takes these as the types of an element that stands for some. The list is copied.
void format_give_types(FormatReader *self, const Element *element, Types types);
// The operands, or the results, that an element stands for or gives the types of.
Segment element_values(const Element *self, const Op *op);
