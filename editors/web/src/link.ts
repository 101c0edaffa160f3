// Work as the fragment of an address. docs/playground.md gives the format.

import { findExample } from './examples';
import { workFrom, type Work } from './work';

const VERSION = '1';
// A few kilobytes of a link could unpack to gigabytes.
const MOST_BYTES = 1 << 20;
const TOO_LARGE = 'its text is larger than 1 MiB';

async function pack(text: string): Promise<string> {
  const plain = new Blob([text]);
  if (plain.size > MOST_BYTES) throw new Error(TOO_LARGE);
  const packed = new Response(plain.stream().pipeThrough(new CompressionStream('deflate-raw')));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

async function unpack(packed: string): Promise<string> {
  const parts: BlobPart[] = [];
  let size = 0;
  try {
    const binary = atob(packed.replaceAll('-', '+').replaceAll('_', '/'));
    const bytes = new Blob([Uint8Array.from(binary, (each) => each.charCodeAt(0))]).stream();
    const reader = bytes.pipeThrough(new DecompressionStream('deflate-raw')).getReader();
    while (size <= MOST_BYTES) {
      const { done, value } = await reader.read();
      if (done) return await new Blob(parts).text();
      parts.push(value);
      size += value.length;
    }
  } catch {
    throw new Error('it is damaged, or was cut short');
  }
  throw new Error(TOO_LARGE);
}

function fieldsOf(fragment: string): URLSearchParams {
  return new URLSearchParams(fragment.replace(/^#/, ''));
}

export function isEmbedded(fragment: string): boolean {
  return fieldsOf(fragment).get('embed') === '1';
}

export async function linkTo(work: Work, embeds = false): Promise<string> {
  const fields = Object.entries({
    v: VERSION,
    embed: embeds ? '1' : '',
    name: work.name,
    pipeline: work.pipeline,
    opt: work.optimize ? '' : '0',
    stage: work.stage,
    step: String(work.step ?? ''),
    view: work.view === 'ir' ? '' : work.view,
    // Last, so that a link that is cut short is seen to be.
    z: await pack(work.text),
  }).filter(([, value]) => value !== '');
  return new URL(`#${new URLSearchParams(fields).toString()}`, location.href).href;
}

/** Rejects with the reason why it cannot be read. */
export async function readLink(fragment: string): Promise<Work> {
  const fields = fieldsOf(fragment);
  if (!fields.has('v')) throw new Error('it has no format version');
  if (fields.get('v') !== VERSION) throw new Error(`this page reads only format ${VERSION}`);
  const example = findExample(fields.get('example') ?? '')?.work;
  const packed = fields.get('z');
  const text = packed === null ? (fields.get('text') ?? example?.text) : await unpack(packed);
  if (text === undefined) throw new Error('it has no text, and names no example of this page');
  if (text.length > MOST_BYTES) throw new Error(TOO_LARGE);
  return workFrom({
    ...example,
    ...Object.fromEntries(fields),
    text,
    optimize: fields.has('opt') ? fields.get('opt') !== '0' : example?.optimize,
  });
}
