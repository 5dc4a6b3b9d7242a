/** Stalemate: the line ends with the weaker side unable to move. */
import type { Square } from "chessops/types";
import { makeSquare } from "chessops/util";
import { SIDE_NAMES } from "../../../chess/position.ts";
import { arrow, type Idea, MOST_DRAWN_PLIES, type Situation } from "../idea.ts";
import { ownedBy, writeLine } from "../phrases.ts";

export function stalemate({ line }: Situation): Idea | undefined {
  const [last, offer] = [line.at(-1), line.at(-2)];
  if (!last?.after.isStalemate()) return undefined;
  const { board, turn } = last.after;
  const king = board.kingOf(turn) as Square;
  const side = SIDE_NAMES[turn];
  let text = `${side} is saved by stalemate, with the king on ${makeSquare(king)}.`;
  if (!offer) text = `It is stalemate: ${ownedBy(turn, "king")} is not in check, and ${side} has no legal move.`;
  else if (last.move.captured) {
    text = `${side} has a stalemate trick: ${writeLine([offer])} offers the ${last.move.captured}, and taking it leaves ${side} without a move.`;
  }
  if (line.length > MOST_DRAWN_PLIES) return { name: "stalemate", text, squares: [], arrows: [] };
  const arrows = line.map(({ move, before }) => arrow(before.turn === turn ? "G" : "R", move));
  return { name: "stalemate", text, squares: [king], arrows };
}
