const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const encode = (text: string): Uint8Array => encoder.encode(text);
export const decode = (bytes: Uint8Array): string => decoder.decode(bytes);

export function join(pieces: Uint8Array[]): Uint8Array {
  const all = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    all.set(piece, at);
    at += piece.length;
  }
  return all;
}

/** Bytes that have come, and wait to be taken. */
export class ByteQueue {
  private pieces: Uint8Array[] = [];
  length = 0;

  add(bytes: Uint8Array): void {
    this.pieces.push(bytes);
    this.length += bytes.length;
  }

  take(most = Infinity): Uint8Array {
    const first = this.pieces[0];
    const isInFirst = first && (first.length >= most || this.pieces.length === 1);
    const [all, later] = isInFirst ? [first, this.pieces.slice(1)] : [join(this.pieces), []];
    const taken = all.subarray(0, Math.min(most, all.length));
    this.pieces = taken.length < all.length ? [all.subarray(taken.length), ...later] : later;
    this.length -= taken.length;
    return taken;
  }
}
