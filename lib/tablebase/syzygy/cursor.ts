/** Reads a header's little-endian numbers in turn. */
export class Cursor {
  at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  take(length: number): Uint8Array {
    this.at += length;
    if (this.at > this.bytes.length) throw new RangeError("its header is cut short");
    return this.bytes.subarray(this.at - length, this.at);
  }

  number(bytes: number): number {
    return this.take(bytes).reduceRight((higher, byte) => higher * 256 + byte, 0);
  }

  numbers(count: number, bytes: number): number[] {
    return Array.from({ length: count }, () => this.number(bytes));
  }

  /** Passes over bytes that need not be at hand, and returns where they start. */
  skip(length: number): number {
    this.at += length;
    return this.at - length;
  }

  align(multiple: number): void {
    this.at = Math.ceil(this.at / multiple) * multiple;
  }
}
