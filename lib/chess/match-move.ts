import type { Chess } from "chessops/chess";
import { SquareSet } from "chessops/squareSet";
import type { Role, Square } from "chessops/types";
import { charToRole, kingCastlesTo, parseSquare } from "chessops/util";
import { isCastling, legalMoves, type Move } from "./moves.ts";

/** What a written move says. Whatever it leaves out matches every move. */
interface Pattern {
  role: Role | undefined;
  file: string | undefined;
  rank: string | undefined;
  to: Square;
  capture: boolean;
  promotion: Role | undefined;
}

export const CASTLING = /^[o0]-?[o0](-?[o0])?$/i;
const SQUARES = /^([a-h])?([1-8])?([-x:×])?([a-h][1-8])(?:[=/(]?([kqrbnp])\)?)?$/;
const SUFFIX = /(?:e\.?p\.?|[-=:.]|(?<=[2-7])N)$/i;

/** The legal moves that the text can mean, or nothing where it is no move at all. */
export function candidateMoves(position: Chess, written: string): Move[] | undefined {
  const text = written.replace(SUFFIX, "");
  const castling = CASTLING.exec(text);
  if (castling) {
    const kingMoves = legalMoves(position, position.board.pieces(position.turn, "king"));
    return kingMoves.filter((move) => isCastling(move) && move.to < move.from === Boolean(castling[1]));
  }
  const lower = text.toLowerCase();
  const role = charToRole(lower.charAt(0));
  const withoutLetter = patternOf(undefined, lower);
  const withLetter = role && patternOf(role, lower.slice(1));
  if (!withoutLetter && !withLetter) return undefined;
  const plain = withoutLetter ? matches(position, withoutLetter) : [];
  const lettered = withLetter ? matches(position, withLetter) : [];
  if (!withoutLetter || !withLetter) return [...plain, ...lettered];

  // The first letter is a "b": a file or a bishop.
  if (withoutLetter.rank) return /^B.*[a-h][1-8]/.test(text) && lettered.length > 0 ? lettered : plain;
  if (text.startsWith("b")) return plain.length > 0 ? plain : lettered;
  return text === text.toUpperCase() ? [...plain, ...lettered] : lettered;
}

function patternOf(role: Role | undefined, text: string): Pattern | undefined {
  const [, file, rank, link, to, promotion] = SQUARES.exec(text) ?? [];
  if (!to) return undefined;
  return {
    role: role ?? (file && rank ? undefined : "pawn"),
    file,
    rank,
    to: parseSquare(to) as Square,
    capture: link !== undefined && link !== "-",
    promotion: promotion ? charToRole(promotion) : undefined,
  };
}

/** Programs write castling as the king's move onto its rook, or as its step where that is one of two squares. */
function castlingTargets({ castles, turn }: Chess, { from, to }: Move): (Square | undefined)[] {
  const side = to > from ? "h" : "a";
  const landing = kingCastlesTo(turn, side);
  return [castles.rook[turn][side], Math.abs(landing - from) >= 2 ? landing : undefined];
}

function matches(position: Chess, { role, file, rank, to, capture, promotion }: Pattern): Move[] {
  const { board, turn } = position;
  let origins = role ? board.pieces(turn, role) : board[turn];
  if (file) origins = origins.intersect(SquareSet.fromFile(file.charCodeAt(0) - 97));
  if (rank) origins = origins.intersect(SquareSet.fromRank(Number(rank) - 1));
  return legalMoves(position, origins).filter((move) => {
    if (promotion && promotion !== move.promotion) return false;
    if (isCastling(move)) return rank ? castlingTargets(position, move).includes(to) : move.to === to && !board.has(to);
    if (move.to !== to) return false;
    if (move.piece !== "pawn" || rank) return true;
    // A bare square is a pawn's step, and a file or a capture sign makes it a capture. So German "Dd4" is no "d4".
    return (move.captured !== undefined) === (file !== undefined || capture);
  });
}
