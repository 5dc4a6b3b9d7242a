import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { describe, expect, test, vi } from "vitest";
import { exitCodeOf, messageOf } from "../../cli/failure.ts";
import { readTablesRequest } from "../../cli/tables/arguments.ts";
import { tablesCommand } from "../../cli/tables/command.ts";
import { download } from "../../cli/tables/download.ts";
import { pullHint } from "../../cli/tables/hint.ts";
import { contentOf, namesOf, ROOK_ENDINGS, startMirror } from "../support/mirror.ts";
import { scratchFolder } from "../support/run.ts";

const WDL = "KRPvKR.rtbw";
const ALL = [...namesOf(ROOK_ENDINGS), "lucena.sha256"].sort();

async function setUp(endings) {
  const [mirror, folder] = [await startMirror(endings), join(scratchFolder(), "new/tables")];
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  async function tables(...args) {
    log.mockClear();
    const error = await tablesCommand([...args, "--tables", folder]).catch((error) => error);
    const text = [...log.mock.calls.flat(), ...(error ? [messageOf(error)] : [])].join("\n");
    return { code: error ? exitCodeOf(error) : 0, text };
  }
  const pull = (...args) => tables("pull", ...args, "--from", `${mirror.url}/`);
  return { mirror, folder, tables, pull, at: (name) => join(folder, name), names: () => readdirSync(folder).sort() };
}

const outcome = (code, text) => ({ code, text: expect.stringMatching(text) });

describe("pull", () => {
  test("fetches an ending and what it can turn into, once", async () => {
    const { mirror, pull, names, at } = await setUp([...ROOK_ENDINGS, "KQPvKQ", "KRvKP"]);
    expect(await pull("kr", "vs", "krp")).toEqual(outcome(0, /^10 files, 640 KB, to pull.*\n5 endings ready/));
    expect(names()).toEqual(ALL);
    expect(readFileSync(at(WDL)).equals(contentOf(WDL))).toBe(true);
    expect(await pull("KRPvKR")).toEqual(outcome(0, /^5 endings already there/));
    expect(await pull("KRvKP", "--pieces", "4")).toEqual(outcome(0, /built in/));
    expect(mirror.requests).toHaveLength(10);
  });

  test("finds each file in its folder, and fetches what it can where the mirror lacks some", async () => {
    const { mirror, pull } = await setUp(["KQQQvK", "KQQQQvK", "KQQQQvKQ", "KQQQQPvK"]);
    expect(await pull("KQQQQvKQ,KQQQQPvK")).toEqual(outcome(3, /The mirror does not list .*KQQvKQ.rtbw/));
    expect(mirror.requests.map(({ path }) => path.replace(/\/\w+\./, " "))).toEqual([
      ...["/3-4-5-wdl rtbw", "/3-4-5-dtz rtbz", "/6-wdl rtbw", "/6-dtz rtbz"],
      ...["/7/5v2_pawnless rtbw", "/7/5v2_pawnless rtbz", "/7/6v1_pawnful rtbw", "/7/6v1_pawnful rtbz"],
    ]);
  });

  test.each([
    ["wrong", (mirror) => Object.assign(mirror.faults, { [WDL]: ["wrong"] }), /does not have the checksum/],
    ["longer", (mirror) => mirror.files.set(WDL, Buffer.alloc(64_017)), /is longer/],
    ["shorter", (mirror) => mirror.files.set(WDL, Buffer.alloc(100)), /is shorter/],
    ["absent", (mirror) => mirror.files.delete(WDL), /answers 404/],
  ])("a file that is %s leaves nothing, and the others arrive", async (_, spoil, cause) => {
    const { mirror, pull, names } = await setUp();
    spoil(mirror);
    expect(await pull("KRPvKR")).toEqual(outcome(3, cause));
    expect(names()).toEqual(ALL.filter((name) => name !== WDL));
  });

  test.each([
    ["half", contentOf(WDL).subarray(0, 1000), [1000]],
    ["all", contentOf(WDL), []],
    ["other bytes", Buffer.alloc(1000), [1000, 0]],
    ["too much", Buffer.alloc(99_999), [0]],
  ])("goes on from an earlier pull that left %s", async (_, part, starts) => {
    const { mirror, folder, pull, names, at } = await setUp();
    mkdirSync(folder, { recursive: true });
    writeFileSync(at(`${WDL}.part`), part);
    expect((await pull("KRPvKR")).code).toBe(0);
    expect(mirror.requests.filter(({ path }) => path.endsWith(WDL)).map(({ start }) => start)).toEqual(starts);
    expect([names(), readFileSync(at(WDL)).equals(contentOf(WDL))]).toEqual([ALL, true]);
  });

  test("keeps what it has of a file that the mirror refuses for now", async () => {
    const { mirror, pull, names } = await setUp();
    mirror.faults[WDL] = ["cut", 403];
    expect(await pull("KRPvKR")).toEqual(outcome(3, /answers 403/));
    expect(names()).toContain(`${WDL}.part`);
    expect(await pull("KRPvKR")).toEqual(outcome(0, /^1 file,/));
    expect(mirror.requests.at(-1).start).toBeGreaterThan(0);
  });

  test("writes nothing where there is no room, or no consent to a large download", async () => {
    const { mirror, folder, pull } = await setUp();
    mirror.sizes.set(WDL, 9e15);
    expect(await pull("KRPvKR", "--yes")).toEqual(outcome(2, /needs 9000 TB, and .* free/));
    mirror.sizes.set(WDL, 10.1e9);
    expect(await pull("KRPvKR")).toEqual(outcome(2, /10.1 GB.*\n.*(Add --yes| free)/));
    expect([existsSync(folder), mirror.requests]).toEqual([false, []]);
  });
});

