// Checks solved tables against themselves, against any Syzygy files in the same folders, and against published figures.
// Usage: npm run check:solved -- FOLDERS [ENDING…] [--positions N] [--seed N] [--published FILE]

import { randomInt } from "node:crypto";
import { readFileSync } from "node:fs";
import { isDeepStrictEqual, parseArgs } from "node:util";
import type { Chess } from "chessops/chess";
import { type Category, positionCategory } from "../lib/analysis/category.ts";
import { createContext } from "../lib/analysis/context.ts";
import { isDecisive, mostPlies, type Value } from "../lib/analysis/value.ts";
import { assetPath } from "../lib/assets.ts";
import type { Ending } from "../lib/chess/ending.ts";
import { fenOf } from "../lib/chess/fen.ts";
import { after, isZeroing, legalMoves } from "../lib/chess/moves.ts";
import { readGame } from "../lib/pgn/read-game.ts";
import { openStore, readTablesPath } from "../lib/tablebase/files/tables-path.ts";
import { isWin, matePlies, zeroingPlies } from "../lib/tablebase/solved/code.ts";
import { EXTENSION } from "../lib/tablebase/solved/layout.ts";
import { embeddedTablebase, solvedTablebase } from "../lib/tablebase/solved/tablebase.ts";
import { syzygyTablebase } from "../lib/tablebase/syzygy/tablebase.ts";
import { bestOfChildren, signed } from "./best-of-children.ts";
import { RandomPositions } from "./positions.ts";
import { codesIn, countVerdicts } from "./table-census.ts";

/** One entry of the published file: the longest DTZ of each verdict and, for some endings, all their counts. */
interface Published {
  ending: Ending;
  longest: { fen: string; category: Category; dtz: number }[];
  positions?: Record<"white" | "black", Partial<Record<Category, number>>>;
}

const text = { type: "string" } as const;
const { values, positionals } = parseArgs({
  options: { positions: text, seed: text, published: text },
  allowPositionals: true,
});
const [folders, ...only] = positionals;
const seed = Number(values.seed ?? randomInt(1e6));
const published: Published[] = values.published ? JSON.parse(readFileSync(values.published, "utf8")) : [];

const store = openStore(readTablesPath(folders));
const context = createContext({ timeLimitMs: Number.POSITIVE_INFINITY });
const embedded = embeddedTablebase(assetPath("tables"));
const [solved, syzygy] = [solvedTablebase(store, embedded), syzygyTablebase(store, embedded.boardValue)];
const stored = (position: Chess) => (embedded.value(position, context) ?? solved.value?.(position, context)) as Value;
let faults = 0;

function expectSame(what: string, ours: unknown, expected: unknown): void {
  if (isDeepStrictEqual(ours, expected)) return;
  if (++faults <= 50) console.log(`WRONG ${what}: ${JSON.stringify(ours)}, expected ${JSON.stringify(expected)}`);
}

/** Syzygy's distances may be one short. */
function agrees(ours: Value, theirs: Value): boolean {
  if (!isDecisive(ours) || !isDecisive(theirs)) return ours.outcome === theirs.outcome;
  return (
    ours.outcome === theirs.outcome && theirs.dtz.plies <= ours.dtz.plies && ours.dtz.plies <= mostPlies(theirs.dtz)
  );
}

/** Returns how many of the positions Syzygy files had too. */
function checkPositions(ending: Ending, count: number): number {
  const rng = new RandomPositions(seed);
  let compared = 0;
  for (let checked = 0; checked < count; checked += 2) {
    const start = rng.ending(ending);
    // One move on there are mates, stalemates and, above all, rights to take en passant.
    const children = legalMoves(start).map((move) => ({ move, next: after(start, move) }));
    const { next } =
      children.find((child) => isZeroing(child.move) && child.next.toSetup().epSquare) ?? rng.pick(children);
    for (const position of [start, next]) {
      const ours = stored(position);
      expectSame(fenOf(position), signed(ours), bestOfChildren(position, stored));
      const theirs = syzygy.value?.(position, context) as Value | undefined;
      if (theirs && ++compared && !agrees(ours, theirs)) expectSame(`${fenOf(position)} in Syzygy`, ours, theirs);
    }
  }
  return compared;
}

function checkPublished({ ending, longest, positions }: Published, file: Uint8Array, longestDtz: number): void {
  const isClose = (ours: number, theirs: number) => Math.abs(ours - Math.abs(theirs)) <= 1;
  for (const { fen, category, dtz } of longest) {
    const ours = stored(readGame({ fen }).game.position);
    expectSame(fen, [positionCategory(ours, 0), isDecisive(ours) && isClose(ours.dtz.plies, dtz)], [category, true]);
  }
  const most = Math.max(1, ...longest.map(({ dtz }) => Math.abs(dtz)));
  if (!isClose(longestDtz, most)) expectSame(`the longest DTZ of ${ending}`, longestDtz, most);
  if (!positions) return;
  for (const [turn, counts] of [positions.white, positions.black].entries()) {
    const occurring = Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0));
    expectSame(`the counts of ${ending}`, countVerdicts(ending, file, turn), occurring);
  }
}

console.log(`Seed ${seed}\n| Ending | Longest mate | Longest DTZ | Compared with Syzygy | Published |`);
let endings = 0;
for (const { name, location } of await store.list()) {
  const [ending, extension] = name.split(".") as [Ending, string];
  if (extension !== EXTENSION || (only.length > 0 && !only.includes(ending))) continue;
  const file = readFileSync(location);
  const codes = codesIn(ending, file);
  const longestMate = Math.ceil(Math.max(0, ...codes.filter(isWin).map(matePlies)) / 2);
  const longestDtz = Math.max(...codes.map(zeroingPlies));
  const compared = checkPositions(ending, Number(values.positions ?? 2000));
  const figures = published.find((entry) => entry.ending === ending);
  if (figures) checkPublished(figures, file, longestDtz);
  const checked = !figures ? "" : figures.positions ? "longest, counts" : "longest";
  console.log(`| ${ending} | ${longestMate} | ${longestDtz} | ${compared} | ${checked} |`);
  endings++;
}
console.log(`${endings} endings, ${faults} faults`);
process.exitCode = faults > 0 || endings === 0 ? 1 : 0;
