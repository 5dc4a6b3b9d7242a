/** A seeded random generator. It uses integer arithmetic only, so a seed gives the same exercise on every machine. */

export class SeededRandom {
  private state = 0;

  constructor(...seeds: readonly (string | number)[]) {
    for (const letter of seeds.join(" ")) this.state = scramble(this.state + letter.charCodeAt(0));
  }

  below(limit: number): number {
    this.state = (this.state + 0x9e3779b9) >>> 0;
    return Math.floor((scramble(this.state) / 2 ** 32) * limit);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }
}

/** The finishing step of MurmurHash3. */
function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}