describe("a download", () => {
  async function fetched(faults, stallMs = 60_000) {
    const mirror = await startMirror();
    mirror.faults[WDL] = faults;
    const file = { url: `${mirror.url}/${WDL}`, size: mirror.sizes.get(WDL) };
    return buffer(download(file, 0, { stallMs, pausesMs: [1, 1, 1] }));
  }

  test.each([[["cut", "cut", "cut", "cut", "cut"]], [["cut", "no-ranges"]], [[503, 429]]])(
    "outlasts %j",
    async (faults) => expect((await fetched(faults)).equals(contentOf(WDL))).toBe(true),
  );
  test("outlasts a stall", async () => expect((await fetched(["stall"], 1000)).equals(contentOf(WDL))).toBe(true));
  test("gives up without progress", () => expect(fetched(Array(4).fill(503))).rejects.toThrow(/answers 503/));
});

test("list names what is missing, and the pull that mends it", async () => {
  const { tables, pull, at } = await setUp();
  expect(await tables("list")).toEqual(outcome(2, /new.tables does not exist/));
  await pull("KRPvKR");
  expect(await tables("list")).toEqual(outcome(0, /5 pieces: 5 of 110 endings, 640 KB.*\n {2}KQRvKR .*Complete/s));
  for (const name of namesOf(["KRNvKR"])) rmSync(at(name));
  writeFileSync(at(WDL), "cut short");
  expect((await tables("list")).text.split("\n").slice(-3)).toEqual([
    "Missing or cut short: KRPvKR.rtbw",
    "Missing after a capture or promotion: KRNvKR",
    "To complete it: lucena tables pull KRPvKR",
  ]);
});

test("verify finds damage offline, and pull mends it", async () => {
  const { mirror, tables, pull, at } = await setUp();
  await pull("KRPvKR");
  mkdirSync(at("moved"));
  renameSync(at("KQRvKR.rtbw"), at("moved/KQRvKR.rtbw"));
  expect(await tables("verify")).toEqual({ code: 0, text: "Sound: 10 of 10 files, 640 KB" });
  writeFileSync(at(WDL), contentOf("other"));
  rmSync(at("KRNvKR.rtbz"));
  expect(await tables("verify")).toEqual(outcome(2, /^Damaged: .*KRPvKR.rtbw\nMissing: KRNvKR.rtbz\nSound: 8 of 9/));
  rmSync(at("lucena.sha256"));
  expect(await tables("verify")).toEqual(outcome(2, /No checksum is kept for .*Sound: 0 of 9/s));
  expect(mirror.requests).toHaveLength(10);
  expect(await pull("KRPvKR")).toEqual(outcome(0, /^2 files/));
  expect((await tables("verify")).code).toBe(0);
});

test.each([
  ["pull", /Name an ending/],
  ["pull KRPvKX", /"KRPvKX" is no ending/],
  ["pull KRPPPvKRP", /8 pieces/],
  ["pull --pieces 8", /from 3 to 7/],
  ["pull KRPvKR --from mirror", /http\(s\) URL/],
  ["pull --force", /Unknown option/],
  ["verify KRPvKR", /takes only --tables/],
  ["fetch", /no command "tables fetch"/],
])("%s is refused", (line, cause) => expect(() => readTablesRequest(line.split(" "))).toThrow(cause));

test.each([
  ["1k1K4/1p6/8/8/8/8/R7/2r5 b - - 0 1", "KRPvKR"],
  ["4k2r/4p3/8/8/8/8/3PP3/4K2R w - - 0 1", "KRPPvKRP"],
  ["4k2r/4p3/8/8/8/8/3PP3/4K2R w K - 0 1", undefined],
  ["4k2r/3pp3/8/8/8/8/3PP3/4K2R w - - 0 1", undefined],
  ["7K/8/k1P5/7p/8/8/8/8 w - - 0 1", undefined],
  ["no position", undefined],
])("the hint for %s names %s", (fen, ending) => expect(pullHint(fen)?.split("lucena tables pull ")[1]).toBe(ending));
