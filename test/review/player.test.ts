// One player's report: finding the player, the chances, the closing command, threads, and sets.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI } from "../../bench/built.ts";
import { bestPull } from "../../cli/review/advice.ts";
import { review } from "../../lib/index.ts";
import { readGame, readGameTree } from "../../lib/pgn/read-game.ts";
import { gameEnding } from "../../lib/training/review/game-ending.ts";
import { readSetLink } from "../../lib/training/sets/link.ts";
import { exerciseOfBlunder } from "../../lib/training/sets/set.ts";
import { run, scratchFolder } from "../support/run.ts";

const SAAVEDRA = "8/2P5/8/8/3r4/8/2K5/k7 w - - 0 1";
const game = (white, black = "Bo", fen = SAAVEDRA, moves = "1. c8=Q Rc4+ 2. Qxc4") =>
  `[Event "Club"]\n[White "${white}"]\n[Black "${black}"]\n[FEN "${fen}"]\n\n${moves} *\n\n`;

async function reviewed(pgn, options) {
  const games = [];
  for await (const found of review(pgn, options)) games.push(found);
  return games;
}

test.each([
  ["Müller, Jörg", "MULLER", true],
  ["Müller, Jörg", "jorg muller", true],
  ["Muller,J", "Müller, J", true],
  ["Mu\u0308ller", "müller", true],
  ["Sørensen", "sorensen", true],
  ["Michał", "MICHAL", true],
  ["Weiß", "weiss", true],
  ["Weiss", "WEIẞ", true],
  ["İpek Yıldız", "ipek yildiz", true],
  ["Карпов", "карп", true],
  ["x_[1]", "_[1", true],
  ["Miller", "muller", false],
  ["Ann", "club", false],
  ["Ann", "a.n", false],
])("%s is found by %s: %s", async (name, player, isFound) => {
  const games = await reviewed(game("Zed") + game(name) + game("Zed"), { player });
  expect(games.map(({ game, line }) => [game, line])).toEqual(isFound ? [[2, 8]] : []);
});

test("only the player's moves are graded, and others' broken games do not matter", async () => {
  const pgn = game("Ann") + game("Cy", "Di", SAAVEDRA, "1. Ka8") + game("Bo", "Ann");
  expect(await reviewed(pgn, { player: "ann" })).toMatchObject([
    { game: 1, graded: 2, blunders: [{ san: "c8=Q", side: "white", lesson: "saavedra" }] },
    { game: 3, graded: 1, blunders: [], chances: [{ side: "black", ending: "KRvKQ", goal: "draw", met: true }] },
  ]);
  await expect(reviewed(pgn, { player: " " })).rejects.toThrow('"player" must be a name');
});

test("one player's missed win is the other's chance to hold a draw", async () => {
  const [{ chances }] = await reviewed(game("A", "B", "8/8/8/3k4/8/3K4/3P4/8 b - - 0 1", "1... Ke5 2. Ke2 Ke6 3. Ke3"));
  expect(chances).toEqual([
    { side: "white", ending: "KPvK", goal: "win", met: false },
    { side: "black", ending: "KvKP", goal: "draw", met: true },
  ]);
});

test("plies count from the game's start, and its ending starts after the capture that leaves 7 pieces", async () => {
  const pgn = game("A", "B", "8/8/8/3k4/8/3K4/3P4/8 w - - 0 1", "1. Ke3");
  const long = game("A", "B", "r6k/ppp5/8/8/8/8/P7/R3K3 w - - 0 1", "1. Rb1 Kg8 2. Rxb7 Kf8");
  expect(await reviewed(long + pgn)).toMatchObject([{ graded: 0, missingTables: { KRPPvKRP: 1 } }, { graded: 1 }]);
  expect(gameEnding(readGame({ pgn: long }).game).moves.map(({ uci }) => uci)).toEqual(["g8f8"]);
});

test("a win that allows a third repetition is a blunder, and an exercise that does not call the move a mistake", async () => {
  const moves = "1. Rf2+ Kg3 2. Rd2 Kf3 3. Rf2+ Kg3 4. Rd2 Qb1+ 5. Ke2 Qe4+ 6. Kf1 Qc4+ 7. Ke1 Kf3";
  const [{ blunders, ungraded }] = await reviewed(game("A", "B", "8/8/8/8/4q3/5k2/6R1/5K2 w - - 8 1", moves));
  expect([blunders, ungraded]).toMatchObject([[{ san: "Qe4+", after: "draw", afterRepetition: true }], 0]);
  expect(exerciseOfBlunder(blunders[0], "")).toMatchObject({ goal: "win", mistake: undefined });
});

test.each([
  ["win", "8/8/8/4k3/8/8/8/R3K3 w - - 0 1", "1. Ra4 Kd5 2. Ra1 Ke5 3. Ra4 Kd5 4. Rd4+", "Rd4+"],
  ["draw", "r7/8/8/4k3/8/8/8/1R2K3 w - - 0 1", "1. Rc1 Ra7 2. Rb1 Ra8 3. Rb8", "Rb8"],
])("a %s that is thrown away after a repetition is an exercise with its mistake", async (goal, fen, moves, san) => {
  const [{ blunders }] = await reviewed(game("A", "B", fen, moves));
  expect(blunders).toMatchObject([{ san, afterRepetition: true, withoutRepetition: { before: goal } }]);
  const exercise = exerciseOfBlunder(blunders[0], "");
  expect([exercise.goal, exercise.mistake.line[0]]).toEqual([goal, san]);
});

