/**
 * What the grades of a game's moves show about its players: their blunders, and the chances that they met and missed.
 * The grades may come from the library or from `/play`, so the page and the CLI give the same report.
 */
import type { Board } from "chessops/board";
import type { Color } from "chessops/types";
import { type Category, isDrawn } from "../../analysis/category.ts";
import type { ExplainedReview } from "../../analysis/explain/blunder.ts";
import { armyValue } from "../../analysis/tactics.ts";
import { armiesOf, canonical, type Ending, endingOf } from "../../chess/ending.ts";
import { fenOf } from "../../chess/fen.ts";
import type { Game } from "../../chess/game.ts";
import { lessonFor } from "../course/lesson-for.ts";
import type { Goal } from "../exercise/task.ts";
import { materialChanged } from "./game-ending.ts";

/** A move that keeps the result, and about which nothing more was asked. */
export interface SoundMove {
  readonly grade: "sound";
  readonly before: Category;
}

/** Plies from 0, in order, with every move of a side that is graded. A move that has no grade has the cause in its place, or nothing. */
export type MoveGrades = Iterable<readonly [ply: number, grade: ExplainedReview | SoundMove | string | undefined]>;

export interface MoveInGame {
  /** From 1. */
  ply: number;
  side: Color;
  /** The position before the move. */
  fen: string;
  san: string;
  ending: Ending;
}

/** `before` or `after` is `unknown` if only captures into smaller tables prove the blunder. */
export interface Blunder extends MoveInGame, Omit<ExplainedReview, "grade" | "only" | "better"> {
  better: string;
  /** The id of the lesson that teaches what the blunder missed, if the course has one. */
  lesson?: string;
  /** This is set if a position had already occurred twice, so that the `fen` alone may have another result. */
  afterRepetition?: true;
  /** After a repetition: the verdict that the `fen` alone gives, if the move is a blunder there too. */
  withoutRepetition?: BlunderVerdict;
}

export type BlunderVerdict = Pick<Blunder, "before" | "after" | "better" | "line" | "reason" | "refutation">;

/** A win to convert or a draw to hold, in one ending of one game. */
export interface Chance {
  side: Color;
  /** The player's army comes first. */
  ending: Ending;
  goal: Goal;
  met: boolean;
}

export function moveInGame(game: Game, ply: number): MoveInGame {
  const position = game.positionAt(ply);
  const ending = canonical(endingOf(position.board));
  return { ply: ply + 1, side: position.turn, fen: fenOf(position), san: game.sanAt(ply), ending };
}

export function blundersIn(game: Game, grades: MoveGrades): Blunder[] {
  const blunders: Blunder[] = [];
  for (const [ply, review] of grades) {
    if (typeof review !== "object" || review.grade !== "blunder") continue;
    const { grade, only, better, ...verdict } = review;
    const history = game.repeatedBy(ply).length > 0 && { afterRepetition: true as const };
    const { board, turn } = game.positionAt(ply);
    const ideas = review.ideas?.map(({ name }) => name) ?? [];
    const lesson = lessonFor(endingOf(board, turn), goalAtStake(review) as Goal, ideas);
    blunders.push({
      ...moveInGame(game, ply),
      ...verdict,
      better: better as string,
      ...history,
      ...(lesson && { lesson }),
    });
  }
  return blunders;
}

/**
 * A player has a chance on having the move in a won or drawn position. One blunder misses it. It is met if the player
 * makes none while that material is on the board, and it is left out if a move without a grade leaves that open.
 */
export function chancesIn(game: Game, grades: MoveGrades): Chance[] {
  const chances: Chance[] = [];
  const open = new Set<Chance>();
  const inDoubt = new Set<Color>();
  const closeEnding = (): void => {
    for (const chance of open) if (!chance.met || !inDoubt.has(chance.side)) chances.push(chance);
    open.clear();
    inDoubt.clear();
  };
  let latest: Board | undefined;
  for (const [ply, review] of grades) {
    const { board, turn: side } = game.positionAt(ply);
    if (latest && materialChanged(latest, board)) closeEnding();
    latest = board;
    const goal = typeof review === "object" && goalAtStake(review);
    if (typeof review !== "object") inDoubt.add(side);
    else if (goal) {
      const known = [...open].find((chance) => chance.side === side && chance.goal === goal);
      const chance = known ?? { side, ending: endingOf(board, side), goal, met: true };
      if (review.grade === "blunder") chance.met = false;
      open.add(chance);
    }
  }
  closeEnding();
  // Nobody can lose against a bare king or a lone minor piece without trying to, so that draw is no feat.
  return chances.filter(({ goal, ending, met }) => goal === "win" || !met || armyValue(armiesOf(ending)[1]) > 0);
}

/** What the player of a move had to keep. A blunder from a verdict that is not exact gave up at least a draw. */
function goalAtStake({ before, grade }: ExplainedReview | SoundMove): Goal | undefined {
  if (before === "win") return "win";
  return isDrawn(before) || grade === "blunder" ? "draw" : undefined;
}

export interface EndingRecord {
  /** The player's army comes first. */
  readonly ending: Ending;
  readonly win: { met: number; missed: number };
  readonly draw: { met: number; missed: number };
}

/** Counts chances by ending. Its memory grows with the number of endings, and not of games. */
export class ChanceTally {
  private readonly byEnding = new Map<Ending, EndingRecord>();

  add(chances: Iterable<Chance>): this {
    for (const { ending, goal, met } of chances) {
      const record = this.byEnding.get(ending) ?? { ending, win: { met: 0, missed: 0 }, draw: { met: 0, missed: 0 } };
      record[goal][met ? "met" : "missed"]++;
      this.byEnding.set(ending, record);
    }
    return this;
  }

  /** The endings with the most misses come first, and then those with the most chances. */
  records(): EndingRecord[] {
    const more = (count: "met" | "missed", a: EndingRecord, b: EndingRecord): number =>
      b.win[count] + b.draw[count] - a.win[count] - a.draw[count];
    return [...this.byEnding.values()].sort(
      (a, b) => more("missed", a, b) || more("met", a, b) || a.ending.localeCompare(b.ending),
    );
  }
}

/** What a blunder does, as the rest of a sentence that starts with the move. */
export function describeChange({ before, after }: Pick<Blunder, "before" | "after">): string {
  if (after === "unknown") return "throws away a win";
  if (before === "unknown") return "turns at least a draw into a loss";
  return `turns a ${before} into a ${after}`.replaceAll("-", " ");
}

/** A game's players, event and date, as far as its tags know them. */
export function describeGame(tags: Readonly<Record<string, string>>): string {
  const [white, black] = [knownTag(tags.White), knownTag(tags.Black)];
  const players = (white || black) && `${white ?? "?"} – ${black ?? "?"}`;
  const details = [knownTag(tags.Event), knownTag(tags.Date)].filter(Boolean).join(", ");
  return [players, details && `(${details})`].filter(Boolean).join(" ");
}

/** A tag's value without the question marks that PGN writes for what is unknown. */
export function knownTag(tag: string | undefined): string | undefined {
  return tag && /[^?.\s-]/.test(tag) ? tag.replaceAll(".??", "").trim() : undefined;
}
