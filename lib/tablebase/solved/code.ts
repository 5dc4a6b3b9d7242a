// The 16-bit code in which solved tables store a position's value, and how codes combine over a move.

import { DRAW, type Value } from "../../analysis/value.ts";
import { EN_PASSANT, NO_SQUARE, type ProbeBoard, successors } from "../board.ts";

/**
 * The high byte is the distance to mate (DTM), and the low byte is the distance to zeroing (DTZ), both in plies.
 * An odd distance to mate wins and an even one loses.
 */
export type Code = number;

export const DRAWN: Code = 0;
export const MATED: Code = 1;
/** A stalemate has a code of its own, because a right to take en passant undoes it. */
export const STALEMATED: Code = 2;
/** This stands for an illegal position, or for one whose table is not at hand. */
export const NO_CODE: Code = 0xffff;

/** A capture or pawn move has this DTZ if the 50-move rule spoils the win that follows it. */
export const SPOILED = 101;

export const codeOf = (dtm: number, dtz: number): Code => (dtm << 8) | dtz;
export const matePlies = (code: Code): number => code >> 8;
export const zeroingPlies = (code: Code): number => code & 0xff;
export const isDraw = (code: Code): boolean => code === DRAWN || code === STALEMATED;
export const isWin = (code: Code): boolean => (code & 0x100) !== 0;

/** The mover's value of a capture or pawn move, given the opponent's value after it. */
export function throughZeroing(next: Code): Code {
  if (next === NO_CODE) return NO_CODE;
  return isDraw(next) ? DRAWN : codeOf(matePlies(next) + 1, zeroingPlies(next) < SPOILED ? 1 : SPOILED);
}

/** The value of a position that has one more move. The best distances may come from different ones. */
export function withMove(position: Code, move: Code): Code {
  if (position === NO_CODE || move === NO_CODE) return NO_CODE;
  if (position === STALEMATED || position === MATED) return move;
  if (isWin(position) !== isWin(move)) return isWin(position) ? position : move;
  if (position === DRAWN || move === DRAWN) return DRAWN;
  const pick = isWin(move) ? Math.min : Math.max;
  return codeOf(pick(matePlies(position), matePlies(move)), pick(zeroingPlies(position), zeroingPlies(move)));
}

/** Gives the code that a table stores for a legal board. */
export type CodeLookup = (board: ProbeBoard) => Code;

/** The tables know of no right to take en passant, so this adds those captures to the stored code. */
export function probeCode(board: ProbeBoard, lookUp: CodeLookup): Code {
  const stored = lookUp(board);
  if (board.epSquare === NO_SQUARE) return stored;
  return successors(board, EN_PASSANT).reduce((code, next) => withMove(code, throughZeroing(lookUp(next))), stored);
}

const DRAW_WITHOUT_MATE: Value = { ...DRAW, dtm: 0 };

export function decodeValue(code: Code): Value | undefined {
  if (code === NO_CODE) return undefined;
  if (isDraw(code)) return DRAW_WITHOUT_MATE;
  const dtz = { plies: zeroingPlies(code), precision: "exact" } as const;
  return { outcome: isWin(code) ? "win" : "loss", dtz, dtm: matePlies(code) };
}
