import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CLI } from "../../bench/built.ts";
import { RandomPositions } from "../../bench/positions.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { Game } from "../../lib/chess/game.ts";
import { legalMoves } from "../../lib/chess/moves.ts";
import { Problem, play, review } from "../../lib/index.ts";
import { treeOf } from "../../lib/pgn/tree.ts";
import { writePgn } from "../../lib/pgn/write.ts";
import { createSources } from "../../lib/sources.ts";
import { review as reviewOn } from "../../lib/training/review/review.ts";
import { run, scratchFolder } from "../support/run.ts";

const SAAVEDRA = '[White "Müller"]\n[FEN "8/2P5/8/8/3r4/8/2K5/k7 w"]\n\n1. c8=Q {oh} (1. Kb3) Rc4+ 2. Qxc4 1/2-1/2\n\n';
const WALK = '[FEN "8/8/8/4k3/8/8/8/R3K3 w"]\n\n1. Ke2 Ke4 2. Ra4+ Ke5 3. Ke3 Kd5 4. Kd3 Ke5 *\n\n';
const SIX_PIECES = '[FEN "4k2r/7p/8/8/8/8/P7/R3K3 w"]\n\n1. a3 h6 *\n\n';

async function all(items) {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

/** The embedded tables in the part of the server, which refuses as often as it is told to. */
function slowTables(refusals = 0) {
  const [rules, embedded] = createSources().tablebases;
  const server = {
    source: "upstream",
    isLocal: false,
    requests: 0,
    probeMoves(...question) {
      if (refusals-- > 0) throw new Problem("tablebase-unavailable", "Later.", { retryAfter: 0.001 });
      server.requests++;
      return embedded.probeMoves(...question);
    },
  };
  return { server, tablebases: [rules, server] };
}

test("it finds the blunders that a ranking of every move finds, with repetitions and late clocks", async () => {
  const rng = new RandomPositions(5);
  let found = 0;
  for (let round = 0; round < 60; round++) {
    const game = new Game(
      Object.assign(rng.ending(["KPvK", "KRvK", "KRvKP"][round % 3]), { halfmoves: (round * 1.5) | 0 }),
    );
    for (let ply = 0; ply < 14 && game.position.hasDests(); ply++) {
      const moves = legalMoves(game.position);
      const back =
        ply % 7 < 5 && moves.find(({ from, to }) => from === game.moves.at(-2)?.to && to === game.moves.at(-2).from);
      game.play(back || moves[(round * 7 + ply * 13) % moves.length]);
    }
    const pgn = writePgn(treeOf(game));
    const { moves } = await play({ pgn, plies: 0, review: "all" }, { timeLimitMs: Infinity });
    const expected = moves.flatMap(({ review }, ply) =>
      review.grade === "blunder" ? [[ply + 1, fenOf(game.positionAt(ply)), review.before, review.after]] : [],
    );
    const [{ blunders, ungraded }] = await all(review(pgn));
    expect([blunders.map(({ ply, fen, before, after }) => [ply, fen, before, after]), ungraded], pgn).toEqual([
      expected,
      0,
    ]);
    found += expected.length;
  }
  expect(found).toBeGreaterThan(20);
});

test("one answer serves two plies, and a refusal is waited out", async () => {
  const sources = slowTables(3);
  expect(await all(reviewOn(WALK, sources))).toMatchObject([{ graded: 8, ungraded: 0, blunders: [] }]);
  expect(sources.server.requests).toBe(4);
});

test("a server that stays down ends in moves without a grade, not in a clean game", async () => {
  const games = await all(reviewOn(WALK + WALK, slowTables(Infinity)));
  expect(games).toMatchObject(Array(2).fill({ graded: 0, ungraded: 8, causes: { "tablebase-unavailable": 8 } }));
});

test("a server that was down is left alone for a minute, and then asked again", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const ungraded = [];
  for await (const game of reviewOn(WALK.repeat(3), slowTables(6))) {
    ungraded.push(game.ungraded);
    vi.advanceTimersByTime(40_000);
  }
  expect(ungraded).toEqual([8, 8, 0]);
});

