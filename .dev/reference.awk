# Writes docs/dialects.md from the output of toyc's --list-passes, --list-rules and --list-ops.

function cell(text) {
  gsub(/\|/, "\\|", text)
  return text
}

function rest_of_line() {
  sub(/^ *[^ ]+ +/, "")
  return cell($0)
}

BEGIN {
  print "# Passes and dialects\n"
  print "`./dev docs` writes this page from the records of the passes, rules and ops. `toyc --list-passes`,"
  print "`--list-rules` and `--list-ops` give the same in a terminal.\n"
  print "## Passes\n"
  print "Each can be run alone, as `toyc FILE --NAME`. An option follows as `--NAME=OPTION=VALUE`.\n"
  print "| Pass | Does |\n|---|---|"
}

/^[A-Z]/ {
  if (!in_rules++)
    print "\n## Rules\n\nEach [step](explain.md) of a pass is one of these, or a rule of your own."
  print "\n### " $0 "\n\n| Rule | Does |\n|---|---|"
  next
}

/^[a-z]+: / {
  in_ops = 1
  print "\n## " substr($1, 1, length($1) - 1) "\n\n" rest_of_line() "\n"
  print "| Op | Does | Example |\n|---|---|---|"
  next
}

/^  [^ ]/ {
  name = $1
  printf "| `%s` | %s |%s", name, rest_of_line(), in_ops ? "" : "\n"
  next
}

{
  sub(/^ +/, "")
  print " `" cell($0) "` |"
}
