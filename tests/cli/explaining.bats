#!/usr/bin/env bats
# What a pass did, and why. The cases are in explaining.py.

load ../helpers

@test "remarks give reasons, with their numbers" {
  python_cases explaining.Explaining
}

@test "a stage unfolds into steps" {
  python_cases explaining.Stepping
}

@test "the dataflow graph" {
  python_cases explaining.Graphs
}

@test "a profile by line" {
  python_cases explaining.Profiles
}
