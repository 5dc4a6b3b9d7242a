/** One exercise for each goal of each small ending. It shows which goals exist, and gives the search a start. */
import type { Ending } from "../../chess/ending.ts";

/** Endings of up to this many pieces have only the goals that are listed here. */
export const MOST_PIECES_WITH_KNOWN_GOALS = 4;

/**
 * White is to move. A long search found these, with a single solution wherever it could. Some goals occur only once
 * in 100,000 random positions, so a search that finds nothing starts again from here.
 */
export const KNOWN_POSITIONS: Readonly<Partial<Record<Ending, { win?: string; draw?: string }>>> = {
  KQvK: { win: "7K/8/8/8/8/8/5Q2/7k" },
  KRvK: { win: "2K5/8/4k3/8/8/8/8/5R2" },
  KPvK: { win: "1K6/8/8/1k2P3/8/8/8/8" },
  KvKP: { draw: "8/8/8/2k4K/5p2/8/8/8" },
  KQQvK: { win: "1QK1k3/1Q6/8/8/8/8/8/8" },
  KQRvK: { win: "2K5/4k3/8/8/8/8/5RQ1/8" },
  KQBvK: { win: "4B2k/3K1Q2/8/8/8/8/8/8" },
  KQNvK: { win: "1Q6/1K6/8/8/8/k1N5/8/8" },
  KQvKQ: { win: "3Q4/6K1/4k3/8/8/8/4q3/8", draw: "6KQ/8/4k3/8/8/8/6q1/8" },
  KQvKR: { win: "7k/5K2/6Q1/8/8/5r2/8/8", draw: "8/3Q4/5k2/3K4/8/8/3r4/8" },
  KRvKQ: { win: "4k2q/8/8/8/1R6/8/3K4/8", draw: "1R6/2K5/4q1k1/8/8/8/8/8" },
  KQvKB: { win: "3Q4/6b1/8/8/8/k7/8/K7" },
  KBvKQ: { draw: "1q6/2k5/5B2/8/8/7K/8/8" },
  KQvKN: { win: "2K5/4k3/3n4/8/8/2Q5/8/8" },
  KNvKQ: { draw: "7K/8/4q3/1N1k4/8/8/8/8" },
  KRRvK: { win: "1R6/8/8/8/8/8/3KR3/k7" },
  KRBvK: { win: "3K3R/6k1/8/7B/8/8/8/8" },
  KRNvK: { win: "1K6/R7/8/8/8/5N2/8/7k" },
  KRvKR: { win: "2r5/8/8/K1k5/8/8/8/7R", draw: "7K/5k2/8/4R3/2r5/8/8/8" },
  KRvKB: { win: "1k6/5b2/8/8/7R/8/6K1/8" },
  KBvKR: { draw: "1B6/4r3/8/8/3k4/8/8/K7" },
  KRvKN: { win: "3k4/1K6/8/2R5/3n4/8/8/8", draw: "3R3K/8/7k/4n3/8/8/8/8" },
  KNvKR: { draw: "1K6/8/8/8/5k1N/8/8/3r4" },
  KBBvK: { win: "5kBB/3K4/8/8/8/8/8/8" },
  KvKBB: { draw: "5K1b/8/5k2/8/4b3/8/8/8" },
  KBNvK: { win: "1N6/8/Bk6/8/8/3K4/8/8" },
  KvKBN: { draw: "6nb/8/6K1/8/8/8/4k3/8" },
  KBvKB: { draw: "5b1K/5B2/7k/8/8/8/8/8" },
  KBvKN: { draw: "1B6/8/8/8/8/8/8/3n1k1K" },
  KNvKB: { draw: "5N1K/5k2/7b/8/8/8/8/8" },
  KvKNN: { draw: "1K6/8/nk2n3/8/8/8/8/8" },
  KNvKN: { draw: "5n1K/5k2/5N2/8/8/8/8/8" },
  KQPvK: { win: "7k/Q6P/8/8/8/8/8/6K1" },
  KQvKP: { win: "7Q/1K6/8/8/8/5p2/6k1/8", draw: "8/8/7Q/4K3/8/8/p1k5/8" },
  KPvKQ: { win: "8/1P5K/8/4k3/8/6q1/8/8", draw: "7K/8/7P/8/1k6/1q6/8/8" },
  KRPvK: { win: "7k/7P/7K/7R/8/8/8/8" },
  KRvKP: { win: "8/8/8/8/2pk4/7K/5R2/8", draw: "2KR4/8/4k3/8/8/8/2p5/8" },
  KPvKR: { win: "8/2P5/8/8/6k1/8/8/1r2K3", draw: "8/2K5/8/6r1/4P3/8/8/3k4" },
  KBPvK: { win: "8/8/1k6/3B4/1P6/8/8/6K1" },
  KvKBP: { draw: "8/2K5/4p2k/6b1/8/8/8/8" },
  KBvKP: { draw: "8/1k6/5B2/8/8/1K6/6p1/8" },
  KPvKB: { win: "8/8/1P6/8/2K5/b3k3/8/8", draw: "3b3K/5k2/7P/8/8/8/8/8" },
  KNPvK: { win: "8/1N3k2/8/5P2/8/8/2K5/8" },
  KvKNP: { draw: "8/8/2k5/8/3n4/7p/8/6K1" },
  KNvKP: { win: "8/8/8/8/3N4/p7/k7/3K4", draw: "8/7N/6K1/8/8/3p2k1/8/8" },
  KPvKN: { win: "1n6/8/4K3/4P3/8/5k2/8/8", draw: "5k1K/4n3/7P/8/8/8/8/8" },
  KPPvK: { win: "3k4/8/8/4P3/4P3/8/8/K7" },
  KvKPP: { draw: "2k5/8/8/7p/4K3/7p/8/8" },
  KPvKP: { win: "5K1k/8/5p2/8/4P3/8/8/8", draw: "8/8/8/8/8/5KPp/8/7k" },
};
