/** A position that is being set up by hand. It keeps every field of the FEN, and need not be legal. */
import { read, write } from "@lichess-org/chessground/fen";
import type { Key, Piece } from "@lichess-org/chessground/types";
import type { Chess } from "chessops/chess";
import type { Color } from "chessops/types";
import { fenOf, readFen } from "../../lib/chess/fen.ts";
import { isChess960 } from "../../lib/chess/position.ts";

export interface Draft {
  /** The board part of the FEN. */
  placement: string;
  turn: Color;
  /** The FEN's letter for each right that is ticked, whether or not its king and rook are at home. */
  castling: string[];
  enPassant: string;
  halfmoves: string;
  fullmoves: string;
  chess960: boolean;
}

export function draftOf(position: Chess): Draft {
  const [placement = "", , rights = "", enPassant = "", halfmoves = "", fullmoves = ""] = fenOf(position).split(" ");
  const castling = [...rights.replace("-", "")];
  return { placement, turn: position.turn, castling, enPassant, halfmoves, fullmoves, chess960: isChess960(position) };
}

/** The castling rights whose king and rook stand at home. */
export function possibleRights({ placement, castling, chess960 }: Draft, original: Draft): string[] {
  const candidates = chess960 ? new Set([...original.castling, ...castling]) : "KQkq";
  return [...candidates].filter((right) =>
    readFen(`${placement} w ${right} -`, chess960).setup.castlingRights.nonEmpty(),
  );
}

export function fenOfDraft(draft: Draft, original: Draft): string {
  const { placement, turn, halfmoves, fullmoves } = draft;
  const rights = possibleRights(draft, original).filter((right) => draft.castling.includes(right));
  // En passant depends on the move before, which is known only for the position that the editor opened with.
  const enPassant = placement === original.placement && turn === original.turn ? draft.enPassant : "-";
  return [placement, turn.charAt(0), rights.join("") || "-", enPassant, halfmoves || "0", fullmoves].join(" ");
}

/** Puts a piece on a square, or empties the square. A king that is put down leaves its old square. */
export function place(placement: string, square: Key, piece: Piece | undefined): string {
  const pieces = read(placement);
  for (const [other, there] of pieces) {
    if (other === square || (piece?.role === "king" && isSamePiece(there, piece))) pieces.delete(other);
  }
  return write(piece ? pieces.set(square, piece) : pieces);
}

export const isSamePiece = (a: Piece | undefined, b: Piece): boolean => a?.role === b.role && a.color === b.color;
