// Where things are. The scripts run from dist/tools.

import * as path from 'node:path';
import { fileURLToPath } from 'node:url';

export const WEB = fileURLToPath(new URL('../..', import.meta.url));
export const ROOT = path.resolve(WEB, '../..');
export const SITE = path.join(WEB, 'dist/site');
export const MODULES =
  process.env.TOY_WASM ?? path.join(process.env.TOY_BUILD ?? path.join(ROOT, 'build'), 'wasm/bin');
