// The JSON answer of /render, which describes a position and lists its legal moves.

import { makePiece } from "chessops/fen";
import { makeSquare } from "chessops/util";
import * as v from "valibot";
import type { FenReading } from "../../chess/fen.ts";
import { writeCastling, writeFen } from "../../chess/fen.ts";
import { Game, STATUSES } from "../../chess/game.ts";
import { checkLegality, impossibleCheck, legalPosition } from "../../chess/legality.ts";
import { legalMoves } from "../../chess/moves.ts";
import { sanWriter } from "../../chess/san.ts";
import { placeOf } from "../../render/scene.ts";
import { about, integer, moveNames } from "../fields.ts";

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
  status: about(v.nullable(v.picklist(STATUSES)), "Null where the diagram is not legal."),
  moves: about(v.array(v.strictObject(moveNames)), "Every legal move, in no order of merit."),
});

export type RenderAnswer = v.InferOutput<typeof RenderAnswer>;

/** `played` is the game that led to the position, where one was given. */
export function renderAnswer(reading: FenReading, played?: Game, chess960 = false): RenderAnswer {
  const { setup } = reading;
  const checked = checkLegality(reading);
  const reasons = Array.isArray(checked) ? checked : impossibleCheck(checked);
  const game = reasons.length > 0 ? undefined : (played ?? new Game(legalPosition(reading, chess960)));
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
    status: game?.status() ?? null,
    moves: game ? namedMoves(game) : [],
  };
}

function namedMoves({ position }: Game): RenderAnswer["moves"] {
  const sanOf = sanWriter(position);
  return legalMoves(position).map((move) => ({ uci: move.uci, san: sanOf(move) }));
}
