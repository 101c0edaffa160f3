// What toy-lsp adds to the Language Server Protocol.

import type { Range, TextDocumentIdentifier } from 'vscode-languageclient';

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
}

/** The result of `toy/passes`. */
export interface Passes {
  version: number | null;
  stages: StageSummary[];
}

/** A 0-based line of a stage's text, and the source that it came from. */
export interface Origin {
  line: number;
  range: Range;
}

export interface StageParams extends PassesParams {
  index: number;
  /** Another stage, whose names for the values are to be used. */
  alignedWith?: number;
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
