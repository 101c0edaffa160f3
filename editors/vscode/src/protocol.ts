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
  error?: string;
}

/** The result of `toy/passes`. */
export interface Passes {
  version: number;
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
  version: number;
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
}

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
