/**
 * Writes the course's pools of practice positions and its maps. Run `npm run course` after changing a lesson, with
 * Syzygy files of five pieces in SYZYGY_PATH. Ids as arguments limit it to those lessons.
 *
 * A practice position is the model position, shifted and with some men moved. It is kept if the start of the main line
 * still works there and is as hard to find, and if `/explain` sees the lesson's idea in it as it does in the model.
 */
import { readFile, writeFile } from "node:fs/promises";
import { Board } from "chessops/board";
import { Chess, isImpossibleCheck } from "chessops/chess";
import { SquareSet } from "chessops/squareSet";
import type { Square } from "chessops/types";
import { parseSquare, squareFile, squareFromCoords, squareRank } from "chessops/util";
import { analyse } from "../lib/analysis/analyse.ts";
import { createContext } from "../lib/analysis/context.ts";
import { explainPosition } from "../lib/analysis/explain/explain.ts";
import { mapPiece } from "../lib/analysis/map.ts";
import { naturalLine } from "../lib/analysis/natural-play.ts";
import { capturesIn } from "../lib/analysis/tactics.ts";
import { signedDistances } from "../lib/analysis/value.ts";
import { fenOf } from "../lib/chess/fen.ts";
import { Game } from "../lib/chess/game.ts";
import { after, legalMoves, type Move, nullMove } from "../lib/chess/moves.ts";
import { canonicalPosition } from "../lib/chess/symmetry.ts";
import { createSources } from "../lib/sources.ts";
import { LESSONS } from "../lib/training/course/course.ts";
import type { Lesson } from "../lib/training/course/lesson.ts";
import { readLine } from "../lib/training/course/main-line.ts";
import { goalOf } from "../lib/training/course/point.ts";
import { MOST_PIECES_WITH_KNOWN_GOALS } from "../lib/training/exercise/known-positions.ts";
import { hasBishopsOnOneColour } from "../lib/training/exercise/position-generator.ts";
import { SeededRandom } from "../lib/training/exercise/random.ts";

const POOL_SIZE = 24;
const LEAST_STORED_PLIES = 7;
const TRIES = 40_000;

const sources = createSources({ tablesPath: process.env.SYZYGY_PATH });
const context = createContext({ timeLimitMs: Number.POSITIVE_INFINITY });

/** How hard a move is to find, and how many plies to mate it gives away. */
interface MoveQuality {
  readonly solutions: number;
  readonly hasMistakes: boolean;
  readonly wasted: number;
}

/** Returns undefined if the move gives a result away, or if the tables do not know every move. */
async function qualityOf(game: Game, ply: number, move: Move): Promise<MoveQuality | undefined> {
  const { ranking } = await analyse(game, sources, context, { ply });
  const solutions = ranking.moves.filter(({ category }) => category === ranking.category);
  const played = solutions.find((entry) => entry.move.uci === move.uci);
  if (!played || !ranking.complete) return undefined;
  const wasted = Math.abs((signedDistances(played.value).dtm ?? 0) - (signedDistances(ranking.value).dtm ?? 0));
  return { solutions: solutions.length, hasMistakes: solutions.length < ranking.moves.length, wasted };
}

function isAsInstructive(quality: MoveQuality, model: MoveQuality, isPlayer: boolean): boolean {
  const isAsHard = quality.solutions <= model.solutions * 1.25 && (quality.hasMistakes || !model.hasMistakes);
  return quality.wasted <= model.wasted + 2 && (isAsHard || !isPlayer);
}

type Shift = readonly [files: number, ranks: number];

/** A square that would fall off the board stays on its edge. */
function shifted(square: Square, [files, ranks]: Shift): Square {
  const clamp = (line: number) => Math.min(7, Math.max(0, line));
  return squareFromCoords(clamp(squareFile(square) + files), clamp(squareRank(square) + ranks)) as Square;
}

