#!/usr/bin/env bats
# Shapes for all sizes, in the editor. The cases are in all_sizes.py.

load ../helpers

@test "named dimensions, what a body demands, and the fixes for models" {
  python_cases all_sizes
}
