// Checks what explanations claim, on random positions. The rules come from chess.js and the results from bare probes.

import { Chess } from "chess.js";
import { describe, expect, test } from "vitest";
import { ENDING_NAMES, RandomPositions } from "../../bench/positions.ts";
import { createContext } from "../../lib/analysis/context.ts";
import { findValue } from "../../lib/analysis/lookup.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { lucenaOn } from "../../lib/lucena.ts";
import { startAt } from "../../lib/pgn/read.ts";
import { createSources } from "../../lib/sources.ts";

const ANY_TIME = { timeLimitMs: Number.POSITIVE_INFINITY };
const tablesPath = process.env.SYZYGY_PATH;
const sources = createSources({ tablebaseUrl: "off", tablesPath });
const { explain, nextMove } = lucenaOn(() => sources);
const context = createContext(ANY_TIME);

const ROLES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };
const COLOURS = { White: "w", Black: "b" };
const RESULTS = { win: 1, loss: -1 };
const SAN = "[KQRBN]?[a-h1-8]?x?[a-h][1-8](?:=[QRBN])?[+#]?";

/** The result for the side to move, from a fresh clock. It is undefined where no table holds the position. */
async function resultAt(fen) {
  const value = (await findValue(startAt(fen, false).position, sources.tablebases, context))?.value;
  return value && (value.outcome !== "draw" && value.dtz.plies <= 100 ? RESULTS[value.outcome] : 0);
}

const negated = (result) => (result === undefined ? undefined : 0 - result);
const passed = (fen) =>
  fen.replace(/ ([wb]) (\S+) \S+/, (_, turn, rights) => ` ${turn === "w" ? "b" : "w"} ${rights} -`);
const countOf = (fen, colour, type) => fen.split(" ")[0].split(colour === "w" ? type.toUpperCase() : type).length - 1;

function replay(fen, line) {
  const game = new Chess(fen);
  return line.map((san) => game.move(san));
}

/** The ply of the first numbered move in a sentence. */
function plyIn(text, steps) {
  const [, number, dots, san] = new RegExp(String.raw`(\d+)(\.\.\.|\. )(${SAN})`).exec(text);
  const colour = dots === "..." ? "b" : "w";
  const ply = steps.findIndex((step) => step.before.endsWith(` ${number}`) && step.color === colour);
  expect(steps[ply].san).toBe(san);
  return ply;
}

/** The enemy men that the man which has just moved attacks, by role. */
function victimsOf({ after, to, color }, removed) {
  const board = new Chess(after);
  if (removed) board.remove(removed);
  const enemies = board
    .board()
    .flat()
    .filter((man) => man && man.color !== color);
  return enemies.filter(({ square }) => board.attackers(square, color).includes(to));
}

