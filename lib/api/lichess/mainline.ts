// The operation behind /standard/mainline, which gives a position's DTZ mainline in Lichess's protocol.

import * as v from "valibot";
import { ONE_DAY } from "../../analysis/lifetime.ts";
import { findMainline } from "../../analysis/mainline.ts";
import { Game } from "../../chess/game.ts";
import { FIFTY_MOVES } from "../../chess/position.ts";
import { Problem } from "../../problem.ts";
import { moveNames } from "../fields.ts";
import type { Operation } from "../operation.ts";
import { PARAMETERS, readPosition, ZEROING, zeroingOf } from "./fields.ts";

export const MainlineAnswer = v.strictObject({
  ...ZEROING,
  winner: v.nullable(v.picklist(["w", "b"])),
  mainline: v.array(v.strictObject({ ...moveNames, ...ZEROING })),
});

export type MainlineAnswer = v.InferOutput<typeof MainlineAnswer>;

export const MAINLINE: Operation<typeof PARAMETERS> = {
  summary: "Get the DTZ mainline, as Lichess does",
  description: "The line in which the winner hurries to each capture, pawn move or mate, and the loser delays it.",
  example: { fen: "4k3/6KP/8/8/8/8/7p/8 w" },
  parameters: PARAMETERS,
  format: "json",
  answer: ["MainlineAnswer", MainlineAnswer],
  problems: ["not-found", "tablebase-unavailable"],
  async run({ fen }, { tablebases }, context) {
    const game = new Game(readPosition(fen));
    const { start, steps, source } = await findMainline(game.start, tablebases, context).catch((error: unknown) => {
      throw error instanceof Problem && error.code === "not-covered" ? new Problem("not-found", error.detail) : error;
    });
    context.observer.record(source, 1);
    const mainline: MainlineAnswer["mainline"] = [];
    for (const [ply, { move, after }] of steps.entries()) {
      if (game.position.halfmoves >= FIFTY_MOVES) break;
      game.play(move);
      mainline.push({ uci: move.uci, san: game.sanAt(ply), ...zeroingOf(game.position, after) });
    }
    const winner = game.status() === "checkmate" ? (game.position.turn === "white" ? "b" : "w") : null;
    const body: MainlineAnswer = { ...zeroingOf(game.start, start), winner, mainline };
    return { format: "json", body, ...ONE_DAY };
  },
};
