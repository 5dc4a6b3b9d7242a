import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { MATE_IN_ONE, openTab, RETI, stored, storing, visit } from "./browser.ts";
import released from "./fixtures/storage-2.0.0.json" with { type: "json" };

const RETI_TITLE = /Réti/;
const KEY = "lucena/1/exercise/draw/7K/8/k1P5/7p/8/8/8/8 w - - 0 1";
const WIN = `/#fen=${MATE_IN_ONE}&goal=win`;

test("a miss is stored as documented, and a success with help is practised too", async () => {
  const tab = await visit(`/#fen=${RETI}&goal=draw`);
  await tab.move("h8h7");
  expect(JSON.parse((await stored(tab.page))[KEY])).toEqual({ result: "missed", at: expect.any(Number) });
  await tab.page.goto(new URL(WIN, tab.page.url()).href);
  await tab.settled();
  await tab.move("h1h2");
  await tab.press("Take back");
  await tab.press("Hint");
  await tab.move("h1h8");
  expect(await tab.text("#figures")).toBe("0 solved 0 in a row 2 to practise");
  await tab.press("Practise a missed one");
  expect(await tab.text("#subtitle")).toMatch(RETI_TITLE);
});

test("progress of version 1 opens, and its missed exercises come back between new ones", async () => {
  const items = { [KEY]: '{"result":"missed","at":1700000000000,"difficulty":"hard"}' };
  const tab = await visit("/", undefined, storing(items));
  expect(await tab.text("#extras")).toContain("1 exercise to repeat");
  await tab.press("Train");
  expect([await tab.text("#subtitle"), await tab.text("#message")]).toEqual([
    expect.stringMatching(/Réti.* · Hard/),
    expect.stringContaining("This one got away before."),
  ]);
  await tab.press("Skip");
  expect(await tab.text("#subtitle")).toContain("Easy");
  await tab.press("Skip");
  expect(await tab.text("#subtitle")).toMatch(/Réti.* · Hard/);
});

test("what is damaged or of a later version is passed over, and left as it is", async () => {
  const items = {
    [KEY]: '{"result":"solved","at":1,"later":true}',
    [KEY.replace("7K", "6K1")]: '{"result":"sol',
    [KEY.replace("7K", "5K2")]: "null",
    [KEY.replace("7K", "8")]: '{"result":"missed","at":1}',
    "lucena/1/exercise/": '{"result":"missed","at":1}',
    "lucena/1/choice": '{"ending":"<b>","goal":7,"difficulty":"cruel"}',
    "lucena/2/exercise/x": "later",
  };
  const tab = await visit(WIN, undefined, storing(items));
  await tab.move("h1h8");
  await tab.press("Next");
  expect(tab.requests.at(-1)).toEqual({ route: "exercise", goal: "win", difficulty: "easy" });
  expect(await tab.text("#figures")).toBe("2 solved 2 in a row 0 to practise");
  expect(await stored(tab.page)).toMatchObject(items);
});

test.each([
  ["forbidden", () => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("forbidden") })],
  ["full", () => Object.assign(Storage.prototype, { setItem: () => JSON.parse("full") })],
])("where storage is %s, training goes on and says so", async (_, script) => {
  const tab = await visit(WIN, undefined, (context) => context.addInitScript(script));
  await tab.page.getByRole("radio", { name: "Hard" }).check();
  await tab.move("h1h8");
  expect([await tab.text("#figures"), await tab.page.isVisible("#not-kept")]).toEqual([
    "1 solved 1 in a row 0 to practise",
    true,
  ]);
});

test("two tabs keep each other's progress", async () => {
  const first = await visit(WIN);
  const second = await openTab(first.context, `/#fen=${RETI}&goal=draw`);
  await first.move("h1h8");
  await second.move("h8h7");
  for (const tab of [first, second]) {
    await expect.poll(() => tab.text("#figures")).toBe("1 solved 0 in a row 1 to practise");
  }
});

test("all that release 2.0.0 stored opens, and is left as it was", async () => {
  const tab = await visit(WIN, undefined, storing(released));
  expect(await tab.text("#figures")).toBe("2 solved 2 in a row 3 to practise");
  expect(await tab.page.inputValue("select")).toBe("KRvKP");
  for (const name of ["Draw", "Hard"]) expect(await tab.page.getByRole("radio", { name }).isChecked()).toBe(true);
  await tab.page.click("summary");
  expect(await tab.text("#by-ending")).toBe(
    "Pawn against pawn 0 of 1 Queen against king 0 of 1 Rook against king 1 of 2 King against rook 1 of 1",
  );
  await tab.press("Practise a missed one");
  expect([await tab.text("#subtitle"), await stored(tab.page)]).toEqual([expect.stringMatching(RETI_TITLE), released]);
});