test("a draw that only a repetition offered is no exercise", async () => {
  const moves = "1. Ra4 Kd5 2. Ra1 Ke5 3. Ra4 Kd5 4. Ra1 Kd4";
  const [{ blunders }] = await reviewed(game("A", "B", "8/8/8/4k3/8/8/8/R3K3 w - - 0 1", moves), { player: "B" });
  expect(blunders).toMatchObject([{ san: "Kd4", before: "draw", after: "loss" }]);
  expect(exerciseOfBlunder(blunders[0], "")).toBeUndefined();
});

test.each([
  [{ KRPvKR: 9, KQRvKR: 2 }, "solve KRPvKR", 11],
  [{ KRPvKR: 9, KPPPvK: 4 }, "solve --pieces 5", 13],
  [{ KRPvKR: 9, KRPvKRP: 4, KRPPvKRP: 50 }, "pull KRPvKRP", 13],
  [{ KRPPvKRP: 50 }, "pull KRPPvKRP", 50],
])("for %j the advice is to %s", (missing, what, moves) => {
  const command = expect.stringContaining(`lucena tables ${what} --tables 'Ann'\\''s tables'`);
  expect(bestPull(new Map(Object.entries(missing)), "Ann's tables")).toEqual({ command, moves });
});

describe("the command", () => {
  const lucena = (args, input, env) =>
    run(process.execPath, [CLI, ...args], { input, env: { ...process.env, CACHE_DIR: scratchFolder(), ...env } });
  const NAME = "<b>Åsa</b> & {x} [%cal Ga1a2]";

  test("threads give the library's reviews, in order", async () => {
    const kinds = [
      game("Ann", "Bo", SAAVEDRA, "1. Kb3"),
      game("Cy", "Di", SAAVEDRA, "1. Ka8"),
      "A title\n\n1. e4 *\n\n",
    ];
    const pgn = Array.from({ length: 6000 }, (_, index) => kinds[index % 500] ?? game(`P${index}`, "Bo", "", "1. d4"));
    const file = join(scratchFolder(), "many.pgn");
    writeFileSync(file, pgn.join(""));
    const { stdout } = await lucena(["review", file, "--json"], "", { TABLEBASE_URL: "off" });
    expect(stdout).toBe((await reviewed(pgn.join(""))).map((found) => `${JSON.stringify(found)}\n`).join(""));
  });

  test("names the players that matched, or says that none did", async () => {
    const pgn = game("Berg, Å") + game("Lindberg") + game("Berg, Å");
    expect((await lucena(["review", "--player", "berg"], pgn)).stdout).toContain("Games of Berg, Å (2); Lindberg (1).");
    expect(await lucena(["review", "--player", "Cy"], pgn)).toMatchObject({
      code: 2,
      stderr: 'lucena: No player\'s name contains "Cy" in 3 games.\n',
    });
  });

  test("a study has the task, the solution, and the blunder with its reason", async () => {
    const { stdout: pgn } = await lucena(["review", "--set", "study", "--title", 'The "A" team'], game(NAME));
    const { tags, root } = readGameTree({ pgn });
    expect(Object.fromEntries(tags)).toMatchObject({ FEN: SAAVEDRA, Orientation: "white", StudyName: 'The "A" team' });
    expect(root.comments.join()).toMatch(/White to move and win\. <b>Åsa<\/b> & \(x\) \[ %cal/);
    expect(root.children).toMatchObject([
      { san: "c8=R" },
      { san: "c8=Q", nags: [4], comments: [expect.stringContaining("stalemate")] },
    ]);
  });

  test("a set is named after the player, and has a position once however often a game misplays it", async () => {
    const moves = "1. Qg2 Kh7 2. Qg1 Kh8 3. Qg2 Kh7 4. Qg1 Kh6 5. Qg2 Kh7 6. Qg1";
    const pgn = game("Müller", "Bo", "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", moves);
    const { stdout } = await lucena(["review", "--player", "muller", "--set", "study"], pgn);
    expect(stdout).toContain('[StudyName "Endings from the games of Müller"]');
    expect(stdout.match(/(?<=\[FEN ")\S+/g)).toEqual(["8/7k/5K2/8/8/8/6Q1/8", "8/8/5K1k/8/8/8/8/6Q1"]);
  });

  test("a sheet has six diagrams to a page, and names stay text", async () => {
    const { stdout } = await lucena(["review", "--set", "sheet", "--title", "</title>"], game(NAME).repeat(7));
    const [first, second, solutions] = stdout.split("</section>");
    expect([first, second, solutions].map((part) => part.split("<img").length - 1)).toEqual([6, 1, 0]);
    expect([first.includes("c8=R"), solutions.includes("c8=R")]).toEqual([false, true]);
    expect([stdout.includes("<b>Åsa"), stdout.split("</title>").length]).toEqual([false, 2]);
  });

  test("drawn exercises become a link, which needs the page's address", async () => {
    const args = ["exercise", "--lesson", "opposition", "--count", "3", "--seed", "1", "--set", "link"];
    const link = new URL((await lucena(args, "", { PUBLIC_URL: "https://club.example.org/chess" })).stdout);
    expect(link.pathname).toBe("/chess/");
    expect(readSetLink(Object.fromEntries(new URLSearchParams(link.hash.slice(1)))).exercises).toHaveLength(3);
    expect(await lucena(args)).toMatchObject({ code: 2, stderr: expect.stringContaining("PUBLIC_URL") });
  });
});