/** A position of the main line that practice positions are made from. */
interface Model {
  readonly position: Chess;
  /** The rest of the main line, as far as the tables know every move. */
  readonly line: readonly (MoveQuality & { move: Move })[];
  readonly keyPlies: number;
  /** How many steps away the man on each square may stand. */
  readonly steps: ReadonlyMap<Square, number>;
}

async function modelsOf(lesson: Lesson): Promise<Model[]> {
  const { game } = readLine(lesson);
  const { loose, plies, later = 0 } = lesson.practice;
  const line: Model["line"][number][] = [];
  for (const [ply, move] of game.moves.entries()) {
    const quality = plies > 0 && (await qualityOf(game, ply, move));
    if (!quality) break;
    line.push({ ...quality, move });
  }
  const steps = new Map(loose.split(" ").map((man) => [parseSquare(man.slice(0, 2)) as Square, Number(man.slice(3))]));
  const models: Model[] = [];
  for (let ply = 0; ply <= 2 * later; ply += 2) {
    models.push({
      position: game.positionAt(ply),
      line: line.slice(ply),
      keyPlies: Math.max(plies - ply, Math.min(plies, 1)),
      steps: new Map(steps),
    });
    for (const { from, to } of game.moves.slice(ply, ply + 2)) steps.set(to, steps.get(from) ?? 0);
  }
  return models;
}

interface Variation {
  readonly position: Chess;
  readonly shift: Shift;
  /** Where the man from each square of the model stands. */
  readonly places: Map<Square, Square>;
}

function vary(model: Model, shift: Shift, random: SeededRandom): Variation | undefined {
  const board = Board.empty();
  const places = new Map<Square, Square>();
  for (const [square, piece] of model.position.board) {
    const most = model.steps.get(square) ?? 0;
    // Half of the time a man keeps its file or its rank, as many lines work only then.
    const step = () => (random.below(2) === 0 ? 0 : random.below(2 * most + 1) - most);
    const sideways = piece.role === "pawn" ? 0 : step();
    const place = squareFromCoords(squareFile(square) + shift[0] + sideways, squareRank(square) + shift[1] + step());
    if (place === undefined || board.has(place)) return undefined;
    if (piece.role === "pawn" && SquareSet.backranks().has(place)) return undefined;
    board.set(place, piece);
    places.set(square, place);
  }
  const position = Chess.fromSetup({ ...model.position.toSetup(), board, epSquare: undefined, halfmoves: 0 });
  if (position.isErr || isImpossibleCheck(position.value) || hasBishopsOnOneColour(board)) return undefined;
  return isAsQuiet(position.value, model.position) ? { position: position.value, shift, places } : undefined;
}

/** A variation must not add a check, a capture or a threat, as that would be another problem. */
function isAsQuiet(position: Chess, model: Chess): boolean {
  const captures = (of: Chess) => capturesIn(of).length;
  const threats = (of: Chess) => (of.isCheck() ? 0 : captures(after(of, nullMove(of))));
  return (
    position.isCheck() === model.isCheck() &&
    captures(position) <= captures(model) &&
    threats(position) <= threats(model)
  );
}

/** Plays the model's line in a variation, for as long as it stays right. Each man goes to its shifted square. */
async function follow({ line, keyPlies }: Model, { position, shift, places }: Variation): Promise<Game> {
  const game = new Game(position);
  for (const [ply, expected] of line.entries()) {
    const { from, to, promotion } = expected.move;
    const move = legalMoves(game.position).find(
      (legal) => legal.from === places.get(from) && legal.to === shifted(to, shift) && legal.promotion === promotion,
    );
    const quality = move && (await qualityOf(game, ply, move));
    if (!quality || !isAsInstructive(quality, expected, ply % 2 === 0 && ply < keyPlies)) break;
    game.play(move);
    places.set(to, move.to);
  }
  return game;
}

