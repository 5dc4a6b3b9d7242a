// The operation behind /standard, which answers in the protocol of the Lichess tablebase server. See
// https://github.com/lichess-org/lila-tablebase#http-api.

import type { Chess } from "chessops/chess";
import * as v from "valibot";
import { analyse } from "../../analysis/analyse.ts";
import { CATEGORIES, type Category, OPPOSITE } from "../../analysis/category.ts";
import { isTemporary } from "../../analysis/lookup.ts";
import { fitsTables, MOST_SYZYGY_PIECES } from "../../analysis/tablebase.ts";
import { isMated, type Value } from "../../analysis/value.ts";
import { Game } from "../../chess/game.ts";
import { after, isConversion, isZeroing } from "../../chess/moves.ts";
import { sanWriter } from "../../chess/san.ts";
import { about, distance, moveNames } from "../fields.ts";
import type { Operation } from "../operation.ts";
import { PARAMETERS, readPosition, ZEROING, zeroingOf } from "./fields.ts";
import { inLichessOrder } from "./order.ts";

const POSITION = {
  checkmate: v.boolean(),
  stalemate: v.boolean(),
  variant_win: v.boolean(),
  variant_loss: v.boolean(),
  insufficient_material: v.boolean(),
  ...ZEROING,
  dtm: distance,
  dtw: distance,
  dtc: distance,
  category: v.picklist(CATEGORIES),
};

export const StandardAnswer = v.strictObject({
  ...POSITION,
  moves: about(
    v.array(v.strictObject({ ...moveNames, zeroing: v.boolean(), conversion: v.boolean(), ...POSITION })),
    "The position after each move, from the opponent's view.",
  ),
});

export type StandardAnswer = v.InferOutput<typeof StandardAnswer>;

export const STANDARD: Operation<typeof PARAMETERS> = {
  summary: "Look a position up, as Lichess does",
  description:
    "The protocol of the Lichess tablebase server, for its clients. A move's verdict is from the opponent's view.",
  example: { fen: "4k3/6KP/8/8/8/8/7p/8 w" },
  parameters: PARAMETERS,
  format: "json",
  answer: ["StandardAnswer", StandardAnswer],
  problems: ["tablebase-unavailable"],
  async run({ fen }, sources, context) {
    const position = readPosition(fen);
    const { ranking, source, problem, lifetime } = await analyse(new Game(position), sources, context);
    if (isTemporary(problem)) throw problem;
    context.observer.record(source, 1);
    const sanOf = sanWriter(position);
    const described = ranking.moves.map(({ move, after: next, category }) => ({
      move,
      fields: {
        uci: move.uci,
        san: sanOf(move),
        zeroing: isZeroing(move),
        conversion: isConversion(move),
        ...describe(after(position, move), next, OPPOSITE[category]),
      },
    }));
    const moves = inLichessOrder(described, position.isCheck());
    const category = moves[0] ? OPPOSITE[moves[0].category] : ranking.category;
    const body: StandardAnswer = { ...describe(position, ranking.value, category), moves };
    return { format: "json", body, ...lifetime };
  },
};

/** Up to this many pieces, every draw is known to have no distance to mate, which Lichess writes as 0. */
const ALWAYS_WITH_DTM = 4;

function describe(position: Chess, value: Value | undefined, category: Category): Omit<StandardAnswer, "moves"> {
  const drawn = value?.outcome === "draw";
  const signed = (size: number | undefined) => (size === undefined ? null : value?.outcome === "loss" ? -size : size);
  return {
    checkmate: isMated(value),
    stalemate: drawn && position.isStalemate(),
    variant_win: false,
    variant_loss: false,
    insufficient_material: position.isInsufficientMaterial(),
    ...zeroingOf(position, value),
    dtm: drawn && fitsTables(position, ALWAYS_WITH_DTM) ? 0 : isMated(value) ? null : signed(value?.dtm),
    dtw: null,
    // Past Syzygy's size Lichess counts in DTC, so that is where a mate gets its -1.
    dtc: isMated(value) && position.board.occupied.size() > MOST_SYZYGY_PIECES ? -1 : signed(value?.dtc),
    category,
  };
}
