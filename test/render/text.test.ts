import { expect, test } from "vitest";
import { nextMove, play, render } from "../../lib/index.ts";

const fen = "r3k3/7p/8/8/8/8/P7/4K1N1 b q - 3 20";

test("Markdown, byte for byte", async () => {
  expect(await render({ fen })).toBe(`| Rank | a | b | c | d | e | f | g | h |
|:---:|:---:|:---:|:---:|:---:|:---:|:---:|:---:|:---:|
| **8** | ♜ |   |   |   | ♚ |   |   |   |
| **7** |   |   |   |   |   |   |   | ♟ |
| **6** |   |   |   |   |   |   |   |   |
| **5** |   |   |   |   |   |   |   |   |
| **4** |   |   |   |   |   |   |   |   |
| **3** |   |   |   |   |   |   |   |   |
| **2** | ♙ |   |   |   |   |   |   |   |
| **1** |   |   |   |   | ♔ |   | ♘ |   |
`);
});

test.each(["black", "turn"])("orientation %s turns files and ranks", async (orientation) => {
  const lines = (await render({ fen, orientation })).split("\n");
  expect([lines[0], lines[2]]).toEqual([
    "| Rank | h | g | f | e | d | c | b | a |",
    "| **1** |   | ♘ |   | ♔ |   |   |   |   |",
  ]);
});

test("text, after moves", async () => {
  const lines = (await render({ fen, moves: "O-O-O", format: "text" })).split("\n");
  expect([lines.length, lines[0], lines[7]]).toEqual([9, ". . k r . . . .", ". . . . K . N ."]);
});

test("JSON", async () => {
  const { board, ...rest } = await render({ fen, format: "json" });
  expect([board.length, board[0], board[1], board[62]]).toEqual([64, "r", null, "N"]);
  expect(rest).toEqual({
    fen,
    turn: "black",
    castling: "q",
    enPassant: null,
    halfmoveClock: 3,
    fullmoveNumber: 20,
    legal: true,
    reasons: [],
    status: "ongoing",
    moves: expect.arrayContaining([{ uci: "e8c8", san: "O-O-O" }]),
  });
});

test("chat is a fenced block on tab stops, or in plain ASCII with letters", async () => {
  const symbols = (await render({ fen, format: "chat" })).split("\n");
  expect([symbols[0], symbols[1], symbols[9], symbols[10]]).toEqual([
    "```",
    "8\t♜\t·\t·\t·\t♚\t·\t·\t·",
    " \ta\tb\tc\td\te\tf\tg\th",
    "```",
  ]);
  const letters = (await render({ fen, format: "chat", pieces: "letters", orientation: "black" })).split("\n");
  expect([letters[1], letters[9]]).toEqual(["1 . N . K . . . .", "  h g f e d c b a"]);
});

test.each(["markdown", "chat"])("%s takes the piece options", async (format) => {
  const signs = async (options) => (await render({ fen, format, ...options })).match(/[♔-♟]\ufe0e?/g).join("");
  expect(await signs({ pieces: "inverted" })).toBe("♖♔♙♟♚♞");
  expect(await signs({ textPawn: true })).toBe("♜♚♟\ufe0e♙♔♘");
  expect(await signs({ pieces: "inverted", textPawn: true })).toBe("♖♔♙♟\ufe0e♚♞");
});

test.each(["markdown", "text", "chat"])("next-move and play show the same %s board", async (format) => {
  const parameters = { fen: "7K/8/k1P5/7p/8/8/8/8 w", format, orientation: "black", pieces: "letters" };
  const board = await render(parameters);
  expect(await nextMove(parameters)).toContain(`${board}\nWhite holds the draw with Kg7.\n`);
  expect(await play({ ...parameters, plies: 0 })).toContain(board);
});

test("next-move's Markdown has a table of moves", async () => {
  expect(await nextMove({ fen: "k7/8/1K6/8/8/8/8/7R w", format: "markdown" })).toContain(
    "| Rh8# | win | 1 move | 1 move |",
  );
});
