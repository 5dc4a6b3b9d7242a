import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { download } from "../../cli/tables/mirror.ts";
import { commandsFor, endingToGet } from "../../lib/analysis/missing-tables.ts";
import { assetPath } from "../../lib/assets.ts";
import { readGame } from "../../lib/pgn/read-game.ts";
import { fileFromBytes } from "../../lib/tablebase/files/sha256.ts";
import { ChecksumVerifier } from "../../lib/tablebase/syzygy/checksum.ts";
import { contentOf, namesOf, ROOK_ENDINGS, startMirror } from "../support/mirror.ts";
import { run, scratchFolder } from "../support/run.ts";
import { runTables } from "../support/tables-command.ts";

const WDL = "KRPvKR.rtbw";
const CLI = assetPath("cli", "lucena.mjs");
const ALL = [...namesOf(ROOK_ENDINGS), "lucena.sha256"].sort();

async function setUp(endings) {
  const [mirror, folder] = [await startMirror(endings), join(scratchFolder(), "new/tables")];
  const tables = (...args) => runTables(...args, "--tables", folder);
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

  test("goes on from a pull that was killed, and leaves a running one's file alone", async () => {
    const { mirror, folder, pull, names, at } = await setUp();
    const deadPid = (await run("sh", ["-c", "echo $$"])).stdout.trim();
    const running = `KRPvKR.rtbz.${hostname()}-${process.ppid}.part`;
    mkdirSync(folder, { recursive: true });
    writeFileSync(at(`${WDL}.${hostname()}-${deadPid}.part`), contentOf(WDL).subarray(0, 1000));
    writeFileSync(at(running), "busy");
    expect((await pull("KRPvKR")).code).toBe(0);
    expect(mirror.requests.filter(({ start }) => start > 0)).toEqual([{ path: `/3-4-5-wdl/${WDL}`, start: 1000 }]);
    expect(names()).toEqual([...ALL, running].sort());
  });

  test("several at once into one folder all succeed", async () => {
    const { mirror, folder, names, tables } = await setUp();
    for (const name of mirror.files.keys()) mirror.faults[name] = [503];
    const args = [CLI, "tables", "pull", "KRPvKR", "--tables", folder, "--from", mirror.url];
    const results = await Promise.all([1, 2, 3].map(() => run(process.execPath, args)));
    expect(results.map(({ code, stderr }) => [code, stderr])).toEqual(Array(3).fill([0, ""]));
    expect([names(), (await tables("verify")).code]).toEqual([ALL, 0]);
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
    return buffer(download(file, 0, { stallMs, retryDelaysMs: [1, 1, 1] }));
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
  expect(await tables("verify")).toEqual(outcome(2, /Sound: 0 of 9/));
  expect(mirror.requests).toHaveLength(10);
  expect(await pull("KRPvKR")).toEqual(outcome(0, /^2 files/));
  expect((await tables("verify")).code).toBe(0);
});

/** Bytes that are not the mirror's, but end with their own checksum, as an unrounded DTZ file does. */
function otherSoundFile(size) {
  const [bytes, verifier] = [contentOf("unrounded", size), new ChecksumVerifier(size)];
  verifier.update(bytes);
  bytes.set(new Uint8Array(verifier.expected().buffer), size - 16);
  return bytes;
}

test.each([64_016, 70_032])("a sound file of %i bytes that differs from the mirror's is kept", async (size) => {
  const { tables, pull, at } = await setUp();
  await pull("KRPvKR");
  const unrounded = otherSoundFile(size);
  writeFileSync(at("KRPvKR.rtbz"), unrounded);
  expect(await tables("verify")).toEqual(outcome(0, /^Sound: 10 of 10/));
  expect(await pull("KRPvKR")).toEqual(outcome(0, /already there/));
  expect(readFileSync(at("KRPvKR.rtbz")).equals(unrounded)).toBe(true);

  unrounded[500] ^= 1;
  writeFileSync(at("KRPvKR.rtbz"), unrounded);
  expect(await tables("verify")).toEqual(outcome(2, /^Damaged: .*KRPvKR.rtbz/));
  expect(await pull("KRPvKR")).toEqual(outcome(0, /^1 file,/));
});

test("verify needs no list of checksums, but with one it finds a table under the wrong name", async () => {
  const { folder, tables, at } = await setUp();
  mkdirSync(folder, { recursive: true });
  for (const name of namesOf(["KRPvKR"])) writeFileSync(at(name), otherSoundFile(1040));
  expect(await tables("verify")).toEqual(outcome(0, /^Sound: 2 of 2/));
  writeFileSync(at("lucena.sha256"), `${fileFromBytes("", otherSoundFile(1040)).sha256}  ${WDL}\n`);
  expect(await tables("verify")).toEqual(outcome(2, /^Damaged: .*KRPvKR.rtbz\nSound: 1 of 2/));
});

test("solve refuses a folder that takes no writes before it starts", async () => {
  const file = join(scratchFolder(), "file");
  writeFileSync(file, "");
  expect(await runTables("solve", "KBBvKN", "--tables", join(file, "tables"))).toEqual(
    outcome(2, /^The folder .* cannot be written to/),
  );
});

test.each([
  ["pull", /Name an ending/],
  ["pull KRPvKX", /"KRPvKX" is no ending/],
  ["pull KRPPPvKRP", /8 pieces/],
  ["pull --pieces 8", /from 3 to 7/],
  ["pull KRPvKR --from mirror", /http\(s\) URL/],
  ["pull --force", /unknown option/],
  ["solve KRPPvKR", /up to 5 pieces/],
  ["verify KRPvKR", /too many arguments/],
  ["fetch", /unknown command 'fetch'/],
])("%s is refused", async (line, cause) => expect(await runTables(...line.split(" "))).toEqual(outcome(2, cause)));

test.each([
  ["1k1K4/1p6/8/8/8/8/R7/2r5 b - - 0 1", "lucena tables solve KRPvKR (or download it: lucena tables pull KRPvKR)"],
  ["4k2r/4p3/8/8/8/8/3PP3/4K2R w - - 0 1", "lucena tables pull KRPPvKRP"],
  ["4k2r/4p3/8/8/8/8/3PP3/4K2R w K - 0 1", undefined],
  ["4k2r/3pp3/8/8/8/8/3PP3/4K2R w - - 0 1", undefined],
  ["7K/8/k1P5/7p/8/8/8/8 w - - 0 1", undefined],
])("the hint for %s names %s", (fen, commands) => {
  const missing = endingToGet(readGame({ fen }).game.position);
  expect(missing && commandsFor(missing)).toBe(commands);
});
