import { pawnAttacks } from "chessops/attacks";
import { Chess } from "chessops/chess";
import type { Setup } from "chessops/setup";
import type { Square } from "chessops/types";
import { makeSquare, opposite, parseSquare, squareFile } from "chessops/util";
import { quote } from "../problem.ts";
import { malformedFen } from "./pasted-fen.ts";
import { legalEnPassant } from "./position.ts";

/** The en passant square where that capture is legal. A wrong square on the file of such a capture is a doubt. */
export function readEnPassant(field: string, setup: Setup, doubts: string[]): Square | undefined {
  if (field === "-") return undefined;
  const named = parseSquare(field.toLowerCase());
  if (named === undefined) throw malformedFen(`the en passant square is ${quote(field)}, not "-" or a square`);
  const target = squareFile(named) + (setup.turn === "white" ? 40 : 16);
  if (!canCaptureOn(target, setup)) return undefined;
  if (named === target) return target;
  doubts.push(`the en passant square is ${field}, but the capture on that file would land on ${makeSquare(target)}`);
  return undefined;
}

function canCaptureOn(target: Square, setup: Setup): boolean {
  const { board, turn } = setup;
  const [pushed, origin] = [target ^ 8, target ^ 24];
  if (!board.pieces(opposite(turn), "pawn").has(pushed) || board.has(target) || board.has(origin)) return false;
  if (!pawnAttacks(opposite(turn), target).intersects(board.pieces(turn, "pawn"))) return false;
  const position = Chess.fromSetup({ ...setup, epSquare: target });
  // A teaching diagram has no king that the capture could expose.
  return position.isErr || legalEnPassant(position.value) === target;
}
