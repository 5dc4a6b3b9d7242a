import { Chess, Position } from "chessops/chess";
import type { Setup } from "chessops/setup";
import { SquareSet } from "chessops/squareSet";

const E_FILE = 4;

/** chessops plays both games by one set of rules. The class only marks a position, and all that are played from it. */
class Chess960 extends Position {
  constructor(setup?: Setup) {
    super("chess");
    if (setup) this.setupUnchecked(setup);
  }
}

/** The same position as one of Chess960, where castling is written as the king's move onto its rook. */
export function asChess960(setup: Setup): Chess {
  return new Chess960(setup);
}

export function isChess960(position: Chess): boolean {
  return position instanceof Chess960;
}

/** Whether some right is one that standard chess cannot have. */
export function hasChess960Rights({ board, castlingRights }: Pick<Setup, "board" | "castlingRights">): boolean {
  if (castlingRights.isEmpty()) return false;
  const corners = SquareSet.corners();
  return [...castlingRights].some((rook) => !corners.has(rook) || !board.king.has((rook & 56) + E_FILE));
}

/** The position of a setup that is known to be legal. */
export function positionOf(setup: Setup): Chess {
  return hasChess960Rights(setup) ? asChess960(setup) : Chess.fromSetup(setup).unwrap();
}
