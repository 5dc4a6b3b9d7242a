import type { Board } from "chessops/board";
import { SquareSet } from "chessops/squareSet";
import type { Color } from "chessops/types";
import { opposite, roleToChar } from "chessops/util";
import { quote } from "../problem.ts";
import { malformedFen } from "./pasted-fen.ts";

const FILES = "abcdefgh";
const KING_FILE = 4;
const ROOKS = { K: 7, Q: 0, k: 63, q: 56 };

/** The rights that king and rook can still have. Editors leave others behind, but Chess960's are meant. */
export function readCastling(field: string, board: Board, doubts: string[]): SquareSet {
  let rights = SquareSet.empty();
  if (field === "-") return rights;
  if (!/^[-KQA-H]+$/i.test(field))
    throw malformedFen(`the castling rights are ${quote(field)}, not "-" or some of KQkq`);
  const ranks = { white: homeRank(board, "white"), black: homeRank(board, "black") };
  if (claimsChess960(field, ranks))
    doubts.push(`the castling rights ${quote(field)} are Chess960's, not standard chess`);
  for (const [right, rook] of Object.entries(ROOKS)) {
    const file = FILES.charAt(rook % 8);
    const claimed = field.includes(right) || field.includes(rook < 8 ? file.toUpperCase() : file);
    const rank = ranks[rook < 8 ? "white" : "black"];
    if (claimed && rank[KING_FILE] === "K" && rank[rook % 8] === "R") rights = rights.with(rook);
  }
  return rights;
}

function claimsChess960(field: string, ranks: Record<Color, string>): boolean {
  return [...field].some((right) => {
    const color = right === right.toUpperCase() ? "white" : "black";
    const rank = ranks[color];
    const king = rank.indexOf("K");
    if (king < 0 || right === "-") return false;
    const file = FILES.indexOf(right.toLowerCase());
    if (file >= 0) return rank[file] === "R" && (king !== KING_FILE || file % 7 !== 0);
    // X-FEN writes KQkq for Chess960 too. Its mark is a shuffled home rank that both sides share.
    return /R.*K.*R/.test(rank) && !/^R...K..R$/.test(rank) && !rank.includes(".") && rank === ranks[opposite(color)];
  });
}

/** A side's own pieces on its first rank, in capitals, with dots elsewhere. */
function homeRank(board: Board, color: Color): string {
  let rank = "";
  for (const square of SquareSet.backrank(color)) {
    const role = board[color].has(square) && board.getRole(square);
    rank += role ? roleToChar(role) : ".";
  }
  return rank.toUpperCase();
}
