import { DRAW, type Value } from "../../analysis/value.ts";

/**
 * A position's value in 16 bits: plies to mate in the high byte and plies to zeroing in the low one.
 * An odd distance to mate wins and an even one loses.
 */
export type Code = number;

export const DRAWN: Code = 0;
export const MATED: Code = 1;
/** Told from other draws, because a right to take en passant undoes it. */
export const STALEMATED: Code = 2;
/** Of an illegal position, or of one whose table is not at hand. */
export const NO_CODE: Code = 0xffff;

/** The plies to zeroing of a capture or pawn move that leads to a phase which the 50-move rule spoils. */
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

const DRAW_WITHOUT_MATE: Value = { ...DRAW, dtm: 0 };

export function decodeValue(code: Code): Value | undefined {
  if (code === NO_CODE) return undefined;
  if (isDraw(code)) return DRAW_WITHOUT_MATE;
  const dtz = { plies: zeroingPlies(code), precision: "exact" } as const;
  return { outcome: isWin(code) ? "win" : "loss", dtz, dtm: matePlies(code) };
}
