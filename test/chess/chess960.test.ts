import { expect, test } from "vitest";
import { legalMoves } from "../../lib/chess/moves.ts";
import { canonicalPosition } from "../../lib/chess/symmetry.ts";
import { createLucena, nextMove, play, render } from "../../lib/index.ts";
import { readGame } from "../../lib/pgn/read-game.ts";
import { startUpstream } from "../support/upstream.ts";

const ROOKS = "1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w";
const load = (parameters) => play({ plies: 0, review: "none", ...parameters });

test.each([
  ["a tag", { pgn: `[Variant "Chess960"]\n[FEN "${ROOKS} KQkq -"]\n\n1. O-O O-O-O` }],
  ["files", { fen: `${ROOKS} GBgb -`, moves: "f1g1 f8b8" }],
  ["the parameter", { fen: `${ROOKS} KQkq -`, chess960: true, moves: "O-O f8c8" }],
])("Chess960 by %s castles, and comes back from next and from its PGN", async (_, parameters) => {
  const game = await load(parameters);
  expect(game).toMatchObject({
    fen: "2kr2r1/pppppppp/8/8/8/8/PPPPPPPP/1R3RK1 w - - 2 2",
    moves: [{ san: "O-O" }, { san: "O-O-O" }],
    next: { fen: `${ROOKS} GBgb - 0 1`, moves: ["f1g1", "f8b8"], chess960: true },
  });
  expect([(await load(game.next)).next, (await load({ pgn: game.pgn })).next]).toEqual([game.next, game.next]);
});

test("a king's step is not taken for castling, and a king may castle on the spot", async () => {
  const after = async (fen, moves) => (await load({ fen, moves })).fen.split(" ")[0].slice(-6);
  expect(await after("4k3/8/8/8/8/8/8/5K1R w H", "f1g1")).toBe("/8/6KR");
  expect(await after("4k3/8/8/8/8/8/8/6KR w H", "O-O")).toBe("8/5RK1");
});

test("a stray KQkq stays dropped", async () => {
  expect((await render({ fen: `${ROOKS} KQkq -`, format: "json" })).castling).toBe("-");
});

test("standard rights keep their UCI in standard chess, and their cache entry in both games", () => {
  const castling = (chess960) => {
    const { position } = readGame({ fen: "4k3/p7/8/8/8/8/P7/4K2R w K", chess960 }).game;
    const [move, canonical] = [legalMoves(position).find(({ castles }) => castles), canonicalPosition(position)];
    return [move.uci, canonical.uciOf(move), canonical.key];
  };
  expect(castling(false)).toEqual(["e1g1", "e1g1", "4k3/p7/8/8/8/8/P7/4K2R w K -"]);
  expect(castling(true)).toEqual(["e1h1", "e1g1", "4k3/p7/8/8/8/8/P7/4K2R w K -"]);
});

test("the server is never asked about Chess960's rights", async () => {
  const upstream = await startUpstream();
  await createLucena({ tablebaseUrl: upstream.url, thinkMs: 20 }).nextMove({ fen: "3k4/p7/8/8/8/8/P7/5K1R w H" });
  upstream.close();
  expect(upstream.requests).toEqual([]);
});

test("the engine follows a history with castling, and goes back to standard chess", async () => {
  for (const [parameters, capture] of [
    [{ fen: "rk5r/ppp2ppp/8/3q4/8/8/PPP2PPP/RK5R w HAha", moves: "O-O-O O-O" }, "Rxd5"],
    [{ fen: "r3k2r/ppp2ppp/8/3q4/8/8/PPP2PPP/R3K2R w KQkq", moves: "Rd1 O-O" }, "Rxd5"],
  ]) {
    expect((await nextMove(parameters, { thinkMs: 100 })).move.san).toBe(capture);
  }
});

test("a null move passes the turn, gets no grade and makes no repetition", async () => {
  const fen = "8/8/8/4k3/8/8/8/R3K3 w";
  const game = await play({ fen, moves: "-- Z0 -- -- Ra2 -- Ra1 0000", plies: 0, review: "all" });
  expect(game).toMatchObject({ status: "ongoing", fen: `${fen} - - 8 5`, review: null });
  expect(game.unreviewed.map(({ reason }) => reason)).toEqual(Array(6).fill("null-move"));
  expect((await nextMove(game.next)).dtm).toBe((await nextMove({ fen })).dtm);
  expect((await nextMove({ moves: "Nf3 -- Ng5 e6 Nf3 -- Ng5" }, { thinkMs: 100 })).move.san).toBe("Qxg5");
});
