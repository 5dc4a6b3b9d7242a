import { expect, test } from "vitest";
import { createContext } from "../../lib/analysis/context.ts";
import { DRAW } from "../../lib/analysis/value.ts";
import { legalMoves } from "../../lib/chess/moves.ts";
import { SYSTEM_CLOCK } from "../../lib/clock.ts";
import { readGame } from "../../lib/pgn/read-game.ts";
import { AnswerCache, withCaching } from "../../lib/tablebase/cache/answers.ts";
import { DRAWN_ROOK_ENDING } from "../support/upstream.ts";

test.each([
  ["is cached if it is complete", DRAW, 1],
  ["is not cached if it lacks a move, so that it never hides the server's", undefined, 0],
])("an answer from table files %s", async (_, firstValue, cachedItems) => {
  const { position } = readGame({ fen: DRAWN_ROOK_ENDING }).game;
  const moves = legalMoves(position);
  const files = { probeMoves: () => ({ own: DRAW, after: moves.map(() => DRAW).with(0, firstValue) }) };
  const items = new Map();
  await withCaching(new AnswerCache(items, SYSTEM_CLOCK), files).probeMoves(position, moves, createContext());
  expect(items.size).toBe(cachedItems);
});
