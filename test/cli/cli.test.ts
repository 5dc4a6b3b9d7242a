import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { afterAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { builtUrl, CLI, startServer } from "../../bench/built.ts";
import { nextMove, render } from "../../lib/index.ts";
import { run, scratchFolder } from "../support/run.ts";
import { DRAWN_ROOK_ENDING, FAULTS, startUpstream, WON_ROOK_ENDING } from "../support/upstream.ts";

const RETI = "7K/8/k1P5/7p/8/8/8/8 w - - 0 1";
const PICTURE = "docs/images/page.png";

const upstream = await startUpstream();
afterAll(upstream.close);
beforeEach(() => void upstream.reset());

const lucena = (args, { input, ...env } = {}) =>
  run(process.execPath, [CLI, ...args], { input, env: { CACHE_DIR: scratchFolder(), ...env } });

test("output is for people, or the route's JSON", async () => {
  expect(await lucena(["render", ...RETI.split(" ")])).toMatchObject({
    code: 0,
    stdout: await render({ fen: RETI }),
    stderr: "",
  });
  expect((await lucena(["next-move", RETI])).stdout).toContain("White holds the draw with Kg7.");
  expect(JSON.parse((await lucena(["next-move", RETI, "--json"])).stdout)).toEqual(await nextMove({ fen: RETI }));
  expect((await lucena(["render", RETI, "--format", "png", "--last-move", "h7h8"])).bytes).toEqual(
    await render({ fen: RETI, format: "png", lastMove: "h7h8" }),
  );
});

test("it reads a PGN from a file or a pipe, and ends after using the engine", async () => {
  const file = join(scratchFolder(), "game.pgn");
  writeFileSync(file, "1. e4 e5 *");
  expect((await lucena(["play", "--pgn", file, "--plies", "0"])).stdout).toContain("1. e4 e5\n");
  expect(JSON.parse((await lucena(["play", "--pgn", "-", "--json"], { input: "1. d4" })).stdout).moves).toHaveLength(2);
});

test("review names a file that is not text once, and goes on to a compressed one", async () => {
  const file = join(scratchFolder(), "\x1b[2J\u202egames.pgn.gz");
  writeFileSync(file, gzipSync(`[White "\x1b]0;Ann\x07\u202e"]\n[FEN "${RETI}"]\n\n1. Kh7 {\x1b[2J} h4 0-1\n`));
  for (const format of ["text", "json", "pgn"]) {
    const { code, stdout, stderr } = await lucena(["review", PICTURE, file, "--format", format]);
    expect([code, stdout]).toEqual([2, expect.stringContaining("Kg7")]);
    expect(stderr).toMatch(/^lucena: docs\/images\/page.png: The file is not text.*\n$/);
    expect(["\x1b", "\x07", "\u202e"].filter((control) => stdout.includes(control))).toEqual([]);
  }
});

test("importing the library leaves standard input to the program", async () => {
  const program = `import { readFileSync } from "node:fs";
    const { nextMove, review } = await import("${builtUrl("library/index.mjs")}");
    await nextMove({ fen: "${WON_ROOK_ENDING}", level: 0 });
    await review(Buffer.from('[White "Réti"] 1. e4 *')).next();
    console.log("ready");
    console.log(readFileSync(0, "utf8"));`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", program]);
  await once(child.stdout, "data");
  const rest = text(child.stdout);
  // The read fails only if it starts while the pipe is empty.
  await sleep(200);
  child.stdin.on("error", () => {}).end("late");
  expect(await rest).toBe("late\n");
});

test("--url waits out a 429, but not a long one", async () => {
  const waits = ["1", undefined, "600"];
  const server = createServer((_, response) => {
    const wait = waits.shift();
    response.writeHead(wait ? 429 : 200, wait ? { "retry-after": wait } : {}).end("board");
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const ask = () => lucena(["render", RETI, "--url", `http://127.0.0.1:${server.address().port}`]);
  expect(await ask()).toMatchObject({ code: 0, stdout: "board" });
  expect(await ask()).toMatchObject({ code: 3, stderr: expect.stringContaining("429") });
});

test.each([
  [["render", RETI, "--json", "--format", "svg"], 2, "not both"],
  [["render", RETI, "--url", "http://127.0.0.1", "--tables", "."], 2, "--tables"],
  [["render", "--pgn", PICTURE], 2, "not text"],
  [["review", "README.md", "--encoding", "klingon"], 2, "character set"],
  [["next-move", "8/8"], 2, "2 ranks"],
  [["next-move"], 2, "no position"],
  [["next-move", RETI, "--move", "Kg7"], 2, "--move"],
  [["castle"], 2, "unknown command"],
  [["render", "--pgn", "missing.pgn"], 2, "cannot be read"],
  [["next-move", "startpos", "--exact"], 4, "No tablebase"],
])("%j exits with %i", async (args, code, cause) => {
  expect(await lucena(args)).toMatchObject({ code, stdout: "", stderr: expect.stringContaining(cause) });
});

test("where no table has a position, it says once which command gets one", async () => {
  const { stderr } = await lucena(["play", WON_ROOK_ENDING, "--plies", "2", "--level", "0"]);
  expect(stderr).toBe(
    "lucena: To have this ending offline, run: lucena tables solve KRPvKR (or download it: lucena tables pull KRPvKR)\n",
  );
  expect((await lucena(["next-move", "startpos", "--level", "0"])).stderr).toBe("");
});

test.each([[[]], [["play"]], [["serve"]]])("%j --help has examples", async (command) => {
  expect((await lucena([...command, "--help"])).stdout).toMatch(/^Usage: .*Examples:\n {2}lucena .*Exit codes/s);
});

describe("FENs on standard input", () => {
  test("a bad line is reported with its number, and the rest carry on", async () => {
    const { code, stdout, stderr } = await lucena(["next-move"], {
      input: `\ufeff${RETI}\r\n\r\n# a note\r\nnonsense\r\n"k7/8/1K6/8/8/8/8/7R w"`,
    });
    expect(
      stdout
        .trimEnd()
        .split("\n")
        .map((line) => line.split("\t").slice(1, 3)),
    ).toEqual([
      ["Kg7", "draw"],
      ["Rh8#", "win"],
    ]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(/^lucena: line 4: .*\n$/)]);
  });

  test("a label behind a tab, a comma or a bar comes back in the last column, without control characters", async () => {
    const mated = "k7/8/1K6/8/8/8/8/7R";
    const lines = [
      "FEN,Theme",
      `${mated} w - - 0 1\tMate in one`,
      `"${mated} w","Rook, king"`,
      `${mated} w | 57`,
      `${mated},Bare board`,
      `${mated}\tb\t-\t-\tTabs`,
      `${mated} w - - c0 "a, b";`,
      `${mated} w,\u202eone\x07two`,
      `${mated},b,-,-`,
    ];
    const { stdout, stderr } = await lucena(["next-move"], { input: lines.join("\n") });
    const rows = stdout
      .trimEnd()
      .split("\n")
      .map((line) => line.split("\t"));
    expect(rows.map((row) => [row[1], row[4]])).toEqual([
      ["Rh8#", "Mate in one"],
      ["Rh8#", "Rook, king"],
      ["Rh8#", "57"],
      ["Rh8#", "Bare board"],
      ["Kb8", "Tabs"],
      ["Rh8#", undefined],
      ["Rh8#", "one two"],
    ]);
    expect(stderr).toMatch(/^lucena: line 9: .*\n$/);
  });

  test("a list may be compressed, and JSON has the label", async () => {
    const input = gzipSync(Buffer.from(`${RETI}|Van\xe8ura`, "latin1"));
    const { stdout } = await lucena(["next-move", "--json", "--encoding", "windows-1250"], { input });
    expect(JSON.parse(stdout)).toEqual({ ...(await nextMove({ fen: RETI })), label: "Vančura" });
  });

  test("input that is not text gets one message", async () => {
    expect(await lucena(["next-move"], { input: readFileSync(PICTURE) })).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^lucena: The file is not text.*\n$/),
    });
  });

  test("a line that a second run may answer decides the exit code", async () => {
    upstream.fault = FAULTS[429];
    const settings = { input: `${WON_ROOK_ENDING}\nnonsense\n`, TABLEBASE_URL: upstream.url };
    expect((await lucena(["next-move", "--exact"], settings)).code).toBe(3);
  });

  test("a line is answered before the input ends", async () => {
    const child = spawn(process.execPath, [CLI, "next-move", "--json"]);
    child.stdin.write(`${RETI}\n`);
    expect(JSON.parse((await once(child.stdout, "data"))[0]).fen).toBe(RETI);
    child.stdin.end();
    expect((await once(child, "exit"))[0]).toBe(0);
  });
});

