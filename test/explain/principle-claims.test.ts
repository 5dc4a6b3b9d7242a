// Reads each principle's text as a pupil would, and checks what it says against the tables. The checks share no code
// with the ideas: they find the position and the squares from the words alone.

import { Chess } from "chessops/chess";
import { makeFen } from "chessops/fen";
import { parseSan } from "chessops/san";
import { opposite, parseSquare } from "chessops/util";
import { expect, test } from "vitest";
import { ENDING_NAMES, RandomPositions } from "../../bench/positions.ts";
import { createLucena } from "../../lib/index.ts";

const tablesPath = process.env.SYZYGY_PATH;
const { explain, nextMove } = createLucena({ tablesPath });

const RESULTS = { win: 1, "cursed-win": 0, draw: 0, "blessed-loss": 0, loss: -1 };
const ALL_SQUARES = [...Array(64).keys()];
const file = (square) => square % 8;
const rank = (square) => square >> 3;
const steps = (a, b) => Math.max(Math.abs(file(a) - file(b)), Math.abs(rank(a) - rank(b)));
const shade = (square) => (file(square) + rank(square)) % 2;
const forward = (color) => (color === "white" ? 1 : -1);
const fenOf = (position) => makeFen({ ...position.toSetup(), halfmoves: 0 });
const answerFor = (position) => nextMove({ fen: fenOf(position), exact: true });

async function resultFor(color, position) {
  return position && 0 + RESULTS[(await answerFor(position)).category] * (position.turn === color ? 1 : -1);
}

function played(position, ...sans) {
  const next = position.clone();
  for (const san of sans) next.play(parseSan(next, san));
  return next;
}

/** The position with another side to move, or with a man moved or removed. It is undefined if that is illegal. */
function altered(position, { turn = position.turn, from, to }) {
  const setup = { ...position.toSetup(), turn, epSquare: undefined };
  const man = from === undefined ? undefined : setup.board.take(from);
  if (to !== undefined && setup.board.set(to, man)) return undefined;
  const result = Chess.fromSetup(setup);
  return result.isOk ? result.value : undefined;
}

/** Whether the side does worse with a man on one of these squares. */
async function canBeWorse({ position, side, result }, from, squares) {
  for (const to of squares) if ((await resultFor(side, altered(position, { from, to }))) < result) return true;
  return false;
}

/** Runs the pawn, and lets the king walk straight to the queening square. */
function race(pawn, color, king, turn) {
  const goal = file(pawn) + (color === "white" ? 56 : 0);
  const moves = Math.min(5, Math.abs(rank(goal) - rank(pawn)));
  let [pawnLeft, kingLeft] = [moves, steps(king, goal)];
  for (let mover = turn; pawnLeft > 0; mover = opposite(mover)) mover === color ? pawnLeft-- : kingLeft--;
  return { moves, isCaught: kingLeft <= 1 };
}

const textbook = (ending, result) => (claim) => {
  expect([claim.ending, claim.result]).toEqual([expect.stringMatching(ending), result]);
};

