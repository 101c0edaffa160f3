// The graph's page before it has a graph. Nothing of the user's is ever put into this text.

import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

export function loadPage(webview: vscode.Webview, extension: vscode.Uri): void {
  const [dist, media] = [
    vscode.Uri.joinPath(extension, 'dist'),
    vscode.Uri.joinPath(extension, 'media'),
  ];
  const address = (folder: vscode.Uri, name: string) =>
    webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
  const nonce = randomUUID();
  // Graphviz is WebAssembly.
  const policy = [
    "default-src 'none'",
    `style-src ${webview.cspSource}`,
    `script-src 'nonce-${nonce}' 'wasm-unsafe-eval'`,
  ];
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [dist, media] };
  webview.html = `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
    <link rel="stylesheet" href="${address(media, 'graph.css')}">
  </head>
  <body>
    <header>
      <span id="caption" role="status"></span>
      <span id="tools" hidden>
        <span id="legend" title="It differs from the stage or step before">changed</span>
        <button id="smaller" aria-label="Zoom out" title="Zoom out">−</button>
        <button id="larger" aria-label="Zoom in" title="Zoom in">+</button>
        <button id="save">Save as SVG</button>
      </span>
    </header>
    <main id="canvas"></main>
    <script type="module" nonce="${nonce}" src="${address(dist, 'graph.js')}"></script>
  </body>
</html>`;
}