describe("CACHE_DIR", () => {
  const source = async (fen, settings) =>
    JSON.parse((await lucena(["next-move", fen, "--json"], settings)).stdout).source;

  test("keeps answers, and a pause after a 429, from one run to the next", async () => {
    const settings = { CACHE_DIR: scratchFolder(), TABLEBASE_URL: upstream.url };
    expect([await source(WON_ROOK_ENDING, settings), await source(WON_ROOK_ENDING, settings)]).toEqual([
      "upstream",
      "cache",
    ]);
    upstream.fault = FAULTS[429];
    for (const _ of [1, 2]) expect((await lucena(["next-move", DRAWN_ROOK_ENDING, "--exact"], settings)).code).toBe(3);
    expect(upstream.requests).toHaveLength(2);
  });

  test("is not touched for an embedded ending", async () => {
    const CACHE_DIR = scratchFolder();
    expect([await source(RETI, { CACHE_DIR }), readdirSync(CACHE_DIR)]).toEqual(["embedded", []]);
  });

  test("is shared with a running server, and outlives it", async () => {
    const settings = { CACHE_DIR: scratchFolder(), TABLEBASE_URL: upstream.url };
    const server = await startServer(settings);
    await fetch(`${server.url}/next-move?fen=${WON_ROOK_ENDING}`);
    expect(await source(WON_ROOK_ENDING, settings)).toBe("cache");
    expect(await lucena(["next-move", DRAWN_ROOK_ENDING], settings)).toMatchObject({ code: 0, stderr: "" });
    expect((await (await fetch(`${server.url}/next-move?fen=${DRAWN_ROOK_ENDING}`)).json()).source).toBe("cache");
    expect(await server.stop()).toBe(0);
    expect(await source(WON_ROOK_ENDING, settings)).toBe("cache");
  });
});

