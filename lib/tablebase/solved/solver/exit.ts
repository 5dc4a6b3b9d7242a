// An exit is a capture or pawn move: a move that leaves the slice being solved, for a position whose value is known.
// This module sums up all the exits of a position in one number, which is quick to combine with another.

import { type Code, codeOf, DRAWN, isWin, matePlies, NO_CODE, SPOILED, throughZeroing, zeroingPlies } from "../code.ts";

/**
 * The upper bits are a score for the distance to mate, and the highest score is the best. The two lowest bits give the
 * DTZ. They say whether some exit wins within the 50-move rule, and whether the rule saves some exit that loses.
 */
export type Exit = number;

export const NO_EXIT: Exit = 0;
const SOME_CLEAN_WIN = 1;
const SOME_SPOILED_LOSS = 2;
const FLAGS = 3;
const DRAWING_SCORE = 256;

function exitTo(next: Code): Exit {
  // No position lies this far from mate, and one more ply would not fit.
  if (matePlies(next) === 255) return NO_EXIT;
  const code = throughZeroing(next);
  if (code === DRAWN) return DRAWING_SCORE << 2;
  const spoiled = zeroingPlies(code) === SPOILED;
  if (isWin(code)) return ((2 * DRAWING_SCORE - matePlies(code)) << 2) | (spoiled ? 0 : SOME_CLEAN_WIN);
  return (matePlies(code) << 2) | (spoiled ? SOME_SPOILED_LOSS : 0);
}

/** The exit for each code that a move can lead to. An illegal position gives no exit. */
export const EXITS = Uint16Array.from({ length: NO_CODE + 1 }, (_, next) => exitTo(next));

/** This takes the maximum without a branch, which the processor would mispredict half the time. */
export function bestExit(a: Exit, b: Exit): Exit {
  const gap = a - b;
  return (a - (gap & (gap >> 31))) | ((a | b) & FLAGS);
}

/** This is 1 if the exit wins or draws, and otherwise 0. */
export const exitSaves = (exit: Exit): number => ((DRAWING_SCORE << 2) - 1 - exit) >>> 31;

function codeOfExit(exit: Exit): Code {
  const score = exit >> 2;
  if (score === 0 || score === DRAWING_SCORE) return DRAWN;
  if (score > DRAWING_SCORE) return codeOf(2 * DRAWING_SCORE - score, exit & SOME_CLEAN_WIN ? 1 : SPOILED);
  return codeOf(score, exit & SOME_SPOILED_LOSS ? SPOILED : 1);
}

/** For each exit, this is the code that a position would have if it had no other moves. */
export const EXIT_CODES = Uint16Array.from({ length: (2 * DRAWING_SCORE) << 2 }, (_, exit) => codeOfExit(exit));
