/** Writes moves in standard algebraic notation (SAN), quickly enough to name every legal move of a position. */
import { bishopAttacks, knightAttacks, pawnAttacks, ray, rookAttacks } from "chessops/attacks";
import type { Chess } from "chessops/chess";
import { SquareSet } from "chessops/squareSet";
import type { Role, Square } from "chessops/types";
import { opposite, squareFile, squareRank } from "chessops/util";
import { after, isCastling, isNullMove, type Move, SQUARE_NAMES } from "./moves.ts";

const LETTERS: Record<Role, string> = { pawn: "", knight: "N", bishop: "B", rook: "R", queen: "Q", king: "K" };

export function sanOf(position: Chess, move: Move): string {
  return isNullMove(move) ? "--" : sanWriter(position)(move);
}

/** Writes SAN for the legal moves of one position. Playing a move is slow, so only those that may check are played. */
export function sanWriter(position: Chess): (move: Move) => string {
  const { board, turn, epSquare } = position;
  const king = board.kingOf(opposite(turn)) as Square;
  const diagonal = bishopAttacks(king, board.occupied);
  const straight = rookAttacks(king, board.occupied);
  const checksFrom: Record<Role, SquareSet> = {
    pawn: pawnAttacks(opposite(turn), king),
    knight: knightAttacks(king),
    bishop: diagonal,
    rook: straight,
    queen: diagonal.union(straight),
    king: SquareSet.empty(),
  };
  const sliders = board.sliders().intersect(board[turn]);
  const mayUncover = (from: Square) => checksFrom.queen.has(from) && ray(king, from).intersects(sliders.without(from));

  return (move) => {
    const { from, to, piece, promotion } = move;
    const mayCheck = checksFrom[piece].has(to) || mayUncover(from) || promotion || to === epSquare || isCastling(move);
    return bareSan(position, move) + (mayCheck ? checkMark(after(position, move)) : "");
  };
}

function bareSan(position: Chess, move: Move): string {
  const { from, to, piece, captured, promotion } = move;
  if (isCastling(move)) return to > from ? "O-O" : "O-O-O";
  const origin = piece === "pawn" ? (captured ? SQUARE_NAMES[from]?.[0] : "") : disambiguation(position, move);
  return `${LETTERS[piece]}${origin}${captured ? "x" : ""}${SQUARE_NAMES[to]}${promotion ? `=${LETTERS[promotion]}` : ""}`;
}

/** As much of the piece's square as tells it from the others that could go there. */
function disambiguation(position: Chess, { from, to, piece }: Move): string {
  const { board, turn } = position;
  if (piece === "king" || !board[piece].moreThanOne()) return "";
  const attackers = position.kingAttackers(to, turn, board.occupied).intersect(board[piece]).without(from);
  const rivals = attackers.isEmpty() ? [] : [...attackers].filter((other) => position.dests(other).has(to));
  if (rivals.length === 0) return "";
  const name = SQUARE_NAMES[from] as string;
  if (rivals.every((other) => squareFile(other) !== squareFile(from))) return name.charAt(0);
  return rivals.every((other) => squareRank(other) !== squareRank(from)) ? name.charAt(1) : name;
}

function checkMark(position: Chess): string {
  const context = position.ctx();
  if (context.checkers.isEmpty()) return "";
  return position.hasDests(context) ? "+" : "#";
}
