// Sorts moves as the Lichess tablebase server does, because its clients play the first one. Unlike Lucena's own order,
// this puts first the draw that ends the game soonest.

import { ROLES, type Role } from "chessops/types";
import type { Category } from "../../analysis/category.ts";
import { isCastling, type Move } from "../../chess/moves.ts";

interface Fields {
  readonly category: Category;
  readonly checkmate: boolean;
  readonly stalemate: boolean;
  readonly insufficient_material: boolean;
  readonly conversion: boolean;
  readonly zeroing: boolean;
  readonly dtm: number | null;
  readonly dtc: number | null;
  readonly dtz: number | null;
}

/** These are the opponent's categories. An unknown move comes before every move that is not a certain win. */
const ORDER: readonly Category[] = [
  "loss",
  "unknown",
  "syzygy-loss",
  "maybe-loss",
  "blessed-loss",
  "draw",
  "cursed-win",
  "maybe-win",
  "syzygy-win",
  "win",
];
const FAR = 10_000;

const first = (condition: boolean): number => (condition ? 0 : 1);
const strongestFirst = (role: Role | undefined): number => (role ? -ROLES.indexOf(role) : 1);

/** Sorts the opponent's losses first, the quickest leading. Unknown distances follow, and then the slowest wins. */
const byDistance = (distance: number | null): number => (distance ? Math.sign(distance) * FAR - distance : 0);

function sortKey(move: Move, fields: Fields, inCheck: boolean): number[] {
  // Unless the mover is losing, conversions and zeroing moves come first.
  const wantsToZero = !fields.category.endsWith("win");
  return [
    ORDER.indexOf(fields.category),
    first(fields.checkmate),
    first(fields.stalemate),
    first(fields.insufficient_material),
    byDistance(fields.dtm),
    first(fields.conversion === wantsToZero),
    byDistance(fields.dtc),
    first(fields.zeroing === wantsToZero),
    fields.dtz === null ? -FAR : -fields.dtz,
    strongestFirst(move.captured),
    strongestFirst(move.promotion),
    // The rest is the order in which Lichess generates moves.
    inCheck && move.piece === "king" ? -1 : ROLES.indexOf(move.piece),
    Number(isCastling(move) || (move.piece === "pawn" && Math.abs(move.to - move.from) === 16)),
    move.from,
    isCastling(move) ? -move.to : move.to,
  ];
}

function compareKeys(a: number[], b: number[]): number {
  return a.map((part, index) => part - (b[index] as number)).find((difference) => difference !== 0) ?? 0;
}

export function inLichessOrder<Entry extends Fields>(
  moves: readonly { move: Move; fields: Entry }[],
  inCheck: boolean,
): Entry[] {
  return moves
    .map(({ move, fields }) => ({ fields, key: sortKey(move, fields, inCheck) }))
    .sort((a, b) => compareKeys(a.key, b.key))
    .map(({ fields }) => fields);
}
