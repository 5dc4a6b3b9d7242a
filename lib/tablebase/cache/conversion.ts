// What a distance to conversion (DTC) proves about the 50-move rule.
// For some positions of 8 pieces the server has no DTZ. It has the DTC, in moves to a capture, promotion or mate.

import type { Chess } from "chessops/chess";
import { SquareSet } from "chessops/squareSet";
import { isDecisive, type ProbeResult, type Value } from "../../analysis/value.ts";
import { after, type Move } from "../../chess/moves.ts";

/** The server counts this many moves as 100 plies and calls the win cursed, although 99 plies may be enough. */
const BORDERLINE_DTC = 50;

/** Returns the fewest plies that can pass before the halfmove clock is reset. */
export function minPliesByDtc(dtc: number | undefined, { board }: Chess): number {
  const inFrontOfPawns = board.pieces("white", "pawn").shl64(8).union(board.pieces("black", "pawn").shr64(8));
  // A pawn that is neither blocked by another nor about to promote could reset the clock at any time.
  const hasFreePawn = inFrontOfPawns.diff(board.pawn).diff(SquareSet.backranks()).nonEmpty();
  return dtc && !hasFreePawn ? 2 * dtc - 1 : 1;
}

/**
 * Takes back the server's claims that the 50-move rule spoils a win, where they rest on a borderline DTC.
 * Lucena 2.0 cached such claims as proof, so this applies to cached answers as well as to new ones.
 */
export function withoutBorderlineClaims(result: ProbeResult, position: Chess, moves: readonly Move[]): ProbeResult {
  const { own } = result;
  const isBorderline = (value: Value | undefined) => value?.dtc === BORDERLINE_DTC;
  if (!isBorderline(own) && !result.after.some(isBorderline)) return result;
  const ownIsBeyond = (own?.dtc ?? 0) > BORDERLINE_DTC;
  // If even the quickest win takes too long, every winning move does.
  if (ownIsBeyond && own?.outcome === "win") return result;
  return {
    own: ownIsBeyond ? own : unproven(own, position),
    after: result.after.map((value, index) =>
      isBorderline(value) ? unproven(value, after(position, moves[index] as Move)) : value,
    ),
  };
}

function unproven(value: Value | undefined, position: Chess): Value | undefined {
  if (!isDecisive(value) || value.dtz.precision !== "at-least") return value;
  return { ...value, dtz: { plies: minPliesByDtc(value.dtc, position), precision: "at-least" } };
}