test("annotation keeps what was there, marks only what matters, and adds nothing a second time", async () => {
  const [{ pgn, onlyMoves }] = await all(review(SAAVEDRA, { annotate: true }));
  expect(pgn.replace(/\s+/g, " ")).toMatch(
    /1\. c8=Q \$4 \{ oh \} \{ blunder: c8=R was better \} \{ [^}]*stalemate[^}]*\} \( 1\. Kb3 \) \( 1\. c8=R Ra4 [^()]*\) \( 1\. c8=Q Rc4\+ 2\. Qxc4 \) 1\.\.\. Rc4\+ \$1 2\. Qxc4 \$1 1\/2-1\/2 $/,
  );
  expect(onlyMoves).toMatchObject([{ ply: 2, san: "Rc4+", keeps: "draw" }, { san: "Qxc4" }]);
  expect(await all(review(pgn, { annotate: true }))).toMatchObject([{ pgn }]);
  expect(`${await play({ pgn: SAAVEDRA, plies: 0, review: "all", format: "pgn" })}\n`).toBe(pgn);
});

describe("the command", () => {
  const environment = () => ({ ...process.env, CACHE_DIR: scratchFolder() });
  const lucena = (args, input) => run(process.execPath, [CLI, ...args], { input, env: environment() });
  const CLUB = Buffer.from(`${SAAVEDRA}[Event "Slip"]\n\n1. e4 e5\n2. Ke3 *\n\n${SIX_PIECES}${WALK}`, "latin1");

  test("tells people of blunders, gaps and broken games", async () => {
    const { code, stdout, stderr } = await lucena(["review"], CLUB);
    expect(stdout).toMatch(
      /^4 games: 1 blunder in 11 graded moves.*\nKPvKR +- +1 +- +-\n.*\nGame 1: Müller – \?\n\n {2}1\. c8=Q\?\? by Müller turns a win into a draw\.\n.*stalemate.*Better was 1\. c8=R/s,
    );
    expect(stdout.split("\n").slice(-3, -1)).toEqual([
      "Not graded: 2 moves, as no table covers the ending.",
      "To grade 2 more moves, run: lucena tables pull KRPvKRP",
    ]);
    expect([code, stderr]).toEqual([
      2,
      expect.stringContaining('Game 2, line 9: Move 2. "Ke3" is illegal for White. The king can play Ke2.'),
    ]);
  });

  test("numbers the games of several files through, and writes a broken one back as it was", async () => {
    const file = join(scratchFolder(), "club.pgn");
    writeFileSync(file, CLUB);
    const lines = (await lucena(["review", file, file, "--json"])).stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(lines.map(({ game, gameInFile }) => `${game}:${gameInFile}`).join(" ")).toBe(
      "1:1 2:2 3:3 4:4 5:1 6:2 7:3 8:4",
    );
    expect((await lucena(["review", file, "--format", "pgn"])).stdout).toContain(
      '\n\n[Event "Slip"]\n\n1. e4 e5\n2. Ke3 *\n\n[',
    );
  });

  test.each([
    [["review", "missing.pgn"], "cannot be read"],
    [["review", "--format", "svg"], "must be one of text, json, pgn"],
    [["review"], "holds no game"],
  ])("%j is refused", async (args, cause) => {
    expect(await lucena(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  });

  test("FEN lists may be UTF-16, with the slips of old EPD files", async () => {
    const list = Buffer.from(
      '\ufeff8/8/8/4k3/8/8/8/R3K3 w - -0 1\r\n8/8/8/4k3/8/8/8/R3K3 b - -\x01 id "é";\r\n\x1a',
      "utf16le",
    );
    expect(await lucena(["next-move"], list)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/\twin\t.*\n.*\tloss\t/),
    });
  });

  test.runIf(existsSync("/dev/full"))("a full disk is one line", () => {
    const full = openSync("/dev/full", "w");
    const { status, stderr } = spawnSync(process.execPath, [CLI, "review"], {
      input: WALK,
      stdio: ["pipe", full, "pipe"],
      env: environment(),
    });
    closeSync(full);
    expect([status, String(stderr)]).toEqual([
      1,
      expect.stringMatching(/^lucena: The output cannot be written: .*no space.*\n$/),
    ]);
  });

  test("the server goes on when its output is closed", async () => {
    const server = spawn(process.execPath, [CLI, "serve", "--port", "0"], { env: environment() });
    onTestFinished(() => server.kill());
    const [url] = String((await once(server.stdout, "data"))[0]).match(/http[^\s#]+/);
    server.stdout.destroy();
    for (const _ of [1, 2, 3]) expect((await fetch(`${url}render?fen=startpos`)).status).toBe(200);
    const body = JSON.stringify({ pgn: SAAVEDRA, plies: 0, format: "pgn" });
    expect(await (await fetch(`${url}play`, { method: "POST", body })).text()).toContain("Müller");
  });
});
