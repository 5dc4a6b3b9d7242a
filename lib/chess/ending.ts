/** Names of endings, such as KRPvKR: reading them, ordering them, and listing those that one can turn into. */
import type { Board } from "chessops/board";
import type { Color, Role } from "chessops/types";
import { type Man, ROLE_LETTERS, roleOf, type Side, sideOf, WHITE } from "./men.ts";

/** The two sides' pieces, each with the king first and the rest by strength, such as `KRPvKR`. */
export type Ending = `K${string}vK${string}`;

const LETTERS = "KQRBNP";
const ROLES: readonly Role[] = ["king", "queen", "rook", "bishop", "knight", "pawn"];
const PROMOTIONS = [..."QRBN"];

/** Reads `KRPvKR`, `krpkr`, `KRP vs. KR`, `K+R+P - K+R`, `RP v R` and the like. The armies stay in their order. */
export function readEnding(text: string): Ending | undefined {
  const typed = text.toUpperCase().replace(/[\s+"']/g, "");
  const sides = typed.split(/VERSUS|VS?\.?|[-–—_:/]/);
  const armies = sides.length === 1 ? typed.split(/(?=K)/) : sides;
  if (armies.length !== 2 || (sides.length === 1 && !typed.startsWith("K"))) return undefined;
  if (!armies.every((army) => /^(?=.)[QRBNP]*K?[QRBNP]*$/.test(army))) return undefined;
  const [first = "", second = ""] = armies.map((army) => (army.includes("K") ? army : `K${army}`));
  return endingOfArmies(first, second);
}

/** White's army comes first, unless `first` says otherwise. */
export function endingOf(board: Board, first: Color = "white"): Ending {
  const army = (color: Color) =>
    ROLES.map((role, index) => LETTERS.charAt(index).repeat(board.pieces(color, role).size())).join("");
  return `${army(first)}v${army(first === "white" ? "black" : "white")}` as Ending;
}

/** The ending of a list of men, which is how the table readers hold a position. */
export function endingOfMen(men: readonly Man[], first: Side = WHITE): Ending {
  const strongestFirst = men.toSorted((a, b) => b - a);
  const army = (side: Side) =>
    strongestFirst.map((man) => (sideOf(man) === side ? ROLE_LETTERS.charAt(roleOf(man)) : "")).join("");
  return `${army(first)}v${army(first ^ 1)}` as Ending;
}

export function armiesOf(ending: Ending): [string, string] {
  return ending.split("v") as [string, string];
}

export function pieceCount(ending: Ending): number {
  return ending.length - 1;
}

/** The name that tablebases use: the larger army first and, of two as large, the one with the stronger pieces. */
export function canonical(ending: Ending): Ending {
  const [first, second] = armiesOf(ending);
  const keeps = first.length === second.length ? sortKey(first) <= sortKey(second) : first.length > second.length;
  return keeps ? ending : endingOfArmies(second, first);
}

/** The canonical endings of exactly this many pieces, kings included. */
export function endingsWith(pieces: number): Ending[] {
  if (pieces <= 2) return pieces === 2 ? ["KvK"] : [];
  const grown = endingsWith(pieces - 1).flatMap((ending) =>
    withEachArmy(ending, (army) => [...PROMOTIONS, "P"].map((piece) => army + piece)),
  );
  return [...new Set(grown)].sort(byPieces);
}

/** These endings and all that captures and promotions lead to, by canonical name and sorted by `byPieces`. */
export function reachableFrom(endings: readonly Ending[]): Ending[] {
  const reached = new Set(endings.map(canonical));
  for (const ending of reached) for (const next of withEachArmy(ending, afterOneChange)) reached.add(next);
  return [...reached].sort(byPieces);
}

/** Fewer pieces first, and then fewer pawns, so that no ending comes before one that it can turn into. */
export function byPieces(a: Ending, b: Ending): number {
  const pawns = (ending: Ending) => ending.split("P").length;
  return (
    a.length - b.length || pawns(a) - pawns(b) || Number(sortKey(a) > sortKey(b)) - Number(sortKey(a) < sortKey(b))
  );
}

function afterOneChange(army: string): string[] {
  const captures = [...army.slice(1)].map((piece) => army.replace(piece, ""));
  return army.includes("P") ? [...captures, ...PROMOTIONS.map((piece) => army.replace("P", piece))] : captures;
}

function withEachArmy(ending: Ending, change: (army: string) => string[]): Ending[] {
  const [first, second] = armiesOf(ending);
  return [
    ...change(first).map((army) => endingOfArmies(army, second)),
    ...change(second).map((army) => endingOfArmies(first, army)),
  ].map(canonical);
}

function endingOfArmies(first: string, second: string): Ending {
  const sorted = (army: string) => [...army].sort((a, b) => LETTERS.indexOf(a) - LETTERS.indexOf(b)).join("");
  return `${sorted(first)}v${sorted(second)}` as Ending;
}

/** A key that sorts the strongest pieces first. */
function sortKey(pieces: string): string {
  return pieces.replace(/[KQRBNP]/g, (letter) => String(LETTERS.indexOf(letter)));
}
