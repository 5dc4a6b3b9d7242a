import type { Board } from "chessops/board";
import { makeCastlingFen } from "chessops/fen";
import type { Setup } from "chessops/setup";
import { SquareSet } from "chessops/squareSet";
import type { Color, Square } from "chessops/types";
import { quote } from "../problem.ts";
import { CAPITALS, roleOn } from "./board.ts";
import { hasChess960Rights } from "./chess960.ts";
import { malformedFen } from "./pasted-fen.ts";

const FILES = "abcdefgh";

/**
 * The rights that king and rook can still have. Editors leave others behind, so `KQkq` means Chess960's rights
 * only where that game is asked for, or where another right is written as a file that standard chess cannot have.
 */
export function readCastling(field: string, board: Board, chess960: boolean, doubts: string[]): SquareSet {
  if (field === "-") return SquareSet.empty();
  if (!/^[-KQA-H]+$/i.test(field))
    throw malformedFen(`the castling rights are ${quote(field)}, not "-" or some of KQkq`);
  const ranks = { white: homeRank(board, "white"), black: homeRank(board, "black") };
  const byFile = rooksNamed(field.replace(/[kq]/gi, ""), ranks, true);
  if (!chess960 && !hasChess960Rights({ board, castlingRights: byFile })) {
    if (isShuffled(ranks))
      doubts.push(`the castling rights ${quote(field)} look like Chess960's, but "chess960" is not set`);
    return rooksNamed(field, ranks, false);
  }
  const rights = rooksNamed(field, ranks, true);
  const wings = [...rights].map((rook) => (rook & 56) + Number(rook > kingBeside(rook, board)));
  if (new Set(wings).size < wings.length) doubts.push(`the castling rights ${quote(field)} name two rooks on one wing`);
  return rights;
}

/** Chess960's rights are written as files, so that nobody takes them for standard ones or for leftovers. */
export function writeCastling(setup: Setup): string {
  if (!hasChess960Rights(setup)) return makeCastlingFen(setup.board, setup.castlingRights);
  const files = (color: Color) =>
    [...setup.castlingRights.intersect(SquareSet.backrank(color)).reversed()].map((rook) => FILES[rook % 8]).join("");
  return files("white").toUpperCase() + files("black");
}

function rooksNamed(field: string, ranks: Record<Color, string>, chess960: boolean): SquareSet {
  let rights = SquareSet.empty();
  for (const sign of field) {
    const letter = sign.toLowerCase();
    const rank = ranks[sign === letter ? "black" : "white"];
    const king = rank.indexOf("K");
    const [first, last] = chess960 ? [rank.indexOf("R"), rank.lastIndexOf("R")] : [0, 7];
    const file = letter === "k" ? last : letter === "q" ? first : FILES.indexOf(letter);
    const onItsWing = letter === "k" ? file > king : letter !== "q" || file < king;
    const atHome = chess960 ? king >= 0 : king === 4 && file % 7 === 0;
    if (atHome && onItsWing && rank[file] === "R") rights = rights.with(file + (sign === letter ? 56 : 0));
  }
  return rights;
}

function kingBeside(rook: Square, board: Board): Square {
  return board.kingOf(rook < 8 ? "white" : "black") as Square;
}

/** The mark of Chess960's start: a full home rank in another order, which both sides share. */
function isShuffled({ white, black }: Record<Color, string>): boolean {
  return white === black && /^(?!R...K..R)\w*R\w*K\w*R\w*$/.test(white);
}

/** A side's own pieces on its first rank, in capitals, with dots elsewhere. */
function homeRank(board: Board, color: Color): string {
  const own = board[color];
  let rank = "";
  for (let square = color === "white" ? 0 : 56; rank.length < 8; square++) {
    rank += own.has(square) ? CAPITALS[roleOn(board, square)] : ".";
  }
  return rank;
}