/** Whether a position has the lesson's goal. Where no line shows the idea, its mate must be about as long. */
async function hasSameTask(position: Chess, model: Model, lesson: Lesson): Promise<boolean> {
  const rankingOf = async (of: Chess) => (await analyse(new Game(of), sources, context)).ranking;
  const ranking = await rankingOf(position);
  if (!ranking.complete || ranking.category !== goalOf(lesson.point)) return false;
  if (model.keyPlies > 0) return true;
  return (
    (signedDistances(ranking.value).dtm ?? 0) >=
    0.8 * (signedDistances((await rankingOf(model.position)).value).dtm ?? 0)
  );
}

/** Whether `/explain` sees one of the lesson's ideas in a position. */
async function showsIdea(position: Chess, lesson: Lesson): Promise<boolean> {
  const game = new Game(position);
  const { ideas } = await explainPosition(game, await analyse(game, sources, context), undefined, sources, context);
  return ideas.some(({ name }) => lesson.ideas.includes(name));
}

/** Without table files no line of five pieces can be found later, so a short one is made longer now. */
async function poolEntry(game: Game): Promise<string> {
  const isLarge = game.start.board.occupied.size() > MOST_PIECES_WITH_KNOWN_GOALS;
  for (const move of isLarge ? await naturalLine(game, LEAST_STORED_PLIES - game.moves.length, sources, context) : [])
    game.play(move);
  const [board, turn] = fenOf(game.start).split(" ");
  return [board, turn, ...game.moves.map((_, ply) => game.sanAt(ply))].join(" ");
}

async function findPool(lesson: Lesson): Promise<string[]> {
  const models = await modelsOf(lesson);
  const isRecognised = await showsIdea(readLine(lesson).game.start, lesson);
  const directions = lesson.practice.shift;
  const random = new SeededRandom(lesson.id);
  const seen = new Set<string>();
  const byShift = new Map<string, string[]>();
  for (let tries = 0; tries < TRIES; tries++) {
    const shift: Shift = [directions ? random.below(13) - 6 : 0, directions === "both" ? random.below(7) - 3 : 0];
    const found = byShift.get(String(shift)) ?? [];
    const model = random.pick(models);
    const variation = found.length < POOL_SIZE && vary(model, shift, random);
    if (!variation) continue;
    const { key } = canonicalPosition(variation.position);
    if (seen.has(key)) continue;
    seen.add(key);

    if (!(await hasSameTask(variation.position, model, lesson))) continue;
    const game = await follow(model, variation);
    if (game.moves.length < model.keyPlies) continue;
    if (isRecognised && !(await showsIdea(game.start, lesson))) continue;
    byShift.set(String(shift), [...found, await poolEntry(game)]);
  }
  // The shifts take turns, so that the pool covers as many files as it can.
  const inTurn = Array.from({ length: POOL_SIZE }, (_, round) =>
    [...byShift.values()].flatMap((all) => all[round] ?? []),
  );
  return inTurn.flat().slice(0, POOL_SIZE);
}

async function mapOf(lesson: Lesson, origin: string): Promise<string> {
  const { start } = readLine(lesson).game;
  const map = await mapPiece(start, parseSquare(origin) as Square, sources.tablebases, context);
  return Array.from({ length: 64 }, (_, square) => map.get(square)?.charAt(0) ?? ".").join("");
}

/** Rewrites a file that has an entry for each lesson. The lessons that were not asked for keep theirs. */
async function update(name: string, entryOf: (lesson: Lesson) => Promise<unknown>): Promise<void> {
  const file = new URL(`../lib/training/course/${name}`, import.meta.url);
  const stored: Record<string, unknown> = JSON.parse(await readFile(file, "utf8"));
  const asked = process.argv.slice(2);
  const entries: Record<string, unknown> = {};
  for (const lesson of LESSONS) {
    entries[lesson.id] = asked.length === 0 || asked.includes(lesson.id) ? await entryOf(lesson) : stored[lesson.id];
  }
  await writeFile(file, `${JSON.stringify(entries, undefined, 2)}\n`);
}

await update("maps.json", async (lesson) => lesson.map && mapOf(lesson, lesson.map));
await update("pools.json", async (lesson) => {
  const pool = await findPool(lesson);
  console.log(`${lesson.id}: ${pool.length} positions`);
  return pool;
});
