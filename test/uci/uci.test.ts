import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { Chess } from "chess.js";
import { expect, onTestFinished, test } from "vitest";
import { CLI } from "../../bench/built.ts";
import { scheduleOf } from "../../cli/uci/clock.ts";
import { readGo } from "../../cli/uci/protocol.ts";
import { scratchFolder } from "../support/run.ts";
import { FAULTS, startUpstream, WON_ROOK_ENDING } from "../support/upstream.ts";
import { scriptedEngine, startEngine } from "./engine.ts";

const ROOK = "8/8/8/4k3/8/8/8/R3K3 w - - 0 1";
const RETI = "7K/8/k1P5/7p/8/8/8/8 w - - 0 1";
const isLegal = (fen, move) => new Chess(fen).moves({ verbose: true }).some(({ lan }) => lan === move);

test("it mates as quickly as it promises", async () => {
  const { ask } = await startEngine();
  const [game, moves] = [new Chess(ROOK), []];
  const scores = [];
  while (!game.isGameOver()) {
    const { move, score } = await ask(`position fen ${ROOK} moves ${moves.join(" ")}\ngo wtime 60000 btime 60000`);
    moves.push(game.move(move).lan);
    scores.push(score);
  }
  const left = (ply) => (ply % 2 ? -1 : 1) * Math.ceil((moves.length - ply) / 2);
  expect([game.isCheckmate(), scores]).toEqual([true, moves.map((_, ply) => `mate ${left(ply)}`)]);
});

test("only what is proven is a mate", async () => {
  const { ask } = await startEngine();
  const scoreOf = async (position, go = "depth 8") => (await ask(`position ${position}\ngo ${go}`)).score;
  expect(await scoreOf(`fen ${RETI}`)).toBe("cp 0");
  expect(await scoreOf(`fen ${RETI}`, "depth 1 searchmoves h8g8")).toMatch(/^mate -/);
  expect(await scoreOf(`fen ${ROOK.replace("0 1", "90 60")}`), "the 50-move rule draws").toBe("cp 0");
  expect(await scoreOf("fen 8/8/8/4k3/8/8/P7/K7 b - - 0 1")).toBe("cp 0");
  expect(await scoreOf("fen 8/8/8/8/8/8/P6k/K7 w - - 95 60"), "a win, past the clock").toBe("cp 19999");
  expect(await scoreOf("startpos moves f2f3 e7e5 g2g4")).toBe("mate 1");
  expect(await scoreOf("fen r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 1")).toBe("cp 9998");
  expect(await ask("position startpos moves f2f3 e7e5 g2g4 d8h4\ngo depth 1")).toMatchObject({
    score: "mate 0",
    move: "(none)",
  });
});

test("the loser takes a repetition", async () => {
  const { ask } = await startEngine();
  const moves = "a1a2 e5e6 a2a1 e6e5 a1a2 e5e6 a2a1";
  expect(await ask(`position fen ${ROOK} moves ${moves}\ngo movetime 5000`)).toMatchObject({
    score: "cp 0",
    move: "e6e5",
  });
});

test("depth, nodes and Skill Level limit a search", async () => {
  const { ask } = await startEngine();
  const depthOf = async (commands) =>
    Math.max(...(await ask(commands)).lines.map((line) => /^info depth (\d+)/.exec(line)?.[1] ?? 0));
  expect(await depthOf("go depth 6")).toBe(6);
  // Stockfish looks at its limits only every 512 nodes.
  expect(Number(/ nodes (\d+)/.exec((await ask("go nodes 1")).lines.at(-2))[1])).toBeLessThan(1024);
  expect(await depthOf("setoption name skill level value 2\ngo depth 30")).toBe(3);
});

test.each(["startpos", `fen ${RETI}`])("an infinite search of %s moves only when it is stopped", async (position) => {
  const { ask, child, ended } = await startEngine();
  const { lines } = await ask(`position ${position}\ngo infinite`, "info depth");
  lines.push(...(await ask("isready", "readyok")).lines);
  expect(lines.join()).not.toContain("bestmove");
  expect((await ask("stop")).move).toMatch(/^[a-h]\d[a-h]\d$/);
  child.stdin.write("go infinite\nquit\n");
  expect(await ended).toEqual([0, null]);
});

test("a pondering search waits for the opponent's move", async () => {
  const { ask } = await startEngine();
  expect((await ask(`position fen ${RETI}\ngo ponder wtime 60000\nisready`, "readyok")).lines).toEqual(["readyok"]);
  expect((await ask("ponderhit")).move).toBe("h8g7");
});

test("Chess960 castles onto the rook", async () => {
  const { ask } = await startEngine();
  const position = "position fen r3k2r/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w KQkq - 0 1 moves f1g1";
  const { move } = await ask(`setoption name UCI_Chess960 value true\n${position}\ngo depth 2 searchmoves e8h8`);
  expect(move).toBe("e8h8");
});

