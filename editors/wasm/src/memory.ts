import { decode } from './bytes';

/** An instance's memory. Views are made anew for each use, since growing it detaches them. */
export class Memory {
  constructor(private readonly find: () => WebAssembly.Memory) {}

  get numbers(): DataView {
    return new DataView(this.find().buffer);
  }

  view(address: number, length?: number): Uint8Array {
    return new Uint8Array(this.find().buffer, address, length);
  }

  string(address: number): string {
    const rest = this.view(address);
    return decode(rest.subarray(0, rest.indexOf(0)));
  }
}
