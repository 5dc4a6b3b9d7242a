import { makePiece } from "chessops/fen";
import { makeSquare } from "chessops/util";
import * as v from "valibot";
import { writeCastling } from "../../chess/castling.ts";
import { writeFen } from "../../chess/fen.ts";
import { checkLegality, impossibleCheck } from "../../chess/legality.ts";
import type { FenReading } from "../../chess/read-fen.ts";
import { placeOf } from "../../render/scene.ts";
import { about, integer } from "../fields.ts";

export const RenderAnswer = v.strictObject({
  fen: v.string(),
  board: about(v.array(v.nullable(v.string())), "64 FEN letters or nulls, from a8 to h1."),
  turn: v.picklist(["white", "black"]),
  castling: about(v.string(), "As in a FEN."),
  enPassant: v.nullable(v.string()),
  halfmoveClock: integer,
  fullmoveNumber: integer,
  legal: v.boolean(),
  reasons: about(v.array(v.string()), "Why the diagram is not a legal position."),
});

export type RenderAnswer = v.InferOutput<typeof RenderAnswer>;

export function renderAnswer(reading: FenReading): RenderAnswer {
  const { setup } = reading;
  const checked = checkLegality(reading);
  const reasons = Array.isArray(checked) ? checked : impossibleCheck(checked);
  const board = new Array<string | null>(64).fill(null);
  for (const [square, piece] of setup.board) board[placeOf(square, false)] = makePiece(piece);
  return {
    fen: writeFen(setup),
    board,
    turn: setup.turn,
    castling: writeCastling(setup),
    enPassant: setup.epSquare === undefined ? null : makeSquare(setup.epSquare),
    halfmoveClock: setup.halfmoves,
    fullmoveNumber: setup.fullmoves,
    legal: reasons.length === 0,
    reasons,
  };
}
