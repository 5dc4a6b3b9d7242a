import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { timeoutSignal } from "../../lib/clock.ts";
import { createLucena } from "../../lib/index.ts";
import { decodeItem, encodeItem } from "../../lib/tablebase/cache/item.ts";
import { steppedClock } from "../support/clock.ts";
import { withClock } from "../support/mirror-images.ts";
import { listening } from "../support/observer.ts";
import { startUpstream, WON_ROOK_ENDING } from "../support/upstream.ts";

vi.mock("../../lib/clock.ts", { spy: true });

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

test.each([
  ["cursed-win", "blessed-loss", 50, "maybe-win"],
  ["blessed-loss", "cursed-win", -50, "maybe-loss"],
])("the server's %s at a DTC of 50 proves nothing", async (own, afterEachMove, dtc, category) => {
  replyWith(own, afterEachMove, dtc);
  const cache = new Map();
  for (const fen of [FREE_PAWNS, LOCKED_PAWNS]) {
    const answer = await service(cache).nextMove({ fen });
    expect(new Set([answer, ...answer.moves].map((entry) => entry.category))).toEqual(new Set([category]));
  }
  expect([...cache].map(([id, item]) => decodeItem(id, item, 0).own[5])).toEqual([1, 99]);
  const later = await service(cache).nextMove({ fen: withClock(LOCKED_PAWNS, 10) });
  expect(later.category).toBe(own);
});

test("neither does one that Lucena 2.0 cached as proof", async () => {
  replyWith("maybe-win", "maybe-loss", 50);
  const cache = new Map();
  await service(cache).nextMove({ fen: FREE_PAWNS });
  for (const [id, item] of cache) {
    const after = Object.keys(decodeItem(id, item, 0).after).map((uci) => [uci, [-1, null, 0, null, -50, 101]]);
    cache.set(id, encodeItem(id, { own: [1, null, 0, null, 50, 101], after: Object.fromEntries(after) }));
  }
  expect(await service(cache).nextMove({ fen: FREE_PAWNS })).toMatchObject({ source: "cache", category: "maybe-win" });
});

test("a win in 51 is cursed, although its moves lead to a DTC of 50", async () => {
  upstream.edit = ({ moves }) => ({
    category: "cursed-win",
    dtc: 51,
    moves: moves.map(({ uci }) => ({ uci, category: "blessed-loss", dtc: -50 })),
  });
  const { category, moves } = await service().nextMove({ fen: LOCKED_PAWNS });
  expect([category, moves[0].category]).toEqual(["cursed-win", "cursed-win"]);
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
  const timeouts = vi.mocked(timeoutSignal).mockClear();
  const { lichess } = service();
  await lichess.standard({ fen: WON_ROOK_ENDING }, { timeLimitMs: 60_000 });
  await lichess.mainline({ fen: WON_ROOK_ENDING }, { timeLimitMs: 60_000 });
  await lichess.standard({ fen: FREE_PAWNS }, { timeLimitMs: 60_000 });
  await lichess.standard({ fen: LOCKED_PAWNS }, { timeLimitMs: 0 });
  expect(timeouts.mock.calls.flat()).toEqual([3500, 11_000, 11_000, 3500]);
});

test("one slow reply pauses nobody", async () => {
  vi.mocked(timeoutSignal).mockImplementationOnce(() => AbortSignal.timeout(20));
  upstream.before = ({ fen }) => fen.includes("b") && new Promise(() => {});
  const { nextMove } = service();
  await expect(nextMove({ fen: FREE_PAWNS, exact: true }, listening())).rejects.toMatchObject({ status: 503 });
  expect((await nextMove({ fen: WON_ROOK_ENDING, exact: true })).source).toBe("upstream");
});