/** `side` is the one that the idea helps, and `squares` are those that the text names after its lead. */
const CHECKS = {
  async opposition({ position, side, result, squares, king, enemyKing }) {
    expect([position.turn, squares]).toEqual([opposite(side), [king, enemyKing]]);
    expect([(file(king) + file(enemyKing)) % 2, (rank(king) + rank(enemyKing)) % 2]).toEqual([0, 0]);
    expect(await resultFor(side, altered(position, { turn: side }))).toBeLessThan(result);
  },
  async "key-square"({ position, side, result, text, squares, king, enemyKing }) {
    if (text.includes("stands on")) {
      expect([result, ...squares]).toEqual([1, king, position.board.pawn.singleSquare()]);
      expect(await resultFor(side, altered(position, { turn: opposite(position.turn) }))).toBe(1);
      return;
    }
    expect(result).toBe(0);
    for (const to of squares)
      expect((await resultFor(side, altered(position, { from: enemyKing, to }))) ?? -1).toBe(-1);
  },
  async "square-of-the-pawn"({ position, text, squares, keeping }) {
    const color = rank(squares[3]) === 7 ? "white" : "black";
    const pawns = [...position.board.pieces(color, "pawn")].filter((pawn) => file(pawn) === file(squares[0]));
    const pawn = color === "white" ? pawns.at(-1) : pawns[0];
    const catches = ({ board, turn }) => race(pawn, color, board.kingOf(opposite(color)), turn).isCaught;
    if (!text.includes("must step")) return expect(catches(position)).toBe(text.includes("is inside"));
    const sans = await keeping();
    expect(text.match(/K[a-h]\d[+#]?/g).sort()).toEqual(sans.sort());
    for (const san of sans) expect(catches(played(position, san))).toBe(true);
  },
  async shouldering({ position, text, tried, keeping }) {
    const [good, bad = tried] = text.match(/K[a-h]\d[+#]?/g);
    expect(await keeping()).toContain(good);
    const best = await resultFor(position.turn, position);
    for (const square of text.split("away from")[1].match(/\b[a-h]\d/g)) {
      expect(parseSan(played(position, good), `K${square}`)).toBeUndefined();
      expect(await resultFor(position.turn, played(position, bad, `K${square}`))).toBeLessThan(best);
    }
  },
  async reti({ position, side, result, squares, king }) {
    expect([result, race(squares[0], opposite(side), king, position.turn).isCaught]).toEqual([0, false]);
    expect(await resultFor(side, altered(position, { from: squares[1] }))).toBe(-1);
  },
  "pawn-race"({ position, text, result }) {
    for (const [, name, moves] of text.matchAll(/(White|Black)'s (?:pawn )?needs (\d)/g)) {
      const color = name.toLowerCase();
      const king = position.board.kingOf(opposite(color));
      const races = [...position.board.pieces(color, "pawn")].map((pawn) => race(pawn, color, king, position.turn));
      expect(races).toContainEqual({ moves: Number(moves), isCaught: false });
    }
    expect(result).toBe(text.includes("is first") ? 1 : 0);
  },
  async "king-too-far"({ position, side, result, text, squares: [pawn, to, from], enemyKing }) {
    expect([position.board.getRole(pawn), from, steps(from, to)]).toEqual(["pawn", enemyKing, 1]);
    const changed = await resultFor(side, altered(position, { from, to }));
    expect([changed, changed < result]).toEqual([text.includes("would win") ? -1 : 0, true]);
  },
  async "king-in-front"(claim) {
    const { position, side, squares, king } = claim;
    const isBehindKing = (pawn) =>
      (rank(pawn) - rank(king)) * forward(side) > 0 && Math.abs(file(pawn) - file(king)) < 2;
    expect([squares, [...position.board.pieces(opposite(side), "pawn")].some(isBehindKing)]).toEqual([[king], true]);
    expect(await canBeWorse(claim, king, ALL_SQUARES)).toBe(true);
  },
  async tempo({ position, text, squares, keeping }) {
    const { turn, board } = position;
    expect(await resultFor(turn, altered(position, { turn: opposite(turn) }))).toBeLessThan(
      await resultFor(turn, position),
    );
    for (const san of await keeping()) {
      const { from, to, promotion } = parseSan(position, san);
      expect(board.getRole(from)).toBe(text.includes("the king must") ? "king" : "pawn");
      expect(promotion !== undefined).toBe(text.includes("promote"));
      if (board.king.has(from)) expect(steps(to, squares[0])).toBeLessThan(steps(from, squares[0]));
    }
  },
  async "cut-off"(claim) {
    const { position, side, text, enemyKing } = claim;
    const [, letter, ordinal] = /along the (?:(.)-file|(\w+) rank)/.exec(text);
    const lineOf = letter ? file : rank;
    const line = letter
      ? "abcdefgh".indexOf(letter)
      : "first second third fourth fifth sixth seventh".split(" ").indexOf(ordinal);
    expect([...position.board.pieces(side, "rook")].map(lineOf)).toContain(line);
    const free = altered(position, { turn: opposite(side) })?.dests(enemyKing) ?? [];
    expect([...free].map(lineOf)).not.toContain(line);
    const across = ALL_SQUARES.filter((square) => (lineOf(square) - line) * (lineOf(enemyKing) - line) < 0);
    expect(await canBeWorse(claim, enemyKing, across)).toBe(true);
  },
  async "rook-behind-pawn"(claim) {
    const {
      position,
      side,
      squares: [rook],
    } = claim;
    const { board } = position;
    const isAhead = (pawn) => file(pawn) === file(rook) && (pawn - rook) * forward(board.getColor(pawn)) > 0;
    expect([board.pieces(side, "rook").has(rook), [...board.pawn].some(isAhead)]).toEqual([true, true]);
    expect(await canBeWorse(claim, rook, ALL_SQUARES)).toBe(true);
  },
  "queen-against-pawn"({ position, ending, result, text, squares }) {
    expect([ending, result]).toEqual(text.includes("holds against") ? ["KPvKQ", 0] : ["KQvKP", 1]);
    const kind = ["rook's", "knight's", "bishop's", "centre"][Math.min(file(squares[0]), 7 - file(squares[0]))];
    expect(file(position.board.pawn.first())).toBe(file(squares[0]));
    if (!text.includes("blocks")) expect(text).toContain(`${kind} pawn`);
  },
  "wrong-bishop"({ position: { board }, result, squares: [corner] }) {
    expect([result, file(corner) % 7, file(board.pawn.first())]).toEqual([0, 0, file(corner)]);
    expect(shade(board.bishop.first())).not.toBe(shade(corner));
  },
  "wrong-corner"({ position, ending, result, squares: [corner], enemyKing }) {
    expect([result, steps(enemyKing, corner) <= 1]).toEqual([1, true]);
    expect(ending).toBe(shade(position.board.bishop.first()) === shade(corner) ? "KRvKB" : "KBNvK");
  },
  bridge({ root, text, line }) {
    const ply = pliesTo(root, /: (\d+)(\.+)/.exec(text)) - 1;
    const before = played(root, ...line.slice(0, ply));
    expect([before.isCheck(), line[ply]]).toEqual([true, expect.stringMatching(/^R[a-h]\d/)]);
  },
  triangulation({ root, line }) {
    const boards = line.map((_, ply) => played(root, ...line.slice(0, ply)).board).concat(played(root, ...line).board);
    const keys = boards.map((board) => JSON.stringify([...board]));
    expect(keys.some((key, ply) => key === keys[ply + 5])).toBe(true);
  },
  async escort(claim) {
    const { ending, result, squares, king, enemyKing } = claim;
    expect([ending, result, steps(king, squares[0])]).toEqual(["KPvKR", 0, 1]);
    expect(await canBeWorse(claim, enemyKing, ALL_SQUARES)).toBe(true);
  },
  async "stray-knight"(claim) {
    const { ending, result, squares, enemyKing } = claim;
    expect([ending, result, steps(enemyKing, squares[0]) > 1]).toEqual(["KRvKN", 1, true]);
    const beside = ALL_SQUARES.filter((square) => steps(square, enemyKing) === 1);
    expect(await canBeWorse(claim, squares[0], beside)).toBe(true);
  },
  "rook-pawn": textbook(/^KvKP$/, 0),
  fortress: textbook(/^(KBvKR|KvKNP|KRPvKQ)$/, 0),
  lucena: textbook(/^KRPvKR$/, 1),
  ...Object.fromEntries(
    ["philidor", "vancura", "long-side", "checks-from-behind", "back-rank-defence", "frontal-defence"].map((name) => [
      name,
      textbook(/^KRvKRP$/, 0),
    ]),
  ),
};

function pliesTo(root, [, number, dots]) {
  return 2 * (number - root.fullmoves) + (dots === "." ? 1 : 2) - (root.turn === "white" ? 0 : 1);
}

/** Follows the words that lead up to a claim, such as "It allows Kd7, and then". */
function readLead(root, text, line) {
  const [lead = ""] =
    /^(?:Now|It allows \S+ and then|\S+ was right, because then|The point of \S+ is that|(?:Later in the line, after|With the reply) [^,]+,|As things stand,) /.exec(
      text,
    ) ?? [];
  let sans = [];
  if (/^(Now|The point)/.test(lead)) sans = line.slice(0, 1);
  if (lead.startsWith("It allows")) sans = line.slice(0, 2);
  if (lead.includes("was right")) sans = [lead.split(" ")[0]];
  if (/^(Later|With)/.test(lead)) sans = line.slice(0, pliesTo(root, /(\d+)(\.+)/.exec(lead)));
  return { position: played(root, ...sans), text: text.slice(lead.length).replace(/ \S+ gives that up\.$/, "") };
}

/** The text names first the side that the idea helps, except where it names the side that suffers. */
function sideHelped(name, text, { board }) {
  if (name === "queen-against-pawn") return board.getColor((text.includes("holds") ? board.pawn : board.queen).first());
  const first = /White|Black/.exec(text)?.[0].toLowerCase() ?? "white";
  const suffers = /too far from|is parted|needs a key|in the way of|wrong (bishop|corner)/.test(text);
  return suffers ? opposite(first) : first;
}

async function claimOf(root, { name, text: whole }, line, tried) {
  const { position, text } = readLead(root, whole, line);
  const side = sideHelped(name, text, position);
  const { board } = position;
  const army = (color) =>
    ["king", "queen", "rook", "bishop", "knight", "pawn"]
      .map((role, index) => "KQRBNP"[index].repeat(board.pieces(color, role).size()))
      .join("");
  async function keeping() {
    const { category, moves } = await answerFor(position);
    return moves.filter((move) => RESULTS[move.category] === RESULTS[category]).map(({ san }) => san);
  }
  return {
    ...{ root, line, tried, position, text, side, keeping },
    result: await resultFor(side, position),
    ending: `${army(side)}v${army(opposite(side))}`,
    squares: (text.match(/\b[a-h][1-8]\b/g) ?? []).map(parseSquare),
    king: board.kingOf(side),
    enemyKing: board.kingOf(opposite(side)),
  };
}

/** Principles are about close fights, so most positions have the kings near the pawn, or near each other. */
function closePosition(rng, ending) {
  for (;;) {
    const position = rng.ending(ending);
    const { pawn, king } = position.board;
    const centre = pawn.first() ?? king.first();
    if (rng.below(20) === 0 || [...king].every((square) => steps(square, centre) <= 3)) return position;
  }
}

const SCALE = Number(process.env.CLAIMS_SCALE ?? 1);
const ENDINGS = [
  ...["KPvK", "KPvKP", "KRvKP", "KQvKP", "KBPvK", "KRvKB", "KRvKN"].map((ending) => [ending, 200]),
  ["any embedded ending", 500],
  ...(tablesPath ? [["KRPvKR", 300]] : []),
];

test.each(ENDINGS)("what the principles say of %s is true", { timeout: 300_000 * SCALE }, async (ending, count) => {
  const rng = new RandomPositions(count * SCALE + ending.length);
  let checked = 0;
  for (let round = 0; round < count * SCALE; round++) {
    const root = closePosition(rng, ending.startsWith("K") ? ending : rng.pick(ENDING_NAMES));
    const { category, moves } = await answerFor(root);
    const mistake = rng.pick(moves.filter((move) => RESULTS[move.category] < RESULTS[category]));
    const answer = await explain({ fen: fenOf(root), try: mistake?.uci });
    for (const { ideas, line, san } of [answer, answer.tried ?? []].flat()) {
      for (const idea of ideas.filter(({ name }) => name in CHECKS)) {
        try {
          await CHECKS[idea.name](await claimOf(root, idea, line, san));
        } catch (cause) {
          throw new Error(`${fenOf(root)} ${san ?? ""}: ${idea.text}`, { cause });
        }
        checked++;
      }
    }
  }
  expect(checked).toBeGreaterThan(count / 30);
});
