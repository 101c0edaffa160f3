#!/usr/bin/env bats
# The interpreter as a checker. The cases are in checking.py.

load ../helpers

@test "a wrong index, use of memory or division stops the run at its line" {
  python_cases checking
}
