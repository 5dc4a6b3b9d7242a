// Files of the kinds that people report: forfeits, remarks, illegal last moves and hostile names.
import { describe, expect, test } from "vitest";
import { play, review } from "../../lib/index.ts";
import { describeChange } from "../../lib/training/review/findings.ts";

async function reviewed(pgn) {
  const games = [];
  for await (const game of review(pgn, { annotate: true })) games.push(game);
  return games;
}

const annotated = async (pgn) => (await reviewed(pgn)).map((game) => game.pgn).join("");
const flat = (text) => text.replace(/\s+/g, " ");
const RETI = '[FEN "7K/8/k1P5/7p/8/8/8/8 w - - 0 1"]\n\n1. Kh7 h4 0-1\n';
const OPENING = "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7";

describe("0-0", () => {
  test.each([
    ["0-0", `${OPENING} 0-0`, "Bg7 *"],
    ["0-0", `${OPENING} 4. d3 0-0`, "4. d3 *"],
    ["0-0", `${OPENING} 4. 0-0 0-0`, "4. O-O *"],
    ["0-0", `${OPENING} 4. 0-0 0-0 0-0`, "4. O-O O-O *"],
    ["0-0", `${OPENING} 4. d3 0-0 5. e4 0-0`, "4. d3 O-O 5. e4 *"],
    ["0-0", `${OPENING} 4. 0-0`, "4. O-O *"],
    ["0-0", `${OPENING} 0–0 {both late}`, "Bg7 { both late } *"],
    ["0-0", `${OPENING} 0-0\nNobody came.`, "Bg7 { Nobody came. } *"],
    ["0-0", "0-0", "] *"],
    ["*", `${OPENING} 0-0`, "Bg7 { 0-0 } *"],
    ["*", `${OPENING} 4. d3 0:0`, "4. d3 { 0-0 } *"],
    ["*", `${OPENING} 4. d3 0-0`, "4. d3 O-O *"],
    ["1-0", `${OPENING} 0-0 1-0`, "4. O-O 1-0"],
    ["*", "Nf3 Nf6 g3 g6 Bg2 Bg7 0-0", "4. O-O *"],
  ])("with the Result tag %s, %j ends in %s", async (result, moves, end) => {
    const [game, next] = await reviewed(`[Result "${result}"]\n\n${moves}\n\n${RETI}`);
    expect(flat(game.pgn).slice(-end.length - 1, -1)).toBe(end);
    expect([game.pgn.includes(`[Result "${result}"]`), next.blunders.length]).toEqual([true, 1]);
  });
});

test.each([
  [
    "a remark after the result",
    "1. e4 1-0 Lost on time, at move 40 (see Qh7) :)",
    /e4 { Lost on time, at move 40 \(see Qh7\) :\) } 1-0/,
  ],
  ["a remark on the next line", `1. e4 1-0\nWhite missed Qh7.\n\n${RETI}`, /e4 { White missed Qh7\. } 1-0/],
  [
    "titles",
    `Club games\n\n${RETI}Sad.\n\nRound 2\n=======\n\n${RETI}\nBy Ann`,
    /{ Club games } 1\..*{ Sad\. } 0-1.*{ Round 2 ======= } 1\..*{ By Ann } 0-1/,
  ],
  ["a title that is a number", `${RETI}\n2024\n\n${RETI}`, /0-1.*{ 2024 } 1\./],
  [
    "a title before a broken game",
    'Round 1\n\n[Event "a"]\n\n1. e5 *\nOops',
    /^Round 1 \[Event "a"\] 1\. e5 \* Oops $/,
  ],
  ["an escaped line", `% From the archive\n${RETI}`, /{ From the archive }/],
  [
    "repeated tags",
    `[Event "a"]\n[Annotator "X"]\n[White "A"]\n[White "B"]\n[Annotator "Y"]\n${RETI}`,
    /"A"\] \[White "B".*"X"\] \[Annotator "Y"/,
  ],
  ["a result with a remark", '[Result "1-0 ff"]\n\n1-0', /\[Result "1-0 ff"\] 1-0/],
  ["a comment like the closing note", "1. e4 {Not graded: 2 moves, as I was tired.} *", /as I was tired/],
  [
    "a bad move in a variation",
    RETI.replace("h4", "(1. Kg7 h3 2. Kf6) h4"),
    /Kh7 \$4 .*\( 1\. Kg7 { h3 2\. Kf6 } \) \( 1\. Kh7 h4 [^()]*\) 1\.\.\. h4/,
  ],
])("annotating keeps %s, and adds nothing the second time", async (_, pgn, kept) => {
  const once = await annotated(pgn);
  expect(flat(once)).toMatch(kept);
  expect(await annotated(once)).toBe(once);
});

