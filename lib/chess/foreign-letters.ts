import type { Chess } from "chessops/chess";
import { candidateMoves } from "./match-move.ts";
import type { Move } from "./moves.ts";

export const NOT_ENGLISH = "seems to have a piece letter of another language, and only English ones (KQRBN) are read";

/** Letters that English reads as a file or another piece, with the pieces that they are elsewhere: Dame, Cavalier, Roi. */
const FALSE_FRIENDS: Record<string, string> = { A: "B", C: "N", D: "Q", F: "B", G: "B", H: "QN", P: "N", R: "K" };

const FOREIGN =
  /^(?:[IJLMS-WYZ\u0391-\u03a9\u0410-\u042f][\u0430-\u044f]?[a-h1-8]?[-x:]?[a-h][1-8]|(?:[a-h]x)?[a-h][18]=?[ACDFGHLSTVW])$/;

/** Whether a move has a piece letter that no English one could be. */
export function isForeignMove(written: string): boolean {
  return FOREIGN.test(written);
}

/** The move that the text is in another language, where that is legal and is not the `english` one. */
export function foreignReading(position: Chess, written: string, english: Move | undefined): Move | undefined {
  // A rook's move that is legal is taken as one, and so is UCI in capitals.
  if (english && (written.startsWith("R") || /^[A-H][1-8]\W?X?[A-H][1-8]/.test(written))) return undefined;
  return [...(FALSE_FRIENDS[written.charAt(0)] ?? "")]
    .flatMap((letter) => candidateMoves(position, letter + written.slice(1)) ?? [])
    .find(({ uci }) => uci !== english?.uci);
}
