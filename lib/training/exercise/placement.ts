import { Board } from "chessops/board";
import { Chess, isImpossibleCheck } from "chessops/chess";
import { parseBoardFen } from "chessops/fen";
import { defaultSetup } from "chessops/setup";
import { SquareSet } from "chessops/squareSet";
import { COLORS, type Color, type Piece, type Role, type Square } from "chessops/types";
import { charToRole, opposite, squareFile, squareFromCoords, squareRank } from "chessops/util";
import { armiesOf, type Ending } from "../../chess/ending.ts";
import { MIRROR_RANKS, transformBoard } from "../../chess/symmetry.ts";
import type { Dice } from "./dice.ts";

const CORNERS = [...SquareSet.corners()];
const BLANK = { ...defaultSetup(), castlingRights: SquareSet.empty() };

/** Sets an ending's pieces up by chance. Each method gives nothing where the position is none that games reach. */
export class Placer {
  private readonly pieces: Piece[];

  constructor(
    ending: Ending,
    private readonly turn: Color,
    private readonly dice: Dice,
  ) {
    this.pieces = armiesOf(ending).flatMap((army, index) =>
      [...army].map((letter) => ({ role: charToRole(letter) as Role, color: index === 0 ? turn : opposite(turn) })),
    );
  }

  /** Often the pieces stand close together, or in a corner, as that is where rare goals are met. */
  scatter(): Chess | undefined {
    const board = Board.empty();
    const anywhere = { centre: undefined, reach: 7 };
    const close = { centre: this.dice.below(64), reach: 3 };
    const cornered = { centre: this.dice.pick(CORNERS), reach: 2 };
    const { centre, reach } = this.dice.pick([anywhere, anywhere, anywhere, close, close, cornered]);
    for (const piece of this.pieces) board.set(this.freeSquare(board, piece, centre, reach), piece);
    return this.positionOf(board);
  }

  /** A mirror image of a board on which White is the player. */
  mirror(boardFen: string): Chess | undefined {
    const original = parseBoardFen(boardFen).unwrap();
    const symmetry = this.dice.below(original.pawn.isEmpty() ? 8 : 2) ^ (this.turn === "black" ? MIRROR_RANKS : 0);
    return this.positionOf(transformBoard(original, symmetry, this.turn === "black"));
  }

  /** The same position, but for one piece. */
  nudge(position: Chess): Chess | undefined {
    const board = position.board.clone();
    const from = this.dice.pick([...board.occupied]);
    const piece = board.get(from) as Piece;
    board.set(this.freeSquare(board, piece, from, this.dice.pick([1, 2, 7])), piece);
    board.take(from);
    return this.positionOf(board);
  }

  private freeSquare(board: Board, { role }: Piece, centre: Square | undefined, reach: number): Square {
    const near = (line: number) => line - reach + this.dice.below(2 * reach + 1);
    for (let around = centre, misses = 0; ; around = ++misses < 32 ? around : undefined) {
      const square =
        around === undefined
          ? this.dice.below(64)
          : squareFromCoords(near(squareFile(around)), near(squareRank(around)));
      if (square === undefined || board.has(square)) continue;
      if (role !== "pawn" || !SquareSet.backranks().has(square)) return square;
    }
  }

  private positionOf(board: Board): Chess | undefined {
    if (COLORS.some((color) => areOnOneColour(board.pieces(color, "bishop")))) return undefined;
    const position = Chess.fromSetup({ ...BLANK, board, turn: this.turn });
    return position.isOk && !isImpossibleCheck(position.value) ? position.value : undefined;
  }
}

function areOnOneColour(bishops: SquareSet): boolean {
  return (
    bishops.moreThanOne() && [SquareSet.lightSquares(), SquareSet.darkSquares()].some((all) => bishops.subsetOf(all))
  );
}
