import type { Task } from "../session.ts";

export interface Classic extends Task {
  name: string;
}

/** The easiest first. The last three have five pieces, which the built-in tables do not hold. */
export const CLASSICS: readonly [Classic, ...Classic[]] = [
  { name: "The opposition", goal: "win", fen: "8/8/4k3/8/8/4K3/4P3/8 w - - 0 1" },
  { name: "Stop the pawn", goal: "draw", fen: "8/8/8/4k3/4P3/4K3/8/8 b - - 0 1" },
  { name: "Rook mate", goal: "win", fen: "8/8/8/4k3/8/8/8/R3K3 w - - 0 1" },
  { name: "Queen against pawn", goal: "win", fen: "1K6/1Q6/8/8/8/8/3pk3/8 w - - 0 1" },
  { name: "Réti", goal: "draw", fen: "7K/8/k1P5/7p/8/8/8/8 w - - 0 1" },
  { name: "Saavedra", goal: "win", fen: "8/8/1KP5/3r4/8/8/8/k7 w - - 0 1" },
  { name: "Two bishops", goal: "win", fen: "8/8/8/4k3/8/8/8/2B1KB2 w - - 0 1" },
  { name: "Bishop and knight", goal: "win", fen: "8/8/8/4k3/8/8/8/1NB1K3 w - - 0 1" },
  { name: "Queen against rook", goal: "win", fen: "8/8/4k3/2r5/8/8/8/3QK3 w - - 0 1" },
  { name: "Lucena", goal: "win", fen: "1K1k4/1P6/8/8/8/8/r7/2R5 w - - 0 1" },
  { name: "Philidor", goal: "draw", fen: "4k3/7R/r7/3KP3/8/8/8/8 b - - 0 1" },
  { name: "Vančura", goal: "draw", fen: "R7/6k1/P4r2/1K6/8/8/8/8 b - - 0 1" },
];

export const classicOf = ({ fen }: Task): Classic | undefined => CLASSICS.find((classic) => classic.fen === fen);
