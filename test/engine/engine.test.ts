import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { assetPath } from "../../lib/assets.ts";
import { engineProgram, UciEngine } from "../../lib/engine/engine.ts";
import { searchCommands } from "../../lib/engine/uci.ts";
import { createLucena } from "../../lib/index.ts";
import { lucenaOn } from "../../lib/lucena.ts";
import { readGame } from "../../lib/pgn/read-game.ts";
import { Problem } from "../../lib/problem.ts";
import { createSources } from "../../lib/sources.ts";
import { listening } from "../support/observer.ts";
import { scratchFolder } from "../support/run.ts";

const { nextMove } = createLucena();

test("an engine's answer says that it is one, and lists every move", async () => {
  const { body, maxAge } = await nextMove.reply({ moves: "e4 e5 Qh5 Nc6 Qxe5+" });
  expect(body).toMatchObject({ source: "engine", exact: false, category: "unknown", dtz: null, move: { san: "Nxe5" } });
  expect([body.moves.length, body.moves[0].san, maxAge]).toEqual([5, "Nxe5", 0]);
  expect(body.evaluation.centipawns).toBeGreaterThan(300);
  expect(body.reason).toBe("No tablebase covers this position of 31 pieces.");
  expect(fetch).toBeTypeOf("function");
});

test("what is proven beats a guess", async () => {
  expect(await nextMove({ moves: "g4 e5 f3" })).toMatchObject({
    source: "rules",
    exact: true,
    dtm: 1,
    move: { san: "Qh4#" },
  });
  const capture = await nextMove({ fen: "8/8/4k3/8/r6R/8/1P6/K7 w" });
  expect(capture).toMatchObject({ source: "embedded", exact: true, category: "win", move: { san: "Rxa4" } });
});

test("the side that stands worse takes a repetition", async () => {
  const answer = await nextMove({
    fen: "1nb1kbn1/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w",
    moves: "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1",
  });
  expect(answer.moves[0]).toMatchObject({ san: "Ng8", category: "draw" });
});

test("a low level looks less far", async () => {
  expect((await nextMove({ moves: "d4", level: 0 })).evaluation.depth).toBe(1);
  expect((await nextMove({ moves: "d4" })).evaluation.depth).toBeGreaterThan(3);
});

test("the engine never sees a set-up that no game reaches", () => {
  const { game } = readGame({ fen: "2Nq4/2K5/1b6/8/7R/3k4/7P/8 w", moves: "Kb7" });
  expect(searchCommands({ game, candidates: [] }, { level: 20, milliseconds: 1, lines: 1 }).join()).toContain(
    "fen 2Nq4/1K6/",
  );
});

/** An engine that misbehaves in its first few lives, and is Stockfish after that. */
function unreliable(misbehaviour, lives) {
  const script = join(scratchFolder(), "engine.cjs");
  writeFileSync(
    script,
    `const fs = require("node:fs");
    fs.appendFileSync(__filename + ".lives", "x");
    if (fs.statSync(__filename + ".lives").size <= ${lives}) process.stdin.on("data", () => { ${misbehaviour} });
    else require("node:child_process").spawn(process.execPath, [${JSON.stringify(assetPath("engine", "stockfish.cjs"))}], { stdio: "inherit" });`,
  );
  const sources = { ...createSources(), engine: new UciEngine({ ...engineProgram(), args: [script] }, 30) };
  return lucenaOn(() => sources).nextMove;
}

test.each([
  ["crashes", "process.exit(1)"],
  ["hangs", ""],
  ["answers nonsense", 'console.log("bestmove a1a1")'],
])("an engine that %s is replaced", async (_, misbehaviour) => {
  const call = listening();
  expect((await unreliable(misbehaviour, 1)({ moves: "e4" }, call)).source).toBe("engine");
  expect(call.warnings).toEqual(["The engine failed, and is replaced"]);
});

test("an engine gets its libraries' path and no credentials, and its last words are logged", async () => {
  vi.stubEnv("LD_LIBRARY_PATH", "/var/lang/lib");
  vi.stubEnv("AWS_SECRET_ACCESS_KEY", "test");
  const causes = [];
  const observer = { warn: (_, cause) => causes.push(String(cause)), record() {} };
  const dying = "console.error(process.env.LD_LIBRARY_PATH, process.env.AWS_SECRET_ACCESS_KEY); process.exit(127)";
  await unreliable(dying, 1)({ moves: "e4" }, { observer, timeLimitMs: 60_000 }).finally(vi.unstubAllEnvs);
  expect(causes).toEqual(["Error: The engine ended with 127. Its standard error: /var/lang/lib undefined"]);
});

test("an engine that keeps failing gives a 503", async () => {
  const ask = unreliable("process.exit(1)", 2);
  await expect(ask({ moves: "e4" }, listening())).rejects.toMatchObject({ code: "engine-unavailable", status: 503 });
  expect((await ask({ moves: "e4" })).source).toBe("engine");
});

test("an engine that fails in mid-game is named as the reason", async () => {
  const { tablebases, engine } = createSources({ thinkMs: 10 });
  const failing = vi.fn(() => Promise.reject(new Problem("engine-unavailable", "It failed.")));
  const sources = { tablebases, engine: { thinkMs: 10, search: failing.mockImplementationOnce(engine.search) } };
  const { body, maxAge } = await lucenaOn(() => sources).play.reply({ plies: 4 }, { timeLimitMs: 60_000 });
  expect([body.stopped, body.moves.length, maxAge]).toEqual(["engine-unavailable", 1, 0]);
});

test("a cancelled search gives its best move so far", async () => {
  const options = { thinkMs: 3_600_000, signal: AbortSignal.timeout(50) };
  expect(await nextMove({ moves: "e4" }, options)).toMatchObject({ source: "engine", move: expect.any(Object) });
});