test("bad input is explained, and never answered with a move", async () => {
  const { ask } = await startEngine();
  const bad = ["SyzygyPath value ./no such folder", "Skill Level value 21", "Contempt value 1"];
  const { lines } = await ask(
    `${bad.map((option) => `setoption name ${option}\n`).join("")}nonsense\nposition startpos moves e2e5\r\nwell go depth 1`,
  );
  const causes = [
    "no such folder does not exist",
    "from 0 to 20",
    '"Contempt"',
    "can play e3 or e4",
    "bestmove (none)",
  ];
  expect(lines).toEqual(causes.map((cause) => expect.stringContaining(cause)));
});

test("the server's answer is played, and Stockfish's when the server hangs", async () => {
  const upstream = await startUpstream();
  onTestFinished(upstream.close);
  const env = { TABLEBASE_URL: upstream.url, TABLEBASE_LIMITS: "off" };
  const position = `position fen ${WON_ROOK_ENDING}`;
  expect((await (await startEngine(env)).ask(`${position}\ngo depth 1`)).score).toMatch(/^cp 199/);
  upstream.fault = FAULTS.hang;
  const { lines, move } = await (await startEngine(env)).ask(`${position}\ngo wtime 1000 btime 1000`);
  expect([lines[0], isLegal(WON_ROOK_ENDING, move)]).toEqual([
    expect.stringContaining("tables have not answered"),
    true,
  ]);
});

test.each(["movetime 300", "movetime 1", "wtime 100 btime 100", "wtime 1 btime 1"])(
  "go %s gives a searched move, and no complaint",
  async (clock) => {
    const { ask } = await startEngine();
    // Only a search takes the queen, as the first legal move is another.
    const { lines, move } = await ask(`position startpos moves e2e4 e7e5 g1f3 d8h4\ngo ${clock}`);
    expect([move, lines.at(-2)]).toEqual(["f3h4", expect.stringMatching(/^info depth \d+ .*score .* pv f3h4/)]);
    expect(lines.join()).not.toContain("info string");
    expect(await ask(`position fen ${RETI}\ngo ${clock}`)).toMatchObject({ move: "h8g7", score: "cp 0" });
  },
);

const KNIGHT_MOVE = 'console.log("info pv g1f3 score cp 9 depth 1")';

test("an engine that is late with its last word still has its best line played", async () => {
  const { ask } = await startEngine({ ENGINE_PATH: scriptedEngine(`setTimeout(() => ${KNIGHT_MOVE}, 60)`) });
  const { lines } = await ask("go wtime 20 btime 20");
  expect(lines).toEqual(["info pv g1f3 multipv 1 score cp 9 depth 1", "bestmove g1f3"]);
});

test("stop gets the best line so far, even from an engine that ignores it", async () => {
  const { ask } = await startEngine({ ENGINE_PATH: scriptedEngine(KNIGHT_MOVE) });
  expect((await ask("go infinite\nstop")).move).toBe("g1f3");
});

test("a move is made even if the engine never answers", async () => {
  const { ask } = await startEngine({ ENGINE_PATH: scriptedEngine("") });
  expect(isLegal(undefined, (await ask("go wtime 200 btime 200")).move)).toBe(true);
});

test.each([10, 100, 1000, 60_000, 2 ** 40])("no move takes more than half of a clock of %i ms", (clock) => {
  for (const more of ["", "binc 30000", "movestogo 1", "movestogo 0", "movetime 99999999"]) {
    const go = readGo(`wtime 5000000 btime ${clock} ${more}`.split(" "));
    const { tablesMs, targetMs, latestMs } = scheduleOf(go, "black", 100);
    expect(latestMs).toBeLessThanOrEqual(Math.min(clock / 2, 2 ** 31 - 1));
    expect(Math.max(tablesMs, targetMs)).toBeLessThanOrEqual(latestMs);
  }
});

test("the manual's script runs an engine that has the options of the manual and of lichess-bot", async () => {
  const [page, folder] = [readFileSync("docs/bots-and-assistants.md", "utf8"), scratchFolder()];
  writeFileSync(join(folder, "lucena"), `#!/bin/sh\nexec node "${CLI}" "$@"`, { mode: 0o755 });
  writeFileSync(join(folder, "engine"), /```sh\n(.*?)```/s.exec(page)[1], { mode: 0o755 });
  const { ask, greeting } = await startEngine({ PATH: folder + delimiter + process.env.PATH }, [
    join(folder, "engine"),
  ]);
  const manual = [.../uci_options:\n(.*?)```/s.exec(page)[1].matchAll(/ +(.*): (.*)/g)].map((found) => found.slice(1));
  const options = Object.entries({ ...Object.fromEntries(manual), Threads: 4, Hash: 512, UCI_ShowWDL: true });
  for (const [name] of options) expect(greeting.join()).toContain(`option name ${name} type`);
  const settings = options.map(([name, value]) => `setoption name ${name} value ${value}\n`).join("");
  expect((await ask(`${settings}ucinewgame\nposition fen ${RETI}\ngo movetime 10000`)).lines).toEqual([
    expect.stringContaining("score cp 0 wdl 0 1000 0"),
    "bestmove h8g7",
  ]);
});
