// Stands in for VS Code in the graph's frame. The build puts it ahead of the extension's script.

import type { FromPage } from '../../../vscode/src/graph/messages';

// A page that embeds the playground can reach this frame too.
addEventListener('message', (event) => {
  if (event.source !== parent || event.origin !== location.origin) event.stopImmediatePropagation();
});

export function acquireVsCodeApi(): { postMessage(message: FromPage): void } {
  return { postMessage: (message) => parent.postMessage(message, location.origin) };
}

// The browser's own would also scroll the course page around an embedded playground.
Element.prototype.scrollIntoView = function (this: Element) {
  const canvas = this.closest('#canvas');
  if (!canvas) return;
  const [box, frame] = [this.getBoundingClientRect(), canvas.getBoundingClientRect()];
  canvas.scrollBy(
    (box.left + box.right - frame.left - frame.right) / 2,
    (box.top + box.bottom - frame.top - frame.bottom) / 2,
  );
};
