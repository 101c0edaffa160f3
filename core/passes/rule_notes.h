// What each built-in rule does, for the reference. Several passes may have a rule of one name.
#pragma once

typedef struct {
  const char *name, *summary;
} RuleNote;

// Ends with a NULL name. An entry with an empty name is a heading.
extern const RuleNote RULE_NOTES[];
// NULL for a rule that is not built in.
const char *rule_summary(const char *name);
