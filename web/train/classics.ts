/** Twelve well-known positions that every player should have solved once. */
import type { Exercise } from "../exercise/attempt.ts";

export interface Classic extends Exercise {
  name: string;
  /** It gives the answer away, so it is shown with a hint or a success. */
  idea: string;
}

/** The easiest first. The last three have five pieces, which the built-in tables do not hold. */
export const CLASSICS: readonly [Classic, ...Classic[]] = [
  {
    name: "The opposition",
    goal: "win",
    fen: "8/8/4k3/8/8/4K3/4P3/8 w - - 0 1",
    idea: "Face the other king with one square between, so that it must give way.",
  },
  {
    name: "Stop the pawn",
    goal: "draw",
    fen: "8/8/8/4k3/4P3/4K3/8/8 b - - 0 1",
    idea: "Retreat straight back, ready to face the other king when it steps up.",
  },
  {
    name: "Rook mate",
    goal: "win",
    fen: "8/8/8/4k3/8/8/8/R3K3 w - - 0 1",
    idea: "Fence the king in with the rook, and shrink the box with your king's help.",
  },
  {
    name: "Queen against pawn",
    goal: "win",
    fen: "1K6/1Q6/8/8/8/8/3pk3/8 w - - 0 1",
    idea: "Check the king in front of its pawn. Each time, your king gains a step.",
  },
  {
    name: "Réti",
    goal: "draw",
    fen: "7K/8/k1P5/7p/8/8/8/8 w - - 0 1",
    idea: "A king on a diagonal heads for two places at once.",
  },
  {
    name: "Saavedra",
    goal: "win",
    fen: "8/8/1KP5/3r4/8/8/8/k7 w - - 0 1",
    idea: "Walk down the board out of the checks, and beware of stalemate when you promote.",
  },
  {
    name: "Two bishops",
    goal: "win",
    fen: "8/8/8/4k3/8/8/8/2B1KB2 w - - 0 1",
    idea: "Side by side, the bishops make a wall. Push it towards a corner.",
  },
  {
    name: "Bishop and knight",
    goal: "win",
    fen: "8/8/8/4k3/8/8/8/1NB1K3 w - - 0 1",
    idea: "Mate can be forced only in a corner of the bishop's colour.",
  },
  {
    name: "Queen against rook",
    goal: "win",
    fen: "8/8/4k3/2r5/8/8/8/3QK3 w - - 0 1",
    idea: "Force the rook away from its king, then fork the two.",
  },
  {
    name: "Lucena",
    goal: "win",
    fen: "1K1k4/1P6/8/8/8/8/r7/2R5 w - - 0 1",
    idea: "Check the king away, then build a bridge with the rook on the fourth rank.",
  },
  {
    name: "Philidor",
    goal: "draw",
    fen: "4k3/7R/r7/3KP3/8/8/8/8 b - - 0 1",
    idea: "Keep the rook on your third rank until the pawn steps onto it, then check from behind.",
  },
  {
    name: "Vančura",
    goal: "draw",
    fen: "R7/6k1/P4r2/1K6/8/8/8/8 b - - 0 1",
    idea: "Attack the pawn from the side, and check the king whenever it comes to guard it.",
  },
];

export const classicOf = ({ fen }: Exercise): Classic | undefined => CLASSICS.find((classic) => classic.fen === fen);
