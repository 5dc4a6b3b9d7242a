/**
 * What the books advise in the endings without pawns. It stands in where no idea decides a position, so it speaks of
 * the ending in general and claims nothing about the board.
 */
import { endingOf } from "../../chess/ending.ts";
import type { Situation } from "./idea.ts";
import { hasTactic } from "./principle.ts";

/** The winner's army is named first. */
const HOW_TO_WIN: Readonly<Record<string, string>> = {
  KQvK: "The usual method is to confine the king to an edge with the queen, leave it a move, and bring the other king up.",
  KRvK: "The usual method is to cut the king off with the rook, bring the other king up, and drive it to an edge.",
  KRRvK: "The usual method is to let one rook hold a rank or file while the other checks on the next.",
  KBBvK: "The usual method is to build a wall with the bishops side by side, and drive the king into any corner.",
  KBNvK: "The usual method is to drive the king to an edge, and then along it to a corner of the bishop's colour.",
  KQvKR: "The usual method is to push king and rook to an edge until they must part, and then to fork them.",
};

/** The stronger army is named first. */
const HOW_TO_DRAW: Readonly<Record<string, string>> = {
  KNNvK: "Two knights cannot force mate on a bare king, which only has to avoid stepping into a mate in one.",
  KRvKN: "A knight usually holds against a rook, if it stays close to its king and both keep out of the corners.",
  KRvKB:
    "A bishop usually holds against a rook. If the king is driven back, it belongs in a corner that the bishop cannot cover.",
  KRBvKR:
    "A rook usually holds against rook and bishop, but it takes care. The defender keeps the king off the edge, or else pins the bishop from behind.",
  KRNvKR:
    "A rook usually holds against rook and knight, if the king keeps out of the corners. Trading the rooks draws.",
  KRvKR: "With a rook each, a win takes a quick mate or the gain of a rook, usually by a skewer.",
  KQvKQ: "With a queen each, a win takes a mating attack or the gain of a queen, usually by a skewer.",
};

export function adviceOn({ position: { board, turn }, result, tried, line }: Situation): string | undefined {
  if (tried || hasTactic(line)) return undefined;
  const [white, black] = [endingOf(board, "white"), endingOf(board, "black")];
  if (result === 0) return HOW_TO_DRAW[white] ?? HOW_TO_DRAW[black];
  const whiteWins = (turn === "white") === (result === 1);
  return HOW_TO_WIN[whiteWins ? white : black];
}
