/** Decides whether a well-formed FEN is a legal position, and says in words why one is not. */
import type { Board } from "chessops/board";
import { Chess, IllegalSetup, isImpossibleCheck, isStandardMaterialSide } from "chessops/chess";
import { SquareSet } from "chessops/squareSet";
import { COLORS } from "chessops/types";
import { makeSquare, opposite } from "chessops/util";
import { Problem } from "../problem.ts";
import type { FenReading } from "./fen.ts";
import { asChess960, hasChess960Rights, SIDE_NAMES } from "./position.ts";

/** Two kings and eight other pieces are never too many, whatever they are. */
const ALWAYS_POSSIBLE_PIECES = 10;

/** The position, or the reasons why a well-formed diagram is none. */
export function checkLegality({ setup, doubts }: FenReading): Chess | string[] {
  const position = Chess.fromSetup(setup);
  const reasons = [...doubts];
  if (position.isErr) {
    reasons.push(...misplacedPieces(setup.board));
    if (position.error.message === IllegalSetup.OppositeCheck) {
      reasons.push(`${SIDE_NAMES[opposite(setup.turn)]} is in check although it is ${SIDE_NAMES[setup.turn]}'s turn`);
    }
  }
  if (setup.board.occupied.size() > ALWAYS_POSSIBLE_PIECES) reasons.push(...surplusPieces(setup.board));
  return position.isOk && reasons.length === 0 ? position.value : reasons;
}

export function legalPosition(reading: FenReading, chess960 = false): Chess {
  const checked = checkLegality(reading);
  if (Array.isArray(checked)) throw illegalPosition(checked);
  return chess960 || hasChess960Rights(reading.setup) ? asChess960(reading.setup) : checked;
}

export function illegalPosition(reasons: readonly string[]): Problem {
  return new Problem("illegal-position", `The position is illegal: ${reasons.join("; ")}.`, { parameter: "fen" });
}

/** Names a check that no move can have given. Tablebases hold such positions, but engines can crash on them. */
export function impossibleCheck(position: Chess): string[] {
  if (!isImpossibleCheck(position)) return [];
  return [`no move can have given this check, from ${listSquares(position.ctx().checkers)}`];
}

function misplacedPieces(board: Board): string[] {
  const reasons = COLORS.flatMap((color) => {
    const kings = board.pieces(color, "king").size();
    return kings === 1 ? [] : `${SIDE_NAMES[color]} has ${kings === 0 ? "no king" : `${kings} kings`}`;
  });
  const strays = board.pawn.intersect(SquareSet.backranks());
  if (strays.nonEmpty()) reasons.push(`a pawn stands on the first or last rank (${listSquares(strays)})`);
  return reasons;
}

function surplusPieces(board: Board): string[] {
  return COLORS.filter((color) => !isStandardMaterialSide(board, color)).map((color) => {
    const pawns = board.pieces(color, "pawn").size();
    return `${SIDE_NAMES[color]} has ${pawns > 8 ? `${pawns} pawns` : "more pieces than its missing pawns can have become"}`;
  });
}

function listSquares(squares: SquareSet): string {
  return [...squares].map(makeSquare).join(" and ");
}
