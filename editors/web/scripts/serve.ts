// Serves the site on 127.0.0.1, compressed as a host of static files would.

import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import * as path from 'node:path';
import { gzipSync } from 'node:zlib';
import { SITE } from './folders';

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

export interface Host {
  server: Server;
  address: string;
  /** Each file that was sent, and its size on the wire. */
  sent: { name: string; bytes: number }[];
}

/** Port 0 is any free one. The files are read now, so no address can name another. */
export async function serve(port: number, headers: Record<string, string> = {}): Promise<Host> {
  const files = new Map(
    fs.readdirSync(SITE).map((name) => {
      const plain = fs.readFileSync(path.join(SITE, name));
      return [name, { plain, packed: gzipSync(plain) }];
    }),
  );
  const sent: Host['sent'] = [];
  const server = createServer((request, response) => {
    const name = request.url?.replace(/^\/|\?.*/g, '') || 'index.html';
    const file = files.get(name);
    if (!file) {
      response.writeHead(404).end('Not found\n');
      return;
    }
    const packs = /\bgzip\b/.test(request.headers['accept-encoding'] ?? '');
    const body = packs ? file.packed : file.plain;
    if (packs) response.setHeader('Content-Encoding', 'gzip');
    response.setHeader('Content-Type', TYPES[path.extname(name)] ?? 'application/octet-stream');
    response.writeHead(200, { 'Cache-Control': 'no-cache', ...headers }).end(body);
    sent.push({ name, bytes: body.length });
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { server, sent, address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}