test("the closing note of a review or of /play is replaced, not repeated", async () => {
  const played = (pgn, moves) => play({ pgn, moves, plies: 0, review: "all", format: "pgn" });
  const first = await annotated('[FEN "4k2r/7p/8/8/8/8/P7/R3K3 w"]\n\n1. a3 h6 *');
  const last = await played(await played(first, "Rd1"), "Ke7");
  expect(flat(first)).toContain("{ Not graded: 2 moves, as no table covers the ending. }");
  expect(flat(last).match(/{.*}/g)).toEqual(["{ Not graded: 1. a3 to 2... Ke7. }"]);
});

test("the moves before an illegal one are graded, and the rest is kept", async () => {
  const [game] = await reviewed(
    '[FEN "8/8/8/3k4/8/3K4/3P4/8 b - - 0 50"]\n\n50... Ke5 51. Ke3 Kd5 52. d3 Ke5\n53. Ke4 1/2-1/2',
  );
  expect(game).toMatchObject({ code: "illegal-move", line: 4, graded: 5, ungraded: 0, blunders: [{ san: "d3" }] });
  expect(flat(game.pgn)).toMatch(/52\. d3 \$4 .* Ke5 (\$1 )?{ 53\. Ke4 } 1\/2-1\/2/);
  expect(await annotated(game.pgn)).toBe(game.pgn);
});

describe("in an ending that no table covers", () => {
  const QUEEN = "8/1p6/8/p6k/8/1Q6/8/6K1 w - -";
  const blunders = async (fen, moves) =>
    (await reviewed(`[FEN "${fen}"] ${moves}`))[0].blunders.map(
      ({ san, before, after, better }) => `${san}: ${before} to ${after}, ${better}`,
    );

  test.each([
    [QUEEN, "Qb4 axb4", ["Qb4: win to loss, Qxb7"]],
    [QUEEN, "Qb4 b6", ["Qb4: win to loss, Qxb7", "b6: win to loss, axb4"]],
    [QUEEN, "Kh1 Kg5 Qb4 axb4", ["Qb4: win to loss, Qxb7"]],
    [QUEEN, "Kf1 Kh6 Qb4 axb4", ["Qb4: win to unknown, Qxb7"]],
    ["k2r4/8/8/8/7b/8/8/K2R4 w - -", "Rd4 Rxd4", ["Rd4: unknown to loss, Rxd8+"]],
    [QUEEN, "Qc3 Kg4", []],
    [`${QUEEN} 99 80`, "Qb4", []],
  ])("the captures from %s prove of %s: %j", async (fen, moves, expected) => {
    expect(await blunders(fen, moves)).toEqual(expected);
  });

  test("a rook that hangs for the third time draws by repetition, and is no blunder", async () => {
    const found = await blunders("k2r4/8/8/8/7b/8/8/K2R4 w - -", "Rd4 Kb8 Rd1 Ka8 Rd4 Kb8 Rd1 Ka8 Rd4");
    expect(found.filter((blunder) => blunder.startsWith("Rd4"))).toHaveLength(2);
  });
});

test("no escape sequence or bidirectional control reaches the output", async () => {
  const hostile = "a\x1b]0;x\x07\x9b2J\u202eb\u2066\u061c";
  const game = (moves) => `${hostile}\n\n[White "${hostile}"]\n[Variant "Regular"]\n\n${moves} {${hostile}\rc} *\n\n`;
  const games = await reviewed(`${["1. e4", "1. e5", "1. e\u202e5\x9b"].map(game).join("")}[Variant "${hostile}"] *`);
  const texts = games.flatMap(({ pgn, tags, error = "" }) => [pgn, error, ...Object.values(tags)]);
  expect(texts.join().match(/(?!\n)[\p{Cc}\p{Bidi_Control}]/gu)).toBeNull();
  expect(games.map(({ code }) => code?.split("-")[0])).toEqual([
    undefined,
    "illegal",
    expect.any(String),
    "unsupported",
  ]);
});

test.each([
  ["Regular", false],
  ["Standard Chess", false],
  ["from-position", false],
  ["Chess-960", true],
  ["chess_960", true],
  ["Fischer-Random", true],
  ["fischerandom", true],
])("the variant %s is read", async (name, isChess960) => {
  expect(await annotated(`[Variant "${name}"]\n1. e4 *`)).toContain(
    `[Variant "${isChess960 ? "Chess960" : name}"]\n\n1. e4 *`,
  );
});

test("the advice for H names the Polish queen and the Hungarian knight", async () => {
  expect((await reviewed("1. e4 c5 2. Hf3 *"))[0].error).toContain("write Qf3 or Nf3");
});

test("a sentence names a result in words, not by its code", () => {
  expect(describeChange({ before: "win", after: "cursed-win" })).toBe("turns a win into a cursed win");
  expect(describeChange({ before: "blessed-loss", after: "loss" })).toBe("turns a blessed loss into a loss");
});
