#include "front/toy/hints.h"

bool toy_is_control_word(Str word) {
  return str_is_one_of(word, "if else for while");
}

static bool is_assignment(const ToyToken *statement, const ToyToken *found) {
  return statement && found->kind == '=' && found == statement + 1 && statement->kind == TOY_NAME;
}

static const char *hint_in_statement(Str text, const ToyToken *statement, const ToyToken *found) {
  if (toy_is_control_word(str_range(text, statement->range)))
    return "; Toy has no branches or loops, but for repeat(n, f, state)";
  if (found->kind == TOY_DEF_WORD || found->kind == TOY_STRUCT_WORD)
    return found == statement ? "; functions and structs do not nest" : "";
  if (found->kind == '"' || found->kind == '\'')
    return "; Toy has no strings";
  if (found->kind == '@')
    return "; the matrix product is matmul(a, b)";
  if (found == statement)
    return "";
  if (found == statement + 1 && str_is(str_range(text, statement->range), "print"))
    return "; a call needs parentheses: print(a)";
  if (is_assignment(statement, found))
    return "; values cannot be changed, so declare a new one with 'var'";
  if (found->kind == '[' && found[-1].kind == TOY_NAME && found[-1].range.end == found->range.start)
    return "; Toy has no indexing";
  if (found->kind == '^' ||
      (found->kind == '*' && found[-1].kind == '*' && found[-1].range.end == found->range.start))
    return "; Toy has no power operator, but pow(a, b)";
  return "";
}

const char *toy_hint(Str text, const ToyToken *statement, const ToyToken *found) {
  Str word = str_range(text, found->range);
  if (found->kind == '/' && (found[1].kind == '/' || found[1].kind == '*'))
    return "; a comment starts with '#'";
  if (found->range.start && str_at(word, 0) == 'x' && found[-1].kind == TOY_NUMBER &&
      found[-2].kind == '<')
    return "; a shape is written <2, 3>";
  if (statement)
    return hint_in_statement(text, statement, found);
  if (found->kind == ';' && found->range.start && found[-1].kind == '}')
    return "; a function or struct ends without one";
  if (found->kind == '-' && found[1].kind == '>')
    return "; a function declares no result type";
  if (found->kind == TOY_VAR_WORD || str_is(word, "print"))
    return !found->range.start || found[-1].kind == '}'
               ? "; statements belong in a function, such as 'def main() { ... }'"
               : "";
  if (found->range.start == 0 && str_is_one_of(word, "module func toy llvm"))
    return "; this looks like MLIR, but is read as Toy";
  return "";
}

static bool is_new_name(Str text, const ToyToken *first, const ToyToken *name) {
  for (const ToyToken *token = first; token < name; token++)
    if (str_equal(str_range(text, token->range), str_range(text, name->range)))
      return false;
  return true;
}

void toy_fix_habit(Diagnostics *diagnostics, Diagnostic *error, Str text, const ToyToken *first,
                   const ToyToken *statement, const ToyToken *found) {
  if (error && is_assignment(statement, found) && is_new_name(text, first, statement))
    diagnostics_fix(diagnostics, error, range_at(statement->range.start), str_from("var "),
                    "Declare it with 'var'");
  else if (found->kind == '/' && found[1].kind == '/')
    diagnostics_fix(diagnostics, error, range_new(found->range.start, found[1].range.end),
                    str_from("#"), "Change to '#'");
}
