// The quick readers must agree with the tokens and with chessops, whatever is done to a game's text.
import { makeFen } from "chessops/fen";
import { expect, test } from "vitest";
import { RandomPositions } from "../../bench/positions.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { after, legalMoves } from "../../lib/chess/moves.ts";
import { readPlainSan } from "../../lib/chess/plain-san.ts";
import { candidateMoves } from "../../lib/chess/read-move.ts";
import { readTags } from "../../lib/pgn/read.ts";
import { readGame } from "../../lib/pgn/read-game.ts";
import { splitGames } from "../../lib/pgn/split.ts";
import { SeededRandom } from "../../lib/training/exercise/random.ts";
import { replay, replayToEnding } from "../../lib/training/review/replay.ts";

const GAMES = [
  '[Event "a"]\n[White "Ann"]\n\n1.e4 e5 2.Nf3 Nc6 3.Bb5 a6 4.Bxc6 dxc6 5.O-O Qd6 6.d3 Bg4 7.h3 O-O-O 1-0\n\n',
  '[Event "b"]\r\n[FEN "8/2P4p/8/8/3r4/8/2K4P/k5nN w"]\r\n\r\n1. c8=Q+ { x } 1... Rc4+ $1 2. Qxc4?! h5 1/2-1/2\r\n\r\n',
];
const NOISE = [
  ...[" 1. ", " 1 ", "\n\n1. d4 ", " 0 ", " 2024 ", " 1-0 ", " * ", " 0-0 ", " (", ") ", "{", "}", " {1. e4 *} ", ";"],
  ...[
    "\n",
    "\r",
    " N ",
    "=",
    "+",
    ".",
    "1",
    "x",
    " Z0 ",
    " $12 ",
    "-O",
    '"',
    "\\",
    "\n%",
    '[Event "c"]\n',
    '[FEN "8"]\n',
  ],
];

test("a plain game is split and read as its tokens would be", () => {
  const random = new SeededRandom(1);
  let quick = 0;
  for (let round = 0; round < 6000; round++) {
    const game = random.pick(GAMES);
    const at = random.pick([...game].map((_, index) => index + 1));
    const text = game.slice(0, at) + random.pick(NOISE) + game.slice(at) + GAMES[0];
    const [pgn] = splitGames(text);
    if (!pgn.isPlain) continue;
    // A space before the first tag makes the splitter use tokens.
    const [byTokens] = splitGames(` ${text}`);
    const tags = readTags(pgn);
    expect([byTokens.isPlain, pgn.text, tags], text).toEqual([false, byTokens.text, readTags(byTokens)]);
    const ending = replayToEnding(pgn, tags, false);
    if (!ending) continue;
    quick++;
    const { game: whole, error } = replay(byTokens, tags, false);
    expect([ending.skippedPlies + ending.game.moves.length, fenOf(ending.game.position), error], text).toEqual([
      whole?.moves.length,
      whole && fenOf(whole.position),
      undefined,
    ]);
  }
  expect(quick).toBeGreaterThan(300);
});

test("a move changes a position as it does in chessops", () => {
  const rng = new RandomPositions(3);
  const special = ["r3k2r/1P4B1/8/3pP3/8/8/6b1/R3K2R w KQkq d6", "r3k2r/8/8/8/8/8/6b1/R3K2R b KQkq -"];
  for (const fen of [...special, ...rng.game(150).fens, ...rng.endingFens(100)]) {
    const { position } = readGame({ fen }).game;
    for (const move of legalMoves(position)) {
      const theirs = position.clone();
      theirs.play(move);
      expect(makeFen(after(position, move).toSetup()), `${fen} ${move.uci}`).toBe(makeFen(theirs.toSetup()));
    }
  }
});

test("plain castling is legal exactly where castling is", () => {
  for (const rank of ["8", "1r6", "2r5", "3r4", "4r3", "5r2", "6r1", "7r", "4n3", "4p3", "6p1"]) {
    for (const home of ["R3K2R", "RN2K2R", "R3K1NR"]) {
      const { position } = readGame({ fen: `k7/p7/8/8/8/8/${rank}/${home} w KQ -` }).game;
      for (const san of ["O-O", "O-O-O"]) expect(readPlainSan(position, san)).toEqual(candidateMoves(position, san)[0]);
    }
  }
});
