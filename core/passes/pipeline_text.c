// Reads a list of passes, as MLIR spells it.
#include "passes/pipeline.h"

// '{' options '}' | '=' (quoted options | option)
static Str take_options(Str *text) {
  bool is_flag = str_at(*text, 0) == '=';
  char open = str_at(*text, is_flag);
  if (!is_flag && open != '{')
    return (Str){0};
  bool is_enclosed = char_is_one_of(open, "{\"'");
  Str options = str_after(*text, is_flag + is_enclosed);
  size_t length = is_enclosed ? str_find(options, (char[]){open == '{' ? '}' : open, '\0'}) : 0;
  while (!is_enclosed && length < options.length && !char_is_space(options.data[length]))
    length++;
  *text = str_after(options, MIN(length + is_enclosed, options.length));
  return str_trim(str_slice(options, 0, length));
}

static Str take_name(Str *text) {
  while (char_is_space(str_at(*text, 0)) || str_at(*text, 0) == '-')
    *text = str_after(*text, 1);
  Str name = {text->data, 0};
  while (name.length < text->length && !char_is_space(name.data[name.length]) &&
         !char_is_one_of(name.data[name.length], ",(){="))
    name.length++;
  *text = str_trim(str_after(*text, name.length));
  return name;
}

bool pipeline_parse(Str text, PassList *passes, Str *unknown) {
  size_t depth = 0;
  *unknown = (Str){0};
  while (text.length) {
    Str name = take_name(&text), options = take_options(&text);
    char mark = str_at(text, 0);
    text = str_after(text, char_is_one_of(mark, ",()"));
    if (mark == ')' && !depth--)
      return false;
    depth += mark == '(';
    if (mark == '(' || !name.length)
      continue;
    if (str_is(name, "pass-pipeline") && str_find(options, "pass-pipeline") == options.length) {
      if (!pipeline_parse(options, passes, unknown))
        return false;
    } else if (pass_find(name)) {
      vec_push(passes, (PassCall){pass_find(name), options, name});
    } else {
      *unknown = name;
      return false;
    }
  }
  return !depth;
}