describe("the local server", () => {
  test("serves --url and passes the smoke test, until it is gone", async () => {
    const server = await startServer();
    const remotely = (fen) => lucena(["next-move", fen, "--url", `${server.url}/`]);
    expect((await remotely(RETI)).stdout).toBe((await lucena(["next-move", RETI])).stdout);
    expect(await remotely("8/8")).toMatchObject({ code: 2, stderr: expect.stringContaining("2 ranks") });
    const smoke = () => run("npm", ["run", "--silent", "smoke", "--", server.url]);
    expect(await smoke()).toMatchObject({ code: 0, stdout: expect.stringContaining("ok    the engine") });
    await server.stop();
    expect([(await remotely(RETI)).code, (await smoke()).code]).toEqual([3, 1]);
  });

  test.each(["SIGINT", "SIGTERM"])("stops when npm start alone gets %s", async (signal) => {
    const env = { ...process.env, PORT: "0", CACHE_DIR: scratchFolder() };
    const npm = spawn("npm", ["start", "--silent", "--ignore-scripts"], { env });
    const [url] = String((await once(npm.stdout, "data"))[0]).match(/http\S+/);
    npm.kill(signal);
    await once(npm, "exit");
    await expect(fetch(url)).rejects.toThrow("fetch failed");
  });

  test("answers an oversized body or URL with a problem", async () => {
    const { url, stop } = await startServer();
    onTestFinished(stop);
    for (const reply of [
      await fetch(`${url}/render`, { method: "POST", body: " ".repeat(2e6) }),
      await fetch(`${url}/render?fen=${"8".repeat(2e4)}`),
    ]) {
      expect([reply.status, (await reply.json()).code]).toEqual([413, "too-large"]);
    }
  });
});
