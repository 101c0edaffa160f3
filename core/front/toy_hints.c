#include "front/toy_hints.h"

static const char *hint_in_statement(Str text, const ToyToken *statement, const ToyToken *found) {
  if (str_is_one_of(str_range(text, statement->range), "if else for while"))
    return "; Toy has no branches or loops";
  if (found->kind == TOY_DEF_WORD || found->kind == TOY_STRUCT_WORD)
    return found == statement ? "; functions and structs do not nest" : "";
  if (found->kind == '"' || found->kind == '\'')
    return "; Toy has no strings";
  if (found->kind == '@')
    return "; the matrix product is matmul(a, b)";
  if (found == statement)
    return "";
  if (found->kind == '=' && found == statement + 1 && statement->kind == TOY_NAME)
    return "; values cannot be changed, so declare a new one with 'var'";
  if (found->kind == '[' && found[-1].kind == TOY_NAME && found[-1].range.end == found->range.start)
    return "; Toy has no indexing";
  if (found->kind == '^' ||
      (found->kind == '*' && found[-1].kind == '*' && found[-1].range.end == found->range.start))
    return "; Toy has no power operator";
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
