import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { createLucena } from "../../lib/index.ts";
import { steppedClock } from "../support/clock.ts";
import { listening } from "../support/observer.ts";
import { withClock } from "../support/twins.ts";
import { startUpstream, WON_ROOK_ENDING } from "../support/upstream.ts";

const FREE_PAWNS = "2b1k3/1p6/8/p7/P7/8/1P6/1R2K3 w - - 0 1";
const LOCKED_PAWNS = "2b1k3/8/8/p6p/P6P/8/8/1R2K3 w - - 0 1";

const upstream = await startUpstream();
afterAll(upstream.close);
beforeEach(() => void upstream.reset());

const service = (cache = new Map()) => createLucena({ tablebaseUrl: upstream.url, clock: steppedClock(), cache });

function replyWith(own, afterEachMove, dtc) {
  upstream.edit = ({ moves }) => ({
    category: own,
    dtc,
    moves: moves.map(({ uci }) => ({ uci, category: afterEachMove, dtc: 0 - dtc })),
  });
}

test.each([
  ["cursed-win", "blessed-loss", 60],
  ["blessed-loss", "cursed-win", -60],
  ["maybe-win", "maybe-loss", 60],
  ["draw", "draw", 0],
])("the server's %s is kept, through the cache too", async (own, afterEachMove, dtc) => {
  replyWith(own, afterEachMove, dtc);
  const cache = new Map();
  for (const { lichess, nextMove } of [service(cache), service(cache)]) {
    const { moves, ...position } = (await lichess.standard({ fen: FREE_PAWNS })).body;
    expect(position).toMatchObject({ category: own, dtc, dtz: null, precise_dtz: null, dtm: null });
    for (const move of moves) expect(move).toMatchObject({ category: afterEachMove, dtc: 0 - dtc, dtz: null });
    expect((await nextMove({ fen: FREE_PAWNS })).category).toBe(own);
  }
  expect(upstream.requests).toHaveLength(1);
});

test("where only a conversion resets the clock, a later clock curses the win", async () => {
  replyWith("maybe-win", "maybe-loss", 30);
  const { nextMove } = service();
  const categoryAt = async (fen, clock) => (await nextMove({ fen: withClock(fen, clock) })).category;
  expect([
    await categoryAt(LOCKED_PAWNS, 20),
    await categoryAt(LOCKED_PAWNS, 60),
    await categoryAt(FREE_PAWNS, 60),
  ]).toEqual(["maybe-win", "cursed-win", "maybe-win"]);
});

test("eight pieces and mainlines are waited for longer, as the time allows", async () => {
  const timeouts = vi.spyOn(AbortSignal, "timeout");
  const { lichess } = service();
  await lichess.standard({ fen: WON_ROOK_ENDING }, { timeLimitMs: 60_000 });
  await lichess.mainline({ fen: WON_ROOK_ENDING }, { timeLimitMs: 60_000 });
  await lichess.standard({ fen: FREE_PAWNS }, { timeLimitMs: 60_000 });
  await lichess.standard({ fen: LOCKED_PAWNS }, { timeLimitMs: 0 });
  expect(timeouts.mock.calls.flat()).toEqual([3500, 11_000, 11_000, 3500]);
});

test("one slow reply pauses nobody", async () => {
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  vi.spyOn(AbortSignal, "timeout").mockImplementationOnce(() => timeout(20));
  upstream.before = ({ fen }) => fen.includes("b") && new Promise(() => {});
  const { nextMove } = service();
  await expect(nextMove({ fen: FREE_PAWNS, exact: true }, listening())).rejects.toMatchObject({ status: 503 });
  expect((await nextMove({ fen: WON_ROOK_ENDING, exact: true })).source).toBe("upstream");
});
