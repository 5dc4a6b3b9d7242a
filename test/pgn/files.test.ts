import { parsePgn } from "chessops/pgn";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Problem, play, render, review } from "../../lib/index.ts";
import { readMainline } from "../../lib/pgn/read.ts";
import { splitGames, streamGames } from "../../lib/pgn/split.ts";

const GAME = '[Event "Open"]\n[White "A"]\n\n1. c4 {flank} e5 2. g3 *\n\n';
const written = (pgn, more) => play({ pgn, plies: 0, review: "none", format: "pgn", ...more });
const gamesIn = (pgn) => [...splitGames(pgn)];

function outline(game) {
  const { moves, error } = readMainline(game);
  return error ? `broken at ${error.line}` : moves.map(({ text }) => text).join(" ");
}

async function all(items) {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

function* inPieces(whole, size) {
  for (let start = 0; start < whole.length; start += size) yield whole.slice(start, start + size);
}

test.each([
  ["no result between games", "1. c4 e5\n1. d4 1. ... d5\n\n1. e4", ["c4 e5", "d4 d5", "e4"]],
  ["exercises of tags alone", '[FEN "a"]\n[FEN "b"]\n\n[White "c"]\n[FEN "c"]', ["", "", ""]],
  ["a tag that is given twice", '[Event "a"]\n[Result "*"]\n[Result "*"]\n1. c4 *', ["c4"]],
  ["an empty line after each tag", '[Event "a"]\n\n[Site "b"]\n\n1. c4 *', ["c4"]],
  ["titles and signatures", `Club games (2024)\n\n${GAME}Round 2\n\n${GAME}Sent by Ann`, ["c4 e5 g3", "c4 e5 g3"]],
  ["a title right above the moves", "My game\n1. c4 *\nRound 2\n1. d4 *", ["c4", "d4"]],
  ["words after the result", "1. c4 1-0 Black resigns\n1. d4 *", ["c4", "d4"]],
  ["a stray brace", `[Event "a"]\n\n1. c4 {a} 1-0 } e5\n2. g3 *\n\n${GAME}`, ["broken at 3", "c4 e5 g3"]],
  ["an open comment", `[Event "a"]\n\n1. c4 {e5 *\n\n${GAME}${GAME}`, ["broken at 3", "c4 e5 g3", "c4 e5 g3"]],
  ["an open variation", "1. c4 (1. d4 *\n\n1. e4 *", ["broken at 1", "e4"]],
  ["a damaged tag", `${GAME}[Event "a\n[Site "b"]\n\n1. d4 *\n${GAME}`, ["c4 e5 g3", "broken at 6", "c4 e5 g3"]],
  ["editors' marks", "1. c4 N e5 RR 2. g3 TN", ["c4 e5 g3"]],
  ["a game over the limit", `[Event "a"]\n{${"x".repeat(3e6)}} *\n\n${GAME}`, ["broken at 1", "c4 e5 g3"]],
])("games are told apart with %s", (_, pgn, expected) => expect(gamesIn(pgn).map(outline)).toEqual(expected));

test.each(["\n", "\r\n", "\r"])("lines that end in %j are counted", (lineEnd) => {
  expect(gamesIn((GAME + GAME + GAME).replaceAll("\n", lineEnd)).map(({ line }) => line)).toEqual([1, 6, 11]);
});

test("a comment between games goes to the one that it stands by", () => {
  const [first, second] = gamesIn('1. c4 *\n{end}\n\n{start}\n[Event "b"]\n1. d4 *');
  expect([first.text, second.text]).toEqual([expect.stringContaining("{end}"), expect.stringMatching(/^{start}/)]);
});

test("a tag with plus signs is read, and the library takes a file of over 256 KB", async () => {
  const pgn = `${GAME.repeat(6000)}[FEN+"8/8/8/4k3/8/8/8/R3K3+b+-+-+0+1"]+*`;
  expect((await render({ pgn, game: 6001, format: "json" })).fen).toBe("8/8/8/4k3/8/8/8/R3K3 b - - 0 1");
});

test.each([
  ["1. d4 e5 2. Qd3 a6 3. Qe3 a5 4. Dxe5", "Qxe5\\+ or dxe5"],
  ["1. c4 d5 2. Nc3 a6 3. Cxd5", "Nxd5 or cxd5"],
  ["1. Pf3", "Nf3 or f3"],
  ["1. e4 e5 2. Re2", "Ke2"],
  ["1. e4 Кf6", "Кf6"],
  ["1. Rc3 a6 2. Tb1", "Tb1"],
])("%s is refused for its language", async (pgn, more) => {
  const { detail } = await written(pgn).catch((problem) => problem);
  expect([detail, detail]).toEqual([expect.stringContaining("another language"), expect.stringMatching(more)]);
});

test("a pawn's capital is still read where it can be nothing else", async () => {
  expect(await written("1. D4 e5 2. Dxe5")).toContain("2. dxe5");
});

describe("writing", () => {
  test("keeps variations, glyphs and comments, and puts what cannot be played in a comment", async () => {
    const pgn = await written("1. c4! {a} (1. g1f3 d5 (1... -- 2. e4 ±) 2. Ke3 {b} Kd7) {c} e5 N *");
    expect(pgn.split("\n\n")[1].replace(/\s+/g, " ")).toBe(
      "1. c4 $1 { a } ( 1. Nf3 d5 { 2. Ke3 (b) Kd7 } ( 1... -- 2. e4 $16 ) ) { c } 1... e5 $146 * ",
    );
  });

  test("is in export format", async () => {
    const comment = "word [%clk 0:01:00] %5 [x] ".repeat(30).trim();
    const pgn = await written(`[WhiteElo "1"]\n[ECO "A10"]\n[White "A"]\n1. c4 {${comment}} *`);
    const [game] = parsePgn(pgn);
    expect(pgn.match(/^\[\w+/gm).join("")).toBe("[Event[Site[Date[Round[White[Black[Result[ECO[WhiteElo");
    expect(pgn.split("\n").filter((line) => line.length > 79 || line.startsWith("%"))).toEqual([]);
    expect(game.moves.children[0].data.comments[0].replace(/\s+/g, " ")).toBe(comment);
  });
});

describe("fuzzing", () => {
  const numRuns = Number(process.env.FUZZ_RUNS ?? 150);
  const ENDING = '[Event "b"]\n[FEN "8/8/8/4k3/8/8/4P3/4K3 w"]\n\n1. e4 (1. Kd2 $1 {x} --) Kxe4 1/2-1/2\n\n';
  const SCRAPS = [
    ...'{}()[]"\\;%*$.+-!\n\r\0é',
    "\n\n",
    "1.",
    "1-0",
    "--",
    "O-O",
    "N",
    "e8=Q",
    '[Variant "960"]',
    '[FEN "',
  ];
  const edit = fc.tuple(
    fc.nat(),
    fc.nat(6),
    fc.oneof(fc.constantFrom(...SCRAPS), fc.string({ unit: "binary", maxLength: 3 })),
  );
  const damaged = fc.array(edit, { maxLength: 12 }).map((edits) =>
    edits.reduce(
      (text, [at, cut, scrap]) => {
        const start = at % text.length;
        return text.slice(0, start) + scrap + text.slice(start + cut);
      },
      GAME + ENDING + GAME,
    ),
  );

  test("damaged text gets an answer or a named error, and what is written reads back the same", async () => {
    const answers = async (pgn) => {
      for (const game of await all(review(pgn, { annotate: true }))) {
        if (game.error) expect(game.code).toMatch(/^(malformed|illegal|ambiguous|unsupported)-/);
        else expect((await all(review(game.pgn, { annotate: true }))).map((again) => again.pgn)).toEqual([game.pgn]);
      }
      await written(pgn, { game: 2 }).catch((error) => expect(error).toBeInstanceOf(Problem));
    };
    await fc.assert(fc.asyncProperty(damaged, answers), { seed: 1, numRuns });
  });

  test("the games do not depend on how the text arrives", async () => {
    const agrees = async (part, size) => {
      const pgn = part.repeat(20);
      const brief = (game) => [game.line, game.textBefore, game.text, game.textAfter, outline(game)];
      expect((await all(streamGames(inPieces(pgn, size)))).map(brief)).toEqual(gamesIn(pgn).map(brief));
    };
    await fc.assert(fc.asyncProperty(damaged, fc.integer({ min: 1, max: 900 }), agrees), { seed: 1, numRuns });
  });
});
