// Stands in for VS Code in the graph's frame. The build puts it ahead of the extension's script.

import type { FromPage } from '../../../vscode/src/graph/messages';

// A page that embeds the playground can reach this frame too.
addEventListener('message', (event) => {
  if (event.source !== parent || event.origin !== location.origin) event.stopImmediatePropagation();
});

export function acquireVsCodeApi(): { postMessage(message: FromPage): void } {
  return { postMessage: (message) => parent.postMessage(message, location.origin) };
}
