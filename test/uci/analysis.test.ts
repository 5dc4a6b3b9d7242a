import { existsSync, readFileSync } from "node:fs";
import { Chess } from "chess.js";
import { describe, expect, test } from "vitest";
import { createLucena } from "../../lib/index.ts";
import { listening } from "../support/observer.ts";
import { startUpstream, WON_ROOK_ENDING } from "../support/upstream.ts";
import { scriptedEngine, startEngine } from "./engine.ts";

const STOCKFISH = "/usr/games/stockfish";

/** The last report of each line, in the order of their numbers. */
function linesIn({ lines }) {
  const found = [];
  for (const line of lines) {
    const [, rank, score, pv] = /multipv (\d+) score (\w+ -?\d+) .*pv (.*)/.exec(line) ?? [];
    if (pv) found[rank - 1] = { score, pv: pv.split(" ") };
  }
  return found;
}

function endsInMate(fen, pv) {
  const game = new Chess(fen);
  for (const move of pv) game.move(move);
  return game.isCheckmate();
}

const analysis = async (ask, fen, ...options) =>
  linesIn(
    await ask([...options.map((option) => `setoption name ${option}`), `position fen ${fen}`, "go depth 6"].join("\n")),
  );

test.each([
  ["8/8/8/4k3/8/8/8/R3K3 w - - 0 1", "mate 14"],
  ["8/8/8/4k3/8/8/8/R3K3 b - - 0 1", "mate -14"],
  ["8/8/8/4k3/8/8/8/1NB1K3 w - - 0 1", "mate 30"],
])("each of three lines from %s goes to the mate that its score promises", async (fen, best) => {
  const lines = await analysis((await startEngine()).ask, fen, "MultiPV value 3");
  expect([lines[0].score, new Set(lines.map(({ pv }) => pv[0])).size]).toEqual([best, 3]);
  for (const { score, pv } of lines) {
    expect([endsInMate(fen, pv), Math.ceil(pv.length / 2)]).toEqual([true, Math.abs(score.split(" ")[1])]);
  }
});

test("lines that do not hold the draw follow the one that does", async () => {
  const lines = await analysis((await startEngine()).ask, "7K/8/k1P5/7p/8/8/8/8 w - - 0 1", "MultiPV value 99");
  expect(lines.map(({ score }) => score.replace(/-\d+/, "-"))).toEqual(["cp 0", "mate -", "mate -", "mate -"]);
});

test("the engine gives several lines, after a mate that the rules prove", async () => {
  const { ask } = await startEngine();
  const fen = "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2";
  const lines = await analysis(ask, fen, "MultiPV value 3");
  expect([lines[0], new Set(lines.map(({ pv }) => pv[0])).size]).toEqual([{ score: "mate 1", pv: ["d8h4"] }, 3]);
  expect(linesIn(await ask("position startpos\ngo depth 4"))).toHaveLength(3);
});

test("without the 50-move rule a late win counts, and is played out", async () => {
  const { ask } = await startEngine();
  const fen = "8/8/8/4k3/8/8/8/R3K3 w - - 90 120";
  expect((await analysis(ask, fen))[0].score).toBe("cp 0");
  const [{ score, pv }] = await analysis(ask, fen, "Syzygy50MoveRule value false");
  expect([score, endsInMate(fen, pv)]).toEqual(["mate 14", true]);
});

test("a mate that only the server knows is not scored as one, as its line is missing", async () => {
  const { url } = await startUpstream();
  const { ask } = await startEngine({ TABLEBASE_URL: url, TABLEBASE_LIMITS: "off" });
  expect((await analysis(ask, WON_ROOK_ENDING))[0].score).toMatch(/^cp 19\d{3}$/);
});

describe.runIf(process.env.SYZYGY_PATH)("with Syzygy files, which do not count to mate", () => {
  const start = () => startEngine({ TABLES_PATH: process.env.SYZYGY_PATH });
  const MATE_IN_TWO = "8/8/8/4K3/8/Q4r2/4k3/1R6 w - - 0 1";

  test.each([true, false])("a short mate is played and scored as one when Syzygy50MoveRule is %s", async (rule) => {
    const [{ score, pv }] = await analysis((await start()).ask, MATE_IN_TWO, `Syzygy50MoveRule value ${rule}`);
    expect([score, pv[0], endsInMate(MATE_IN_TWO, pv)]).toEqual(["mate 2", "b1b2", true]);
  });

  test("the loser sees a short mate too, and a line that merely ends in mate is not scored as one", async () => {
    const { ask } = await start();
    expect((await analysis(ask, `${MATE_IN_TWO} moves b1b2`))[0].score).toBe("mate -1");
    expect((await analysis(ask, "1K1k4/1P6/8/8/8/8/r7/2R5 w - - 0 1"))[0].score).toBe("cp 19985");
  });

  test("without the 50-move rule the line of a cursed win goes to the mate", async () => {
    const fen = "1K2B3/B7/8/8/2k5/8/4n3/8 w - - 0 1";
    const [{ score, pv }] = await analysis((await start()).ask, fen, "Syzygy50MoveRule value false");
    expect([score, endsInMate(fen, pv)]).toEqual(["cp 19887", true]);
  });
});

