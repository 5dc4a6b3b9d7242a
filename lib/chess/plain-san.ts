import { attacks } from "chessops/attacks";
import type { Chess } from "chessops/chess";
import type { Role, Square } from "chessops/types";
import { opposite } from "chessops/util";
import { type Move, makeMove } from "./moves.ts";

const PLAIN = /^(?:[NBRQK][a-h]?x?[a-h][1-8]|(?:[a-h]x)?[a-h][2-7])$/;
const PIECES: Record<string, Role> = { N: "knight", B: "bishop", R: "rook", Q: "queen", K: "king" };

/** Reads the everyday moves of a database without listing any others. What it leaves is for the forgiving reader. */
export function readPlainSan(position: Chess, san: string): Move | undefined {
  if (!PLAIN.test(san)) return undefined;
  const { board, turn } = position;
  const to = san.charCodeAt(san.length - 2) - 97 + 8 * (san.charCodeAt(san.length - 1) - 49);
  if (board[turn].has(to)) return undefined;
  const role = PIECES[san.charAt(0)] ?? "pawn";
  const captured = board.has(to) ? board.getRole(to) : undefined;
  const from = role === "pawn" ? pawnOrigin(position, san, to) : pieceOrigin(position, san, role, to);
  if (from === undefined || (role === "pawn" && san.length > 2 !== (captured !== undefined))) return undefined;
  const king = role === "king" ? to : (board.kingOf(turn) as Square);
  const checkers = position.kingAttackers(king, opposite(turn), board.occupied.without(from).with(to)).without(to);
  return checkers.isEmpty() ? makeMove(from, to, role, captured, undefined) : undefined;
}

function pawnOrigin({ board, turn }: Chess, san: string, to: Square): Square | undefined {
  const back = turn === "white" ? -8 : 8;
  const sideways = san.charCodeAt(0) - 97 - (to % 8);
  if (Math.abs(sideways) !== (san.length > 2 ? 1 : 0)) return undefined;
  const isDoubleStep = sideways === 0 && !board.has(to + back) && to >> 3 === (turn === "white" ? 3 : 4);
  const from = to + sideways + (isDoubleStep ? 2 * back : back);
  return board.pawn.has(from) && board[turn].has(from) ? from : undefined;
}

function pieceOrigin({ board, turn }: Chess, san: string, role: Role, to: Square): Square | undefined {
  const origins = attacks({ color: turn, role }, to, board.occupied).intersect(board.pieces(turn, role));
  if (san.length === 3 || san[1] === "x") return origins.singleSquare();
  const onFile = [...origins].filter((from) => from % 8 === san.charCodeAt(1) - 97);
  return onFile.length === 1 ? onFile[0] : undefined;
}
