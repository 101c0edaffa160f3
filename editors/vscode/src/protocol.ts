// What toy-lsp adds to the Language Server Protocol.

import type { Location, Range, TextDocumentIdentifier } from 'vscode-languageclient';

export interface PassesParams {
  textDocument: TextDocumentIdentifier;
  optimize: boolean;
  pipeline?: string;
}

export interface StageSummary {
  index: number;
  name: string;
  /** The pass with its options, as a pipeline would name it. */
  spelling?: string;
  changed: boolean;
  operations: number;
  microseconds: number;
  /** It may begin with the place in the source, as `line:column: `. */
  error?: string;
  warnings?: string[];
  /** How many rewrites it made. Only our own passes say. */
  steps?: number;
  /** How many things it looked at and left. */
  refusals?: number;
}

/** The result of `toy/passes`. */
export interface Passes {
  version: number | null;
  stages: StageSummary[];
  /** The path of the program whose passes these are, unless they are ours. */
  tool?: string;
}

export interface Step {
  /** From 1. */
  step: number;
  rule: string;
  remark: string;
  /** The source that it touched. */
  range?: Range;
  /** Where the rule is defined, if it is the user's. */
  home?: Location;
}

export interface Refusal {
  remark: string;
  range?: Range;
}

/** The result of `toy/steps`. */
export interface StepPage {
  total: number;
  steps: Step[];
  refusals: Refusal[];
}

export interface GraphParams extends PassesParams {
  index: number;
  step?: number;
  /** A large graph is cut down to the neighbourhood of this line of the stage. */
  line?: number;
}

/** The result of `toy/graph`. */
export interface Graph {
  dot: string;
  /** Each has its `id` in `dot` too, and stands for a line of the stage. */
  nodes: { id: string; line: number; range?: Range }[];
  isCut: boolean;
}

/** A 0-based line of a stage's text, and the source that it came from. */
export interface Origin {
  line: number;
  range: Range;
}

export interface StageParams extends PassesParams {
  index: number;
  /** The IR after this step of the pass; 0 is before the first. */
  step?: number;
  /** Another stage, whose names for the values are to be used. */
  alignedWith?: number;
  alignedWithStep?: number;
}

/** The result of `toy/stage`. */
export interface StageText {
  /** Null for a file that is not open. */
  version: number | null;
  name: string;
  language: 'mlir' | 'llvm' | 'asm';
  text: string;
  origins: Origin[];
}

export interface CatalogEntry {
  name: string;
  summary: string;
}

export interface CatalogPass extends CatalogEntry {
  aliases: string[];
  options: CatalogEntry[];
}

/** In `toy/passCatalog`, whose passes are meant. */
export type ToolChoice = { tool: string } | { runLine: number };

/** The result of `toy/passCatalog`. */
export interface PassCatalog {
  passes: CatalogPass[];
  /** The stages that no pass makes. */
  stages: CatalogEntry[];
}

/** The second argument of the command `toy.run`. */
export interface RunOptions {
  pipeline?: string;
  profile?: boolean;
  /** With checks, in the interpreter. */
  interpret?: boolean;
}

/** The result of the command `toy.run`. */
export interface RunResult {
  exitCode: number;
  output: string;
}

/** The result of the command `toy.runTest`. */
export interface TestResult {
  passed: boolean;
  output: string;
}

/** The result of `toy/bisect`. */
export interface Bisection {
  report: string;
  /** The first stage whose output differs. */
  index?: number;
}

/** The result of `toy/part`. Parts count from 1. */
export interface Part {
  part: number;
  count: number;
}

/** An element of the result of `toy/tools`. */
export interface Tool {
  name: string;
  path: string;
}

export interface Dialect {
  name: string;
  origin: 'project' | 'upstream';
  files: string[];
  /** How much of it is checked. */
  summary: string;
}

/** The result of `toy/dialects`. */
export interface Dialects {
  dialects: Dialect[];
  /** What to install. */
  problem?: string;
  isLoading: boolean;
}
