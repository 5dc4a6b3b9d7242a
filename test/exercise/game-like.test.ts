import { describe, expect, test } from "vitest";
import { createLucena } from "../../lib/index.ts";
import { readGame } from "../../lib/pgn/read-game.ts";

const tablesPath = process.env.SYZYGY_PATH;
const { exercise } = createLucena({ tablesPath });

async function sample(request, count) {
  const tasks = [];
  for (let seed = 0; seed < count; seed++)
    tasks.push(await exercise({ ...request, seed }, { timeLimitMs: Number.POSITIVE_INFINITY }));
  return tasks;
}

function kingsOf({ fen }) {
  const { board } = readGame({ fen }).game.position;
  const pawn = board.pawn.first();
  const [owner, other] = board.white.has(pawn) ? ["white", "black"] : ["black", "white"];
  const offset = (color) => [(board.kingOf(color) & 7) - (pawn & 7), (board.kingOf(color) >> 3) - (pawn >> 3)];
  const [files, ranks] = offset(other);
  return {
    escorts: offset(owner).every((steps) => Math.abs(steps) <= 2),
    blocks: Math.abs(files) <= 1 && (owner === "white" ? ranks > 0 : ranks < 0),
  };
}

async function expectGameLike(ending) {
  const kings = (await sample({ ending, goal: "draw" }, 50)).map(kingsOf);
  const share = (name) => kings.filter((king) => king[name]).length / kings.length;
  expect(share("escorts")).toBeGreaterThanOrEqual(0.8);
  expect(share("blocks")).toBeGreaterThanOrEqual(0.45);
  expect(share("blocks")).toBeLessThanOrEqual(0.8);
}

async function expectRisingLengths(ending) {
  const medians = [];
  for (const difficulty of ["easy", "medium", "hard"]) {
    const plies = (await sample({ ending, goal: "win", difficulty }, 31)).map(({ solution }) => solution.moves.length);
    medians.push(plies.sort((a, b) => a - b)[15]);
  }
  expect(medians[1] - medians[0], String(medians)).toBeGreaterThanOrEqual(4);
  expect(medians[2] - medians[1], String(medians)).toBeGreaterThanOrEqual(4);
}

test("in KvKP the kings stand as they do in games", () => expectGameLike("KvKP"));
test.each(["KPvK", "KRvKP", "KQvKR"])("wins in %s get longer with the difficulty", expectRisingLengths);

describe.runIf(tablesPath)("with Syzygy files", { timeout: 120_000 }, () => {
  test("in KRvKRP the kings stand as they do in games", () => expectGameLike("KRvKRP"));
  test.each(["KRPvKR", "KRBvKR"])("wins in %s get longer with the difficulty", expectRisingLengths);

  test("a long model line repeats no position", async () => {
    const { fen, solution } = await exercise({ fen: "1k6/3K4/6r1/4R3/8/4B3/8/8 w" }, { timeLimitMs: 60_000 });
    const { game } = readGame({ fen, moves: solution.moves.map(({ uci }) => uci) });
    expect(game.status()).toBe("checkmate");
    expect(game.moves.flatMap((_, ply) => game.repeatedBy(ply))).toEqual([]);
  });
});
