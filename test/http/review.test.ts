import { afterAll, beforeEach, expect, test } from "vitest";
import { perform } from "../../lib/api/operation.ts";
import { REVIEW } from "../../lib/api/review/operation.ts";
import { createSources } from "../../lib/sources.ts";
import { readSetLink, setLink } from "../../lib/training/sets/link.ts";
import { FAULTS, startUpstream, WON_ROOK_ENDING } from "../support/upstream.ts";

const upstream = await startUpstream();
afterAll(() => upstream.close());
beforeEach(() => void upstream.reset());

const STALEMATE = { fen: "k7/8/1K6/8/8/8/8/2Q5 w", moves: ["Qc7"] };
const ROOKS = { fen: WON_ROOK_ENDING, moves: ["Rf1+"] };
const quiet = { warn() {}, record() {} };

async function review(input, { tablebaseUrl = upstream.url, timeLimitMs = 60_000 } = {}) {
  const sources = createSources({ tablebaseUrl, tablebaseLimits: "off", tablesPath: "" });
  return (await perform(REVIEW, input, sources, { timeLimitMs, observer: quiet })).body;
}

test("the local tables grade a batch without a request to the server", async () => {
  expect(await review({ endings: [STALEMATE, ROOKS] })).toMatchObject({
    hasServer: true,
    endings: [
      {
        blunders: [{ ply: 1, side: "white", san: "Qc7", before: "win", after: "draw", better: "Qc8#" }],
        chances: [{ side: "white", ending: "KQvK", goal: "win", met: false }],
      },
      { blunders: [], chances: [], uncovered: { KRPvKR: 1 }, unproven: 0 },
    ],
  });
  expect(upstream.requests).toEqual([]);
  expect(await review({ endings: [] }, { tablebaseUrl: "off" })).toEqual({ endings: [], hasServer: false });
});

test("with the switch, the server grades the rest", async () => {
  const chances = [{ side: "white", ending: "KRPvKR", goal: "win", met: true }];
  const { endings } = await review({ endings: [ROOKS], server: true });
  expect(endings).toEqual([{ blunders: [], chances, uncovered: {}, unproven: 0 }]);
});

test("an ending is answered whole or not at all", async () => {
  expect((await review({ endings: [STALEMATE, STALEMATE] }, { timeLimitMs: 0 })).endings).toHaveLength(1);
  expect((await review({ endings: [ROOKS], server: true }, { timeLimitMs: 0 })).endings).toEqual([]);
  upstream.fault = FAULTS[500];
  expect((await review({ endings: [STALEMATE, ROOKS], server: true })).endings).toHaveLength(1);
  await expect(review({ endings: [ROOKS], server: true })).rejects.toMatchObject({ code: "tablebase-unavailable" });
});

test.each([
  [{}, '"endings" is missing'],
  [{ endings: Array(101).fill(STALEMATE) }, "at most 100"],
  [{ endings: [STALEMATE, { ...STALEMATE, moves: ["Kb7"] }] }, "Ending 2 cannot be read"],
])("bad input is named", async (input, message) => {
  await expect(review(input)).rejects.toThrow(message);
});

test("a set's link keeps its text, and no part of it that is cut off opens as another set", () => {
  const exercise = { fen: "k7/8/1K6/8/8/8/8/2Q5 w - - 12 30", goal: "win", caption: "a_b, +&2=#%<Réti>*" };
  const set = { title: "100% & more", exercises: [exercise, { ...exercise, caption: "" }] };
  const fragment = new URL(setLink("https://club.example/chess/#old", set)).hash.slice(1);
  const read = (text) => readSetLink(Object.fromEntries(new URLSearchParams(text)));
  expect(read(fragment)).toEqual(set);
  for (let end = "set=2".length; end < fragment.length; end++) expect(() => read(fragment.slice(0, end))).toThrow();
});
