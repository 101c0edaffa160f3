// libFuzzer target: the Toy front end, the shape analysis and the formatter.
#include "front/toy/format.h"
#include "front/toy/repair.h"
#include "front/toy/tokens.h"
#include "mutator.h"
#include "properties.h"
#include "support/unicode.h"

static Text token_lines(Str text) {
  Text lines = {0};
  text = str_after(text, unicode_bom_length(text));
  ToyTokens tokens = toy_tokens(text, true);
  VEC_EACH (token, &tokens) {
    text_add_str(&lines, str_trim(str_range(text, token->range)));
    text_add_char(&lines, '\n');
  }
  vec_free(&tokens);
  return lines;
}

// Formatting keeps every token and comment, and the text correct. A second time it changes nothing.
static void check_formatter(Str text) {
  Text once = {0}, twice = {0};
  toy_format(&once, text);
  toy_format(&twice, text_str(&once));
  CHECK_TEXT(text_string(&twice), text_string(&once));
  Text before = token_lines(text), after = token_lines(text_str(&once));
  CHECK(str_equal(text_str(&before), text_str(&after)));
  Unit *unit = unit_open(LANGUAGE_TOY, text_str(&once));
  CHECK(!diagnostics_first_error(&unit->diagnostics, PHASE_SYNTAX));
  unit_delete(unit);
  text_free(&once);
  text_free(&twice);
  text_free(&before);
  text_free(&after);
}

// The explainer of syntax errors has the last word when a parse is slow, so it must accept what the
// grammar does.
static void check_explainer(const Unit *unit) {
  VEC_EACH (item, &unit->document->items) {
    ToySyntax *syntax = NEW(ToySyntax);
    Repair repair = toy_repair(syntax, item_text(unit->document, *item), (*item)->kind, false);
    VEC_EACH (error, &syntax->diagnostics.list)
      CHECK_TEXT((*error)->message, "");
    repair_free(&repair);
    toy_syntax_delete(syntax);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Str text = {(const char *)data, size};
  Unit *unit = check_front_end(LANGUAGE_TOY, text);
  // This message means that the grammar and the explainer of syntax errors disagree.
  VEC_EACH (diagnostic, &unit->diagnostics.list)
    CHECK(!strstr((*diagnostic)->message, "as the grammar has them"));
  if (!diagnostics_first_error(&unit->diagnostics, PHASE_SYNTAX)) {
    Text ast = {0};
    toy_print_ast(&ast, unit->document, "text");
    text_free(&ast);
    check_formatter(text);
    check_explainer(unit);
  }
  unit_delete(unit);
  if (failed_checks)
    abort();
  return 0;
}
