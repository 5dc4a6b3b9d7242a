// Puts an analysis into one sentence, such as "White mates in 3 moves, starting with Kb6."

import type { Chess } from "chessops/chess";
import { opposite } from "chessops/util";
import type { Status } from "../chess/game.ts";
import { FIFTY_MOVES, SIDE_NAMES } from "../chess/position.ts";
import { counted } from "../wording.ts";
import type { Analysis } from "./analyse.ts";
import type { RankedMove, Ranking } from "./ranking.ts";
import type { Evaluation } from "./sources.ts";
import { isDecisive, mostPlies, type Value } from "./value.ts";

/** A distance as players count it: in the moves of the side to move, whether it wins or loses. */
export function inMoves(plies: number): string {
  return counted(Math.ceil(Math.abs(plies) / 2), "move");
}

/** One sentence on a game that has ended, or whose draw can be claimed. */
export function describeEnd(position: Chess, status: Exclude<Status, "ongoing">): string {
  switch (status) {
    case "checkmate":
      return `${SIDE_NAMES[opposite(position.turn)]} has won by checkmate.`;
    case "stalemate":
      return "The game is drawn by stalemate.";
    case "insufficient-material":
      return "The game is drawn: neither side has the material to mate.";
    case "fifty-moves":
      return "A draw can be claimed under the 50-move rule.";
    case "threefold-repetition":
      return "A draw can be claimed by threefold repetition.";
  }
}

/** The plies to a mate that best play gives before the clock can run out. */
export function promisedMate({ moves, value }: Ranking, clock: number): number | undefined {
  const dtm = moves[0]?.value?.dtm;
  return dtm && dtm === value?.dtm && clock + dtm <= FIFTY_MOVES ? dtm : undefined;
}

/** One sentence on a proven verdict. `san` is the best move's. */
export function describeVerdict(position: Chess, { ranking, whyUnproven }: Analysis, san: string): string {
  const best = ranking.moves[0] as RankedMove;
  const mover = SIDE_NAMES[position.turn];
  const other = SIDE_NAMES[opposite(position.turn)];
  const rule = whyUnproven ? "a repetition or the 50-move rule" : "the 50-move rule";
  const mate = promisedMate(ranking, position.halfmoves);
  switch (ranking.category) {
    case "win":
      if (best.value?.dtm === 1) return `${mover} mates in 1 move, with ${san}.`;
      if (mate) return `${mover} mates in ${inMoves(mate)}, starting with ${san}.`;
      return `${mover} wins, starting with ${san}${describeDtz(mover, best.value)}.`;
    case "syzygy-win":
    case "maybe-win":
      return `${mover} wins with ${san}, unless ${rule} saves ${other}.`;
    case "cursed-win":
      return `${mover} would win with ${san}, but the 50-move rule saves ${other}.`;
    case "blessed-loss":
      return `${mover} would lose, but ${san} draws under the 50-move rule.`;
    case "maybe-loss":
    case "syzygy-loss":
      return `${mover} loses unless ${rule} intervenes, and resists longest with ${san}.`;
    case "loss":
      if (mate) return `${mover} is mated in ${inMoves(mate)}, and resists longest with ${san}.`;
      return `${mover} loses, and resists longest with ${san}${describeDtz(other, ranking.value)}.`;
    default:
      return `${mover} holds the draw with ${san}.`;
  }
}

/** Words the DTZ for a table that has no distance to mate. A DTZ of one move is not worth saying. */
function describeDtz(winner: string, value: Value | undefined): string {
  const plies = isDecisive(value) ? mostPlies(value.dtz) : 0;
  if (plies <= 2 || plies > FIFTY_MOVES) return "";
  return `: ${winner} can force a capture, pawn move or mate within ${inMoves(plies)}`;
}

/** One sentence on the engine's opinion. It must never sound like a proof. */
export function describeEvaluation(position: Chess, { centipawns, mate }: Evaluation, san: string): string {
  const pawns = (centipawns ?? 0) / 100;
  const score = mate === null ? `${pawns > 0 ? "+" : ""}${pawns.toFixed(2)}` : `a ${mate > 0 ? "won" : "lost"} game`;
  return `The engine suggests ${san} and estimates ${score} for ${SIDE_NAMES[position.turn]}.`;
}
