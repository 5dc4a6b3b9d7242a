// Usage: npx tsx bench/compare-fathom.ts FOLDER… [--positions N] [--seed N]
// Compares the DTZ of every move of random positions of 5 pieces or more with Fathom's.

import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { delimiter } from "node:path";
import { parseArgs } from "node:util";
import { inRoot } from "../build/paths.ts";
import { fenOf } from "../lib/chess/fen.ts";
import { isConversion, legalMoves } from "../lib/chess/moves.ts";
import type { Problem } from "../lib/problem.ts";
import { loadLibrary } from "./built.ts";
import { RandomPositions } from "./positions.ts";
import { endingsIn } from "./syzygy.ts";

const BATCH = 10_000;

const { values, positionals } = parseArgs({
  options: { positions: { type: "string", default: "100000" }, seed: { type: "string" } },
  allowPositionals: true,
});
const tablesPath = positionals.join(delimiter);
const endings = endingsIn(tablesPath).filter((ending) => ending.length > 5);
if (endings.length === 0) throw new Error("Name folders with Syzygy files of 5 pieces or more.");
const seed = Number(values.seed ?? randomInt(1e6));
const rng = new RandomPositions(seed);
const { nextMove } = (await loadLibrary()).createLucena({ tablesPath, tablebaseUrl: "off" });

/** Every other one follows a move, a double step if there is one, so that some have en passant. */
function randomFen(): string {
  const position = rng.ending(rng.pick(endings));
  const moves = legalMoves(position).filter((move) => !isConversion(move));
  const move = moves.find(({ piece, from, to }) => piece === "pawn" && Math.abs(to - from) === 16) ?? rng.pick(moves);
  if (move && rng.below(2)) position.play(move);
  position.halfmoves = 0;
  return position.hasDests() ? fenOf(position) : randomFen();
}

function askFathom(fens: readonly string[]): (Record<string, number> | null)[] {
  const lines = execFileSync(process.env.PYTHON ?? "python3", [inRoot("bench/peers.py"), "fathom-moves"], {
    input: fens.join("\n"),
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    env: { ...process.env, SYZYGY_PATH: tablesPath },
  });
  const answers = JSON.parse(`[${lines.trim().replaceAll("\n", ",")}]`);
  if (answers.length !== fens.length) throw new Error("This needs python-chess and libfathom.");
  return answers;
}

async function verdictOn(fen: string, theirs: Record<string, number> | null): Promise<keyof typeof tally> {
  if (!theirs) return "beyondFathom";
  try {
    const { moves } = await nextMove({ fen, exact: true });
    const known = moves.filter(({ dtz }) => dtz !== null);
    const wrong = known.find(({ uci, dtz }) => dtz !== theirs[uci]);
    if (!wrong && moves.length === Object.keys(theirs).length) return known.length < moves.length ? "inPart" : "same";
    console.log(`${fen}: ${wrong ? `${wrong.uci} has ${wrong.dtz}, not ${theirs[wrong.uci]}` : "the moves differ"}`);
    return "different";
  } catch (error) {
    if ((error as Problem).code === "not-covered") return "beyondLucena";
    throw error;
  }
}

const tally = { same: 0, inPart: 0, beyondFathom: 0, beyondLucena: 0, different: 0 };
for (let left = Number(values.positions); left > 0; left -= BATCH) {
  const fens = Array.from({ length: Math.min(left, BATCH) }, randomFen);
  for (const [index, theirs] of askFathom(fens).entries()) tally[await verdictOn(fens[index] as string, theirs)]++;
}
console.log(`Seed ${seed}, ${endings.length} endings:`, tally);
process.exitCode = tally.different > 0 || tally.same === 0 ? 1 : 0;
