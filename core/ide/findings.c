// The diagnostics that an editor shows: ours and a tool's, seen as a lit test would.
#include "driver/expectations.h"
#include "driver/run_line.h"
#include "ide/check_lines.h"
#include "ide/place.h"

#define UNEXPECTED "unexpected error: "

static size_t line_of(const Unit *unit, size_t offset) {
  return source_line_of(unit_source(unit), offset);
}

// MLIR puts an error on the first line of its op, and we may point further in.
static size_t line_of_op_around(const Unit *unit, size_t offset) {
  const Item *item = place_at(unit, offset).item;
  size_t start = offset;
  if (item && !unit_is_toy(unit))
    EACH_NESTED_OP (op, item->holder)
      if (range_touches(range_shift(op->range, item->range.start), offset))
        start = item->range.start + op->range.start;
  return line_of(unit, start);
}

// Whether our own wording is what the test compares.
static bool is_tested_by_toyc(const Unit *unit, Arena *arena) {
  RunLine line = run_line_find(arena, source_str(unit_source(unit)), (RunPaths){.file = "test"}, 1);
  return run_line_tool(arena, &line).is_toyc;
}

static bool is_announced(const Unit *unit, Expectations expected, const Diagnostic *diagnostic,
                         bool compares_wording) {
  size_t line = line_of(unit, diagnostic->range.start);
  size_t op_line = expected.count ? line_of_op_around(unit, diagnostic->range.start) : line;
  VEC_EACH (each, &expected)
    if ((each->line == line || (each->line == op_line && !compares_wording)) &&
        str_is(each->kind, diagnostic_severity_name(diagnostic)) &&
        (!compares_wording || expectation_matches(each, diagnostic->message)))
      return true;
  return false;
}

static bool is_double(const Unit *unit, Findings ours, const Finding *theirs) {
  size_t line = line_of(unit, theirs->diagnostic->range.start);
  VEC_EACH (each, &ours) {
    size_t start = each->diagnostic->range.start;
    if (each->is_announced == theirs->is_announced &&
        diagnostic_severity(each->diagnostic) == diagnostic_severity(theirs->diagnostic) &&
        each->diagnostic->code != CODE_CHECK_LINE && line_of(unit, start) >= line &&
        (line_of(unit, start) == line || line_of_op_around(unit, start) == line))
      return true;
  }
  return false;
}

Findings ide_findings(const Unit *unit, Arena *arena, const Diagnostics *from_tool) {
  Findings found = {0};
  Expectations expected = unit->diagnostics.list.count || from_tool->list.count
                              ? expectations_read(unit_source(unit), arena)
                              : (Expectations){0};
  bool compares_wording = expected.count && is_tested_by_toyc(unit, arena);
  VEC_EACH (each, &unit->diagnostics.list)
    arena_push(arena, &found,
               (Finding){*each, is_announced(unit, expected, *each, compares_wording)});
  Findings ours = found;
  VEC_EACH (each, &from_tool->list) {
    Finding theirs = {*each, is_announced(unit, expected, *each, true) &&
                                 !str_starts_with(str_from((*each)->message), "unexpected ")};
    if (!is_double(unit, ours, &theirs))
      arena_push(arena, &found, theirs);
  }
  Diagnostics warnings = {.arena = *arena};
  check_lines_warn(unit, &warnings);
  *arena = warnings.arena;
  VEC_EACH (each, &warnings.list)
    arena_push(arena, &found, (Finding){*each, false});
  return found;
}

// The tool's own words if it has spoken, and else none, which any message matches.
static Str wording_of(const Unit *unit, Arena *arena, const Diagnostic *error,
                      const Diagnostics *from_tool, size_t *line) {
  if (is_tested_by_toyc(unit, arena))
    return str_from(error->message);
  size_t op_line = line_of_op_around(unit, error->range.start);
  VEC_EACH (each, &from_tool->list) {
    size_t theirs = line_of(unit, (*each)->range.start);
    Str message = str_from((*each)->message);
    if ((theirs == *line || theirs == op_line) && (*each)->code == CODE_TOOL_ERROR) {
      *line = theirs;
      return str_after(message, str_starts_with(message, UNEXPECTED) ? strlen(UNEXPECTED) : 0);
    }
  }
  *line = diagnostic_phase(error) == PHASE_SYNTAX ? *line : op_line;
  return str_from("");
}

static Action announcement(const Unit *unit, Arena *arena, const Diagnostic *error,
                           const Diagnostics *from_tool) {
  const Source *source = unit_source(unit);
  size_t line = line_of(unit, error->range.start);
  Str wording = wording_of(unit, arena, error, from_tool, &line);
  Str code = source_line_text(source, line);
  size_t above = line; // of other announcements, which count their lines
  while (above && expectations_fill_line(source, above - 1))
    above--;
  const char *comment = arena_printf(
      arena, "%.*s%s expected-error @+%zu {{%.*s}}%s", (int)(str_trim(code).data - code.data),
      code.data, unit_comment_mark(unit), line - above + 1, (int)line_end_after(wording, 0),
      wording.data, line_end_style(source_str(source)));
  Action action = {"Announce it with expected-error", .fixes = error};
  arena_push(arena, &action.edits, (Edit){range_at(source_line(source, above).start), comment});
  return action;
}

// What a tool says of the test itself, and not of the code, cannot be announced.
static bool can_be_announced(const Unit *unit, const Diagnostic *diagnostic) {
  Str text = source_str(unit_source(unit));
  Str line = str_trim(str_after(text, line_start_before(text, diagnostic->range.start)));
  return diagnostic_severity(diagnostic) == SEVERITY_ERROR && !diagnostic->is_echo &&
         diagnostic->code != CODE_MORE_ERRORS && !str_starts_with(line, unit_comment_mark(unit)) &&
         !str_starts_with(str_from(diagnostic->message), "expected error ") &&
         (str_has_rare(text, "RUN:") || str_find(text, "expected-") < text.length);
}

Actions ide_test_actions(const Unit *unit, Arena *arena, Range range,
                         const Diagnostics *from_tool) {
  Actions actions = {0};
  Findings found = ide_findings(unit, arena, from_tool);
  VEC_EACH (each, &found) {
    const Diagnostic *diagnostic = each->diagnostic;
    if (each->is_announced || !range_overlaps(diagnostic->range, range))
      continue;
    if (diagnostic->code == CODE_CHECK_LINE && diagnostic->fix_title) {
      arena_push(arena, &actions, (Action){diagnostic->fix_title, .fixes = diagnostic});
      arena_push(arena, &vec_last(&actions)->edits, diagnostic->fix);
    } else if (can_be_announced(unit, diagnostic)) {
      arena_push(arena, &actions, announcement(unit, arena, diagnostic, from_tool));
    }
  }
  return actions;
}
