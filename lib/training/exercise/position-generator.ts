/** Makes random positions of one ending, with the player to move. */
import { Board } from "chessops/board";
import { Chess, isImpossibleCheck } from "chessops/chess";
import { parseBoardFen } from "chessops/fen";
import { defaultSetup } from "chessops/setup";
import { SquareSet } from "chessops/squareSet";
import { COLORS, type Color, type Piece, type Role, type Square } from "chessops/types";
import { charToRole, opposite, squareFile, squareFromCoords, squareRank } from "chessops/util";
import { armiesOf, type Ending } from "../../chess/ending.ts";
import { MIRROR_RANKS, transformBoard } from "../../chess/symmetry.ts";
import type { KingZones } from "./king-zones.ts";
import type { SeededRandom } from "./random.ts";

const CORNERS = [...SquareSet.corners()];
const EMPTY_SETUP = { ...defaultSetup(), castlingRights: SquareSet.empty() };

/** Each method returns undefined if its position is illegal, or has like bishops on squares of one colour. */
export class PositionGenerator {
  private readonly pieces: Piece[];

  constructor(
    ending: Ending,
    private readonly turn: Color,
    private readonly random: SeededRandom,
  ) {
    this.pieces = armiesOf(ending).flatMap((army, index) =>
      [...army].map((letter) => ({ role: charToRole(letter) as Role, color: index === 0 ? turn : opposite(turn) })),
    );
  }

  /** The kings stand in their zones, and the other men anywhere. */
  gameLikePosition(zones: KingZones): Chess | undefined {
    const board = Board.empty();
    for (const piece of this.pieces) {
      if (piece.role !== "king") board.set(this.freeSquare(board, piece, undefined, 7), piece);
    }
    for (const color of COLORS) {
      const free = [...zones.zoneOf(color, board).diff(board.occupied)];
      if (free.length === 0) return undefined;
      board.set(this.random.pick(free), { role: "king", color });
    }
    return this.positionOf(board);
  }

  /** The pieces often stand close together or in a corner, because rare wins and draws are found there. */
  randomPosition(): Chess | undefined {
    const board = Board.empty();
    const anywhere = { centre: undefined, radius: 7 };
    const close = { centre: this.random.below(64), radius: 3 };
    const cornered = { centre: this.random.pick(CORNERS), radius: 2 };
    const { centre, radius } = this.random.pick([anywhere, anywhere, anywhere, close, close, cornered]);
    for (const piece of this.pieces) board.set(this.freeSquare(board, piece, centre, radius), piece);
    return this.positionOf(board);
  }

  /** A random mirror image of a board on which White is the player. */
  mirror(boardFen: string): Chess | undefined {
    const original = parseBoardFen(boardFen).unwrap();
    const symmetry = this.random.below(original.pawn.isEmpty() ? 8 : 2) ^ (this.turn === "black" ? MIRROR_RANKS : 0);
    return this.positionOf(transformBoard(original, symmetry, this.turn === "black"));
  }

  withOnePieceMoved(position: Chess): Chess | undefined {
    const board = position.board.clone();
    const from = this.random.pick([...board.occupied]);
    const piece = board.get(from) as Piece;
    board.set(this.freeSquare(board, piece, from, this.random.pick([1, 2, 7])), piece);
    board.take(from);
    return this.positionOf(board);
  }

  private freeSquare(board: Board, { role }: Piece, centre: Square | undefined, radius: number): Square {
    const near = (line: number) => line - radius + this.random.below(2 * radius + 1);
    for (let around = centre, misses = 0; ; around = ++misses < 32 ? around : undefined) {
      const square =
        around === undefined
          ? this.random.below(64)
          : squareFromCoords(near(squareFile(around)), near(squareRank(around)));
      if (square === undefined || board.has(square)) continue;
      if (role !== "pawn" || !SquareSet.backranks().has(square)) return square;
    }
  }

  private positionOf(board: Board): Chess | undefined {
    if (hasBishopsOnOneColour(board)) return undefined;
    const position = Chess.fromSetup({ ...EMPTY_SETUP, board, turn: this.turn });
    return position.isOk && !isImpossibleCheck(position.value) ? position.value : undefined;
  }
}

/** Whether one side's bishops all stand on squares of one colour, which needs an underpromotion. */
export function hasBishopsOnOneColour(board: Board): boolean {
  return COLORS.some((color) => areOnOneColour(board.pieces(color, "bishop")));
}

function areOnOneColour(bishops: SquareSet): boolean {
  return (
    bishops.moreThanOne() && [SquareSet.lightSquares(), SquareSet.darkSquares()].some((all) => bishops.subsetOf(all))
  );
}
