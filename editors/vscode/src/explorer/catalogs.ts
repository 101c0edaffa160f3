// Asks the server what the passes of a pipeline's program are.

import type * as vscode from 'vscode';
import type { PassCatalog } from '../protocol';
import type { Server } from '../server';
import { toolOf } from './typed-pipeline';

/** Another tool's `cse` is not ours, so each has its own. This may start the tool. */
export function fetchCatalog(
  server: Server,
  source: vscode.Uri,
  pipeline: string,
  token?: vscode.CancellationToken,
): Promise<PassCatalog> {
  const tool = toolOf(pipeline);
  const params = tool ? { textDocument: { uri: source.toString() }, ...tool } : {};
  return server.request('toy/passCatalog', params, token);
}
