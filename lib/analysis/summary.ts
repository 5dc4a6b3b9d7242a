import type { Chess } from "chessops/chess";
import { opposite } from "chessops/util";
import { FIFTY_MOVES, SIDE_NAMES } from "../chess/position.ts";
import type { Status } from "../game/game.ts";
import type { Analysis } from "./analyse.ts";
import type { RankedMove } from "./ranking.ts";
import type { Evaluation } from "./sources.ts";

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

/** One sentence on a proven verdict. `san` is the best move's. */
export function describeVerdict(position: Chess, { ranking, doubt }: Analysis, san: string): string {
  const best = ranking.moves[0] as RankedMove;
  const mover = SIDE_NAMES[position.turn];
  const other = SIDE_NAMES[opposite(position.turn)];
  const rule = doubt ? "a repetition or the 50-move rule" : "the 50-move rule";
  switch (ranking.category) {
    case "win": {
      const dtm = best.value?.dtm;
      if (dtm === 1) return `${mover} mates in 1 with ${san}.`;
      const promised = dtm !== undefined && dtm === ranking.value?.dtm && position.halfmoves + dtm <= FIFTY_MOVES;
      return `${mover} ${promised ? `mates in ${(dtm + 1) / 2}` : "wins"}, starting with ${san}.`;
    }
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
      return `${mover} loses, and resists longest with ${san}.`;
    default:
      return `${mover} holds the draw with ${san}.`;
  }
}

/** One sentence on the engine's opinion, which never sounds like a proof. */
export function describeGuess(position: Chess, { centipawns, mate }: Evaluation, san: string): string {
  const pawns = (centipawns ?? 0) / 100;
  const score = mate === null ? `${pawns > 0 ? "+" : ""}${pawns.toFixed(2)}` : `a ${mate > 0 ? "won" : "lost"} game`;
  return `The engine suggests ${san} and estimates ${score} for ${SIDE_NAMES[position.turn]}.`;
}
