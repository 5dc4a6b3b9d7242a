// The JSON answer of /map.

import type { Chess } from "chessops/chess";
import type { Square } from "chessops/types";
import { makeSquare } from "chessops/util";
import * as v from "valibot";
import { CATEGORIES } from "../../analysis/category.ts";
import type { PieceMap } from "../../analysis/map.ts";
import { fenOf } from "../../chess/fen.ts";
import { about } from "../fields.ts";

export const MapAnswer = v.strictObject({
  fen: v.string(),
  piece: about(v.string(), "The square of the man that is mapped."),
  squares: about(
    v.record(v.string(), v.picklist(CATEGORIES)),
    "The category for the side to move, by each square on which that man can stand.",
  ),
});

export type MapAnswer = v.InferOutput<typeof MapAnswer>;

export function mapAnswer(position: Chess, origin: Square, map: PieceMap): MapAnswer {
  const squares = Object.fromEntries([...map].map(([square, category]) => [makeSquare(square), category]));
  return { fen: fenOf(position), piece: makeSquare(origin), squares };
}