describe("an engine of the user's own", () => {
  const ANSWER = 'console.log("info depth 3 score cp 7 nps 5 pv e2e4 e7e5\\nbestmove e2e4")';

  test("lists its options, gets them, and has its lines passed on", async () => {
    const path = scriptedEngine(ANSWER);
    const { ask, greeting } = await startEngine({ ENGINE_PATH: path });
    expect(greeting.filter((line) => /Style|Ponder|Hash/.test(line))).toEqual([
      expect.stringContaining("Hash type spin default 16"),
      "option name Style type string default calm",
    ]);
    const options = ["style value wild one", "Hash value 4", "Threads value 2"].map((text) => `setoption name ${text}`);
    const { lines } = await ask([...options, "ucinewgame", "go depth 3"].join("\n"));
    expect(lines).toEqual(["info depth 3 multipv 1 score cp 7 nps 5 pv e2e4 e7e5", "bestmove e2e4"]);
    const received = readFileSync(`${path}.log`, "utf8").match(/^(?:setoption|ucinewgame).*/gm);
    expect(received).toEqual([options[0], options[1], "ucinewgame"]);
  });

  test("is chosen by EnginePath, and is started again with its options after a crash", async () => {
    const crashesOnce =
      'if (!require("node:fs").existsSync(__filename + ".died")) { require("node:fs").writeFileSync(__filename + ".died", ""); process.exit(1); }';
    const path = scriptedEngine(`${crashesOnce} ${ANSWER}`);
    const { ask } = await startEngine();
    const { move } = await ask(`setoption name Hash value 4\nsetoption name EnginePath value ${path}\ngo depth 3`);
    expect([move, readFileSync(`${path}.log`, "utf8").match(/name Hash value 4/g).length]).toEqual(["e2e4", 2]);
  });

  test("that cannot be started is named, and the tables still answer", async () => {
    const { ask, greeting } = await startEngine({ ENGINE_PATH: "/no/such/engine" });
    expect(greeting).toContain('info string The engine cannot be started: There is no program at "/no/such/engine".');
    expect((await ask("position fen 7K/8/k1P5/7p/8/8/8/8 w\ngo movetime 500")).move).toBe("h8g7");
    const { nextMove } = createLucena({ enginePath: "/no/such/engine" });
    const call = listening();
    await expect(nextMove({ moves: "e4" }, call)).rejects.toMatchObject({
      code: "engine-unavailable",
      detail: "The engine cannot answer until its path is corrected.",
      retryAfter: undefined,
    });
    expect(call.warnings).toEqual(["The engine cannot be started"]);
  });

  test("is asked again if its time ran out before it had looked at a move", async () => {
    const unsearched = 'console.log("info depth 1 seldepth 0 score cp 0 nodes 1 pv a2a3\\nbestmove a2a3")';
    const path = scriptedEngine(`if (line.includes("depth 1")) ${ANSWER}; else ${unsearched};`);
    const { lines } = await (await startEngine({ ENGINE_PATH: path })).ask("go movetime 5000");
    expect(lines).toEqual(["info depth 3 multipv 1 score cp 7 nps 5 pv e2e4 e7e5", "bestmove e2e4"]);
  });

  test.runIf(existsSync(STOCKFISH))("may be Debian's Stockfish, which keeps the mates that it shows", async () => {
    const { ask, greeting } = await startEngine({ ENGINE_PATH: STOCKFISH });
    expect(greeting).toContain("option name Clear Hash type button");
    const fen = "r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 1";
    await ask("setoption name Clear Hash\nsetoption name MultiPV value 2\nisready", "readyok");
    const lines = linesIn(await ask(`position fen ${fen}\ngo depth 10`));
    expect([lines[0], lines.length]).toEqual([{ score: "mate 2", pv: ["d5f6", "g7f6", "c4f7"] }, 2]);
    const answer = await createLucena({ enginePath: STOCKFISH, thinkMs: 200 }).nextMove({ fen });
    expect([answer.source, answer.move.san]).toEqual(["engine", "Nf6+"]);
  });
});

test.runIf(process.env.SYZYGY_PATH)("a short mate from Syzygy files is found after a capture in the game", async () => {
  const { ask } = await startEngine({ TABLES_PATH: process.env.SYZYGY_PATH });
  const answer = await ask("position fen 8/8/8/4K3/8/Q4P1r/4k3/1R6 b - - 0 1 moves h3f3\ngo depth 6");
  expect(answer).toMatchObject({ move: "b1b2", score: "mate 2" });
});
