/**
 * Writes the `info` lines of `lucena uci`. A score is given as `mate` only if its line goes to the mate. Other wins
 * get centipawns, whose size tells how sure they are.
 */
import { RESULT_RANGE } from "../../lib/analysis/category.ts";
import type { Evaluation, SearchInfo } from "../../lib/analysis/sources.ts";
import { isDecisive } from "../../lib/analysis/value.ts";
import type { Game } from "../../lib/chess/game.ts";
import { after, legalMoves } from "../../lib/chess/moves.ts";
import type { TableLine } from "./table-lines.ts";

/** Stockfish too gives a tablebase win 20,000. */
const PROVEN_WIN = 20_000;
const ENGINE_MATE = 10_000;
/** A win that the 50-move rule or a repetition may spoil. */
const LIKELY_WIN = 5000;

const WDL = ["0 0 1000", "0 1000 0", "1000 0 0"];

export function provenScore({ verdict, moves, endsInMate }: TableLine, showWdl: boolean): string {
  const [worst, best] = RESULT_RANGE[verdict.category];
  if (worst !== best) return `cp ${(worst + best) * LIKELY_WIN}`;
  const wdl = showWdl ? ` wdl ${WDL[best + 1]}` : "";
  if (best === 0) return `cp 0${wdl}`;
  if (endsInMate) return `mate ${best * Math.ceil(moves.length / 2)}${wdl}`;
  return `cp ${best * (PROVEN_WIN - (isDecisive(verdict.value) ? verdict.value.dtz.plies : 0))}${wdl}`;
}

/** A mate that the engine sees is not proven, so it is given in centipawns. */
export function engineScore({ centipawns, mate }: Evaluation): string {
  return `cp ${mate === null ? centipawns : Math.sign(mate) * ENGINE_MATE - mate}`;
}

/**
 * The engine's own `info` line, moved down by the `provenLines` that come before it. A user's own engine keeps the
 * mates that its line shows, because the user expects to see that engine's scores.
 */
export function engineInfo(info: SearchInfo, game: Game, provenLines: number, isOwnEngine: boolean): string {
  const { evaluation, rank, text } = info;
  const score = isOwnEngine && showsMate(info, game) ? `mate ${evaluation.mate}` : engineScore(evaluation);
  return text
    .replace(/^info | multipv \d+| tbhits 0\b/g, "")
    .replace(/\bscore \w+ -?\d+/, `multipv ${provenLines + rank} score ${score}`);
}

function showsMate({ evaluation: { mate }, line }: SearchInfo, game: Game): boolean {
  if (mate === null || Math.ceil(line.length / 2) !== Math.abs(mate)) return false;
  let { position } = game;
  for (const uci of line) {
    const move = legalMoves(position).find((legal) => legal.uci === uci);
    if (!move) return false;
    position = after(position, move);
  }
  return position.isCheckmate();
}
