/** A growing list of sets of positions, each a row with two words. It keeps its memory when it is cleared. */
export class Queue {
  items = new Int32Array(48);
  length = 0;

  push(row: number, low: number, high: number): void {
    if (this.length === this.items.length) {
      const larger = new Int32Array(this.length * 2);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = row;
    this.items[this.length++] = low;
    this.items[this.length++] = high;
  }

  /** Adds one position. Those of a row come one after the other, and share an entry. */
  add(row: number, square: number): void {
    if (this.length === 0 || this.items[this.length - 3] !== row) this.push(row, 0, 0);
    this.items[this.length - 2 + (square >> 5)]! |= 1 << square;
  }

  clear(): void {
    this.length = 0;
  }
}
