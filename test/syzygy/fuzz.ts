import { reading } from "./support.ts";

/** Damages one of an ending's files in memory and asks a new reader, over and over. Counts how often it warns. */
export async function fuzz(ending, files, rng, rounds) {
  let noticed = 0;
  for (let round = 0; round < rounds; round++) {
    const damaged = new Map(files);
    const name = rng.pick([...files.keys()]);
    let bytes = Uint8Array.from(files.get(name));
    if (round % 5 === 0) bytes = bytes.subarray(0, rng.below(bytes.length >> 6) * 64 + rng.pick([16, 16, 7]));
    else {
      // Most bytes are blocks, so the header and the index get flips of their own.
      const reach = Math.min(rng.pick([24, 64, 1000, 30_000, bytes.length]), bytes.length);
      const flips = 1 + rng.below(1 + (reach >> 6));
      for (let flip = 0; flip < flips; flip++) bytes[rng.below(reach)] ^= 1 << rng.below(8);
    }
    damaged.set(name, bytes);
    const reader = reading({
      isLocal: round % 3 > 0,
      list: () => [...damaged].map(([name, { length }]) => ({ name, location: name, size: length, version: "1" })),
      read: (file, offset, length) => damaged.get(file.name).subarray(offset, offset + length),
    });
    for (let asked = 0; asked < 10; asked++) {
      await reader.value(rng.ending(ending));
      await reader.probeMoves(rng.ending(ending));
    }
    if (reader.warnings.length > 0) noticed++;
  }
  return { noticed };
}
