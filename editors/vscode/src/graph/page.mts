// The script of the graph's webview. It is bundled apart, so Graphviz is loaded only for a graph.

import { instance } from '@viz-js/viz';
import type { FromPage, ToPage } from './messages.js';

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

// A wide graph shrinks to fit, but not until its labels cannot be read.
const SMALLEST_FIT = 0.9;
const LARGEST_FIT = 1.4;
const ZOOM_FACTOR = 1.25;

const host = acquireVsCodeApi();
const graphviz = instance();

function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no ${id}.`);
  return found;
}

const canvas = element('canvas');
const caption = element('caption');

/** `svg` is as Graphviz wrote it, without the theme's colours. */
let drawn: { dot: string; svg: string } | undefined;
/** Until the user zooms, the picture fits the width. */
let zoom: number | undefined;

function resize(factor?: number): void {
  const picture = canvas.querySelector('svg');
  if (!picture) return;
  const { width, height } = picture.viewBox.baseVal;
  const fit = Math.min(Math.max(canvas.clientWidth / width, SMALLEST_FIT), LARGEST_FIT);
  if (factor) zoom = Math.min(Math.max((zoom ?? fit) * factor, 0.1), 4);
  picture.setAttribute('width', String(Math.floor(width * (zoom ?? fit))));
  picture.setAttribute('height', String(Math.floor(height * (zoom ?? fit))));
}

function bringIntoSight(node: Element | null): void {
  if (!node) return;
  const [box, frame] = [node.getBoundingClientRect(), canvas.getBoundingClientRect()];
  const fitsAcross = box.left >= frame.left && box.right <= frame.right;
  const fitsDown = box.top >= frame.top && box.bottom <= frame.bottom;
  if (!fitsAcross || !fitsDown) node.scrollIntoView({ block: 'center', inline: 'center' });
}

function pictureOf(svg: string): Element {
  const picture = new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement;
  // They would show the nodes' internal names as tooltips.
  for (const title of picture.querySelectorAll('title')) title.remove();
  for (const node of picture.querySelectorAll('.node')) {
    node.setAttribute('tabindex', '0');
    node.setAttribute('role', 'link');
  }
  return picture;
}

/** This Graphviz has no fonts. It knows Helvetica's widths, but takes `sans-serif` for Times. */
async function layOut(dot: string): Promise<string> {
  const measurable = dot.replaceAll('fontname="sans-serif"', 'fontname="Helvetica"');
  return (await graphviz).renderString(measurable, { format: 'svg' });
}

async function draw(dot: string | undefined): Promise<void> {
  if (dot === drawn?.dot) return;
  const svg = dot && (await layOut(dot));
  drawn = dot && svg ? { dot, svg } : undefined;
  canvas.replaceChildren(...(svg ? [pictureOf(svg)] : []));
  element('tools').hidden = !drawn;
  element('legend').hidden = !canvas.querySelector('.changed');
  resize();
  bringIntoSight(canvas.querySelector('.changed'));
}

async function receive(message: ToPage): Promise<void> {
  if (message.kind === 'draw') {
    await draw(message.dot);
    caption.textContent = message.caption;
    canvas.classList.toggle('stale', message.isStale === true);
  } else {
    const ids = new Set(message.ids);
    for (const node of canvas.querySelectorAll('.node')) {
      node.classList.toggle('linked', ids.has(node.id));
    }
    bringIntoSight(canvas.querySelector('.linked'));
  }
}

function pick({ target }: Event): void {
  const node = target instanceof Element && target.closest('.node');
  if (node) host.postMessage({ kind: 'pick', id: node.id });
}

let work = Promise.resolve();
window.addEventListener('message', ({ data }: MessageEvent<ToPage>) => {
  work = work
    .then(() => receive(data))
    .catch(async (error: unknown) => {
      await draw(undefined);
      caption.textContent = `Graphviz could not draw this graph: ${String(error)}`;
    });
});
window.addEventListener('resize', () => resize());
window.addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.altKey || event.metaKey) return;
  if (event.key === 'Enter') pick(event);
  else host.postMessage({ kind: 'key', key: event.key });
});
canvas.addEventListener('click', pick);
element('smaller').addEventListener('click', () => resize(1 / ZOOM_FACTOR));
element('larger').addEventListener('click', () => resize(ZOOM_FACTOR));
element('save').addEventListener('click', () => {
  if (drawn) host.postMessage({ kind: 'save', svg: drawn.svg });
});
host.postMessage({ kind: 'ready' });
