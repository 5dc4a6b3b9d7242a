import { RESULT_RANGE } from "../../lib/analysis/category.ts";
import type { Ranking } from "../../lib/analysis/ranking.ts";
import type { Evaluation } from "../../lib/analysis/sources.ts";
import { promisedMate } from "../../lib/analysis/summary.ts";
import { isDecisive } from "../../lib/analysis/value.ts";

// Centipawns for what is no promised mate. The first is the one by which Stockfish marks a tablebase win.
const PROVEN_WIN = 20_000;
const ENGINE_MATE = 10_000;
/** A win that the 50-move rule or a repetition may spoil. */
const LIKELY_WIN = 5000;

const WDL = ["0 0 1000", "0 1000 0", "1000 0 0"];

/** The tables' verdict. */
export function provenScore(ranking: Ranking, halfmoves: number, showWdl: boolean): string {
  const { category, moves } = ranking;
  const [worst, best] = RESULT_RANGE[category];
  if (worst !== best) return `cp ${(worst + best) * LIKELY_WIN}`;
  const wdl = showWdl ? ` wdl ${WDL[best + 1]}` : "";
  if (best === 0) return `cp 0${wdl}`;
  if (moves.length === 0) return `mate 0${wdl}`;
  const played = moves[0]?.value;
  const dtm = promisedMate(ranking, halfmoves);
  if (dtm) return `mate ${best * Math.ceil(dtm / 2)}${wdl}`;
  return `cp ${best * (PROVEN_WIN - (isDecisive(played) ? played.dtz.plies : 0))}${wdl}`;
}

/** The engine's opinion, which never passes for a proof. */
export function guessedScore({ centipawns, mate }: Evaluation): string {
  if (mate !== null) return `cp ${Math.sign(mate) * ENGINE_MATE - mate}`;
  return `cp ${centipawns}`;
}