const CLAIMS = {
  async zugzwang({ text }, steps) {
    const fen = /^(After|Later)/.test(text) ? steps[plyIn(text, steps)].after : steps[0].before;
    expect(fen.split(" ")[1]).toBe(COLOURS[/(\w+) is in zugzwang/.exec(text)[1]]);
    const expected = /would win/.test(text) ? [0, -1] : /be a draw/.test(text) ? [-1, 0] : [-1, -1];
    expect([await resultAt(fen), await resultAt(passed(fen))]).toEqual(expected);
  },
  stalemate({ text }, steps) {
    expect(new Chess(steps.at(-1).after).isStalemate()).toBe(true);
    if (text.includes("offers")) expect(text).toContain(`offers the ${ROLES[steps.at(-1).captured]}`);
  },
  fork({ text }, steps) {
    const ply = plyIn(text, steps);
    const victims = victimsOf(steps[ply]);
    const [, first, second] = /forks (?:two )?(\w+?)(?:s| and (\w+))\./.exec(text);
    expect(victims.length).toBeGreaterThan(1);
    expect(victims.map(({ type }) => ROLES[type])).toEqual(expect.arrayContaining([first, second ?? first]));
    expect(steps[ply + 2].from).toBe(steps[ply].to);
    expect(victims.map(({ square }) => square)).toContain(steps[ply + 2].to);
  },
  skewer({ text }, steps) {
    const [blow, reply, capture] = steps.slice(plyIn(text, steps));
    const squares = (removed) => victimsOf(blow, removed).map(({ square }) => square);
    expect(squares()).toContain(reply.from);
    expect(squares()).not.toContain(capture.to);
    expect(squares(reply.from)).toContain(capture.to);
    expect(text).toContain(`skewers the ${ROLES[reply.piece]} and wins the ${ROLES[capture.captured]} behind it`);
  },
  pin({ text }, steps) {
    const [blow, , capture] = steps.slice(plyIn(text, steps));
    const seesKing = (removed) => victimsOf(blow, removed).some(({ type }) => type === "k");
    const pinned = victimsOf(blow).find(({ square }) => seesKing(square));
    expect([seesKing(), pinned.type]).toEqual([false, capture.captured]);
    expect(text).toContain(`pins the ${ROLES[pinned.type]}`);
  },
  "hanging-piece"({ text, squares }, steps) {
    const capture = steps[text.includes("for the taking") ? 0 : 1];
    expect(text).toContain(ROLES[capture.captured]);
    expect(squares).toEqual([capture.to]);
    expect(new Chess(capture.after).moves({ verbose: true }).map(({ to }) => to)).not.toContain(capture.to);
  },
  async underpromotion({ text }, steps) {
    const { before, from, to, after, promotion } = steps[plyIn(text, steps)];
    const queened = new Chess(before);
    queened.move({ from, to, promotion: "q" });
    expect(text).toContain(`becomes a ${ROLES[promotion]}`);
    expect(await resultAt(queened.fen())).toBe(text.endsWith("lose.") ? 1 : 0);
    expect(await resultAt(after)).toBeLessThan(await resultAt(queened.fen()));
    expect(queened.isStalemate()).toBe(text.includes("give stalemate"));
  },
  async "perpetual-check"({ text }, steps) {
    // Every answer to the check must allow a check or a capture that does not lose, or else give stalemate.
    const game = new Chess(steps[plyIn(text, steps)].after);
    expect(game.isCheck()).toBe(true);
    for (const reply of game.moves({ verbose: true })) {
      const next = new Chess(reply.after);
      const forcing = next.moves({ verbose: true }).filter(({ san }) => /[x+#]/.test(san));
      const results = await Promise.all(forcing.map(({ after }) => resultAt(after)));
      expect(next.isStalemate() || results.some((result) => result < 1), reply.san).toBe(true);
    }
  },
  "fifty-moves"(_, __, category) {
    expect(["cursed-win", "blessed-loss"]).toContain(category);
  },
  repetition: () => expect.unreachable("No position has a history here."),
};

/** Checks the last sentence's account of what happens in the line. */
function checkPoint(text, steps) {
  const [start, end] = [steps[0].before, new Chess(steps.at(-1).after)];
  const [, mated, how] = /(\w+) is (mated|stalemated)/.exec(text) ?? [];
  if (mated)
    expect([end.turn(), how === "mated" ? end.isCheckmate() : end.isStalemate()]).toEqual([COLOURS[mated], true]);
  const [, queener] = /(\w+)'s pawn queens(?:\.|, and the ending is a draw\.)(?:$| [^.]+ would have)/.exec(text) ?? [];
  if (queener) expect(countOf(end.fen(), COLOURS[queener], "q")).toBeGreaterThan(countOf(start, COLOURS[queener], "q"));
  const [, loser, role] = /(White|Black) loses (?:the|a) (pawn|knight|bishop|rook|queen)/.exec(text) ?? [];
  if (loser) {
    const type = Object.keys(ROLES).find((letter) => ROLES[letter] === role);
    expect(steps.some(({ color, captured }) => captured && color !== COLOURS[loser])).toBe(true);
    const promoted = steps.filter(({ color, promotion }) => color === COLOURS[loser] && promotion === type).length;
    expect(countOf(end.fen(), COLOURS[loser], type)).toBeLessThan(countOf(start, COLOURS[loser], type) + promoted);
  }
  if (/only the kings are left|enough to mate/.test(text)) expect(end.isInsufficientMaterial()).toBe(true);
}

async function checkExplanation(fen, { text, ideas, line, category }, seen) {
  const steps = replay(fen, line);
  let result = await resultAt(steps[0].after);
  expect(negated(result)).toBe(RESULTS[category] ?? 0);
  for (const { after } of steps.slice(1)) {
    result = negated(result);
    expect((await resultAt(after)) ?? result).toBe(result);
  }
  checkPoint(text.split(" would have won: ")[0], steps);
  for (const idea of ideas) {
    await CLAIMS[idea.name]?.(idea, steps, category);
    seen.add(idea.name);
  }
}

async function checkPosition(fen, rng, seen) {
  const { category, moves } = await nextMove({ fen }, ANY_TIME);
  const judged = moves.filter((move) => move.category !== "unknown");
  const mistakes = judged.filter((move) => move.category !== category);
  const answer = await explain({ fen, try: rng.pick(mistakes.length > 0 ? mistakes : judged).uci }, ANY_TIME);
  if (answer.line.length === 0) return expect(new Chess(fen).isInsufficientMaterial()).toBe(true);
  await checkExplanation(fen, answer, seen);
  await checkExplanation(fen, answer.tried, seen);

  const [, missed] = answer.tried.text.split(" would have won: ");
  if (missed) checkPoint(missed, replay(fen, answer.line));

  const own = await resultAt(fen);
  const theirs = new Chess(fen).isCheck() ? undefined : passed(fen);
  const afterPassing = theirs && negated(await resultAt(theirs));
  expect(answer.zugzwang).toBe(theirs ? afterPassing > own : null);
  expect(answer.threat !== null).toBe(afterPassing < own && new Chess(theirs).moves().length > 0);
  if (answer.threat) expect(await resultAt(replay(theirs, [answer.threat])[0].after)).toBe(afterPassing);

  const only = new RegExp(`[Oo]nly (?:with )?((?:${SAN}(?:, | and | or )?)+)(?:\\.| wins?| holds?| would)`, "g");
  for (const [, named] of `${answer.text} ${answer.tried.text}`.matchAll(only)) {
    const keeping = [];
    for (const { san, after } of new Chess(fen).moves({ verbose: true })) {
      if (negated(await resultAt(after)) === own) keeping.push(san);
    }
    expect(named.split(/, | and | or /).sort()).toEqual(keeping.sort());
  }
}

async function checkEnding(ending, positions, seen) {
  const rng = new RandomPositions([...ending].reduce((seed, letter) => (seed * 31 + letter.charCodeAt(0)) % 1e6, 22));
  for (let count = 0; count < positions; count++) {
    const fen = fenOf(rng.ending(ending));
    await checkPosition(fen, rng, seen).catch((error) => {
      throw Object.assign(error, { message: `${fen}: ${error.message}` });
    });
  }
}

describe("no explanation makes a false claim", { timeout: 300_000 }, () => {
  const seen = new Set();
  test.each(ENDING_NAMES)("in %s", (ending) =>
    checkEnding(ending, /P.*v.*P|[QR]v.*[PQR]/.test(ending) ? 120 : 35, seen),
  );

  test.runIf(tablesPath).each(["KRPvKR", "KRBvKR", "KRNvKR", "KQRvKR", "KNNvKQ"])("in %s", (ending) =>
    checkEnding(ending, ending === "KRPvKR" ? 200 : 50, seen),
  );

  test.each([
    "8/2P5/8/8/3r4/8/2K5/k7 w - - 0 1",
    "8/5P1k/5K2/8/8/8/8/8 w - - 0 1",
    "8/8/8/8/8/1q6/6R1/K1k5 w - - 0 1",
    "8/8/8/3pK3/2kP4/8/8/8 w - - 0 1",
  ])("in %s, which chance seldom gives", (fen) => checkPosition(fen, new RandomPositions(22), seen));

  test("and the positions have put the common ideas to the test", () => {
    const common = [
      "zugzwang",
      "stalemate",
      "fork",
      "skewer",
      "pin",
      "hanging-piece",
      "underpromotion",
      "perpetual-check",
    ];
    expect([...seen]).toEqual(expect.arrayContaining(common));
  });
});
