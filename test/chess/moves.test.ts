import { Chess } from "chess.js";
import { expect, test } from "vitest";
import { RandomPositions } from "../../bench/positions.ts";
import { legalMoves, SQUARE_NAMES } from "../../lib/chess/moves.ts";
import { readPlainSan } from "../../lib/chess/plain-san.ts";
import { candidateMoves, readMove } from "../../lib/chess/read-move.ts";
import { sanWriter } from "../../lib/chess/san.ts";
import { readGame } from "../../lib/pgn/read-game.ts";

const CASTLES = "r3k2r/p6p/8/8/8/8/P6P/R3K2R w KQkq -";
const PROMOTES = "8/1P6/8/8/8/7k/8/K7 w";
const B_OR_BISHOP = "6k1/8/8/2n5/1P1B4/8/8/K7 w";
const sans = (fen, moves) => {
  const { game } = readGame({ fen, moves });
  return game.moves.map((_, ply) => game.sanAt(ply)).join(" ");
};

test.each([
  [undefined, "1.d4 Nf6 2. c4 2... e6 3 Nc3", "d4 Nf6 c4 e6 Nc3"],
  [undefined, "d2d4,g8f6; c2c4", "d4 Nf6 c4"],
  [undefined, ["d2d4", "Nf6", "2. c4"], "d4 Nf6 c4"],
  [undefined, "d2–d4 e7-e5 d4:e5 Nb8-c6", "d4 e5 dxe5 Nc6"],
  [undefined, "B2B4 G8F6 B1C3", "b4 Nf6 Nc3"],
  [undefined, "nc3 NF6 E4 Pe5 bb5", "Nc3 Nf6 e4 e5 Bb5"],
  [undefined, "♘c3 ♟\ufe0ee6 ♙e4 ♝b4", "Nc3 e6 e4 Bb4"],
  [undefined, "1. g4?! e6 +- 2. f3?? $4 Qh4++ 0–1", "g4 e6 f3 Qh4#"],
  [undefined, "1.c4+e6+2.d4+Bb4++3.Bd2", "c4 e6 d4 Bb4+ Bd2"],
  [undefined, "d4 {main} (e4 e5) e5 de5 Nbc6", "d4 e5 dxe5 Nc6"],
  [undefined, "", ""],
  ["rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b", "1. … d5 2. c4", "d5 c4"],
  [CASTLES, "0-0-0 o-o", "O-O-O O-O"],
  [CASTLES, "1.0–0 OOO", "O-O O-O-O"],
  [CASTLES, "e1c1 e8h8", "O-O-O O-O"],
  ...["b8R", "b8=r", "b7b8r", "b8(R)", "b8/R", "B7B8R"].map((move) => [PROMOTES, move, "b8=R"]),
  ...["bxc3 e.p.", "bxc3ep", "bc3e.p.", "b4c3"].map((move) => ["7k/8/8/8/1pP5/8/8/7K b - c3", move, "bxc3"]),
  [B_OR_BISHOP, "bxc5", "bxc5"],
  [B_OR_BISHOP, "Bxc5", "Bxc5"],
])("%s: %s", (fen, moves, expected) => expect(sans(fen, moves)).toBe(expected));

test.each([
  ["1k6/8/8/8/8/8/K7/R6R w", "Rd1", "ambiguous-move", /Rad1 or Rhd1/],
  [B_OR_BISHOP, "BXC5", "ambiguous-move", /bxc5 or Bxc5/],
  [PROMOTES, "b8", "ambiguous-move", /promote/],
  [PROMOTES, "b8=K", "illegal-move", /b8=K/],
  [undefined, "d4 d5 Qd4", "illegal-move", /Move 2\. "Qd4" is illegal for White/],
  [undefined, "Nd2", "illegal-move", /The knights can play Na3, Nc3, Nf3 or Nh3\.$/],
  [undefined, "e5", "illegal-move", /The pawn on the e-file can play e3 or e4\.$/],
  [undefined, "c1e3", "illegal-move", /The bishop on c1 cannot move\.$/],
  [PROMOTES, "Qa2", "illegal-move", /White has no queen\.$/],
  [undefined, "e4 d5 d5", "illegal-move", /"d5"/],
  [undefined, "e4 e5 Dd4", "illegal-move", /"Dd4"/],
  [undefined, "e4 N f6", "malformed-move", /Move 1\.\.\. "N"/],
  [undefined, "e4 5254", "malformed-move", /5254/],
  [undefined, "e4 f5 Qh5 --", "illegal-move", /who is in check/],
  [undefined, "g4 e6 f3 Qh4 Kf2", "illegal-move", /over by checkmate/],
  [undefined, "e4 1-0 e5", "malformed-move", /follows the result/],
  ["3rk3/8/8/8/8/8/8/R3K3 w Q -", "O-O-O", "illegal-move", /O-O-O/],
  [undefined, "Nc3 Nc6 Nb1 Nb8 ".repeat(501), "too-large", /2004 plies/],
])("%s: %.30s is refused as %s", (fen, moves, code, detail) => {
  expect(() => sans(fen, moves)).toThrow(
    expect.objectContaining({ code, parameter: "moves", detail: expect.stringMatching(detail) }),
  );
});

test("the short cut for plain SAN never differs from the forgiving reader", () => {
  const rng = new RandomPositions(4);
  let read = 0;
  for (const fen of [...rng.game(120).fens, ...rng.endingFens(100)]) {
    const { position } = readGame({ fen }).game;
    for (const start of ["", "N", "Bx", "R", "Ra", "R1", "N3x", "Nbx", "Q", "K", "ax", "x", "ix", "dx", "hx"]) {
      for (const san of SQUARE_NAMES.map((square) => start + square)) {
        const move = readPlainSan(position, san);
        if (move && ++read) expect(candidateMoves(position, san), `${fen} ${san}`).toEqual([move]);
      }
    }
  }
  expect(read).toBeGreaterThan(2000);
});

test("every legal move has chess.js's SAN, and reads back from it and from UCI", () => {
  const rng = new RandomPositions(2);
  for (const fen of [...rng.game(150).fens, ...rng.game(150).fens, ...rng.endingFens(400)]) {
    const { position } = readGame({ fen }).game;
    const moves = legalMoves(position);
    const sanOf = sanWriter(position);
    const theirs = new Chess(fen).moves({ verbose: true }).map(({ lan, san }) => `${lan} ${san}`);
    expect(moves.map((move) => `${move.uci} ${sanOf(move)}`).sort(), fen).toEqual(theirs.sort());
    const readBack = (write) => moves.map((move) => readMove(position, write(move).replace(/[+#]/, ""), "moves").uci);
    expect([readBack(sanOf), readBack(({ uci }) => uci)], fen).toEqual(Array(2).fill(moves.map(({ uci }) => uci)));
  }
});