test("solving an old miss adds one to the streak", async () => {
  const entry = (rook, result, at) => [
    `lucena/1/exercise/win/k7/8/1K6/8/8/8/8/${rook} w - - 0 1`,
    JSON.stringify({ result, at }),
  ];
  const items = [
    entry("3R4", "solved", 1),
    entry("4R3", "solved", 2),
    entry("7R", "missed", 3),
    entry("5R2", "solved", 4),
  ];
  const tab = await visit(WIN, undefined, storing(Object.fromEntries(items)));
  expect(await tab.text("#figures")).toBe("3 solved 1 in a row 1 to practise");
  await tab.move("h1h8");
  expect(await tab.text("#figures")).toBe("4 solved 2 in a row 0 to practise");
});

test.each([
  ["a hint", (tab) => tab.press("Hint")],
  ["the analysis", (tab) => tab.press("Analyse")],
])("a restart after %s is not unaided, until the answer is an hour old", async (_, look) => {
  const first = await visit(WIN);
  await look(first);
  const restarted = await openTab(first.context, WIN);
  await restarted.move("h1h8");
  expect([await restarted.text("#message"), await restarted.text("#figures")]).toEqual([
    expect.stringContaining("with help"),
    "0 solved 0 in a row 1 to practise",
  ]);
  await first.context.clock.setSystemTime(Date.now() + 3_700_000);
  const later = await openTab(first.context, WIN);
  await later.move("h1h8");
  expect(await later.text("#message")).toContain("unaided");
});

const load = async (tab, name, content) => {
  await tab.page.setInputFiles("#progress-file", { name, mimeType: "application/json", buffer: Buffer.from(content) });
};

test("a saved file merges into another browser's progress, and loses nothing on either side", async () => {
  const first = await visit("/", undefined, storing({ ...released, "lucena/1/seen": '{"a":5,"b":1}' }));
  const download = first.page.waitForEvent("download");
  await first.press("Save to a file");
  const file = await readFile(await (await download).path());

  const older = "lucena/1/exercise/win/8/8/8/8/8/6qk/8/K7 b - - 0 1";
  const own = {
    [KEY]: '{"result":"solved","at":1798903999999,"level":1}',
    [older]: '{"result":"solved","at":1,"level":3,"title":"A – B"}',
    "lucena/1/lesson/opposition": '{"result":"missed","at":2}',
    "lucena/1/seen": '{"b":2,"c":3}',
  };
  const second = await visit("/", undefined, storing(own));
  await load(second, "progress.json", file);
  await expect.poll(() => second.text("#progress-report")).toContain("6 records added or brought up to date.");
  const parsed = (items) => Object.fromEntries(Object.entries(items).map(([key, text]) => [key, JSON.parse(text)]));
  expect(parsed(await stored(second.page))).toEqual({
    ...parsed({ ...released, ...own }),
    [older]: { result: "helped", at: 1798903700154, difficulty: "medium", title: "A – B" },
    "lucena/1/seen": { a: 5, b: 2, c: 3 },
  });
  await load(second, "progress.json", file);
  await expect.poll(() => second.text("#progress-report")).toContain("nothing new");
});

test("a wrong file says so, and changes nothing", async () => {
  const tab = await visit("/", undefined, storing(released));
  const damaged = { [KEY]: { result: "won", at: 9e12 }, "other/key": { at: 1 } };
  for (const [name, content, words] of [
    ["games.pgn", "1. e4 e5", "games.pgn is not a whole progress file"],
    ["cut.json", '{"format":"lucena-progress","version":1,"items":{', "cut.json is not a whole progress file"],
    ["null.json", "null", "null.json is not a whole progress file"],
    ["later.json", '{"format":"lucena-progress","version":2}', "a newer version of Lucena"],
    ["odd.json", JSON.stringify({ format: "lucena-progress", version: 1, items: damaged }), "nothing new"],
  ]) {
    await load(tab, name, content);
    await expect.poll(() => tab.text("#progress-report")).toContain(words);
  }
  expect(await stored(tab.page)).toEqual(released);
});
