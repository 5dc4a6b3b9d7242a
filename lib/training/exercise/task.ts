import { MOST_SYZYGY_PIECES } from "../../analysis/tablebase.ts";
import { armyValue } from "../../analysis/tactics.ts";
import { armiesOf, canonical, type Ending, pieceCount } from "../../chess/ending.ts";
import { Problem } from "../../problem.ts";
import { Dice } from "./dice.ts";
import { FOOTHOLDS, MOST_SURVEYED_PIECES } from "./footholds.ts";

export const GOALS = ["win", "draw"] as const;
export type Goal = (typeof GOALS)[number];

export const DIFFICULTIES = ["easy", "medium", "hard"] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];

/** All that decides an exercise. The ending's first army is the player's. */
export interface Task {
  readonly ending: Ending;
  readonly goal: Goal;
  readonly difficulty: Difficulty;
  readonly seed: number;
}

export type Wishes = { readonly [Name in keyof Task]: Task[Name] | undefined };

/** Where no ending is asked for. They are all embedded, so a seed means the same whatever else is installed. */
const STAPLES: Record<Goal, readonly Ending[]> = {
  win: ["KPvK", "KPvKP", "KPPvK", "KRvKP", "KQvKP", "KQvKR", "KRvKN", "KRvKB", "KBPvK"],
  draw: ["KvKP", "KPvKP", "KPvKR", "KNvKP", "KBvKR", "KNvKR"],
};

/** Drawn seeds are short enough to copy from a worksheet. */
const DRAWN_SEEDS = 1_000_000;

export const randomSeed = (): number => Math.floor(Math.random() * DRAWN_SEEDS);

/** The tasks that meet the wishes, to be tried in turn. What the wishes leave open is drawn from the seed. */
export function tasksFor(wishes: Wishes): Task[] {
  const seed = wishes.seed ?? randomSeed();
  const dice = new Dice(seed);
  const [drawnGoal, drawnDifficulty] = [dice.pick(GOALS), dice.pick(DIFFICULTIES)];
  const difficulty = wishes.difficulty ?? drawnDifficulty;
  const ending = wishes.ending ?? dice.pick(STAPLES[wishes.goal ?? drawnGoal]);
  const [own, other] = armiesOf(ending).map(armyValue) as [number, number];
  const likelier = own === other ? drawnGoal : own > other ? "win" : "draw";
  const goals = wishes.goal ? [wishes.goal] : new Set([likelier, ...GOALS] as const);
  return [...goals].map((goal) => ({ ending, goal, difficulty, seed }));
}

/** Whether a search is worth starting. Of a larger ending, only the search can tell more. */
export function isConceivable(task: Task): boolean {
  const { ending, goal } = task;
  return pieceCount(ending) > MOST_SURVEYED_PIECES ? !lacksAttacker(task) : FOOTHOLDS[ending]?.[goal] !== undefined;
}

/** A win needs a piece to win with, and a draw one to be held against. */
function lacksAttacker({ ending, goal }: Task): boolean {
  return armiesOf(ending)[goal === "win" ? 0 : 1] === "K";
}

export function noSuchGoal(tasks: readonly Task[]): Problem {
  const task = tasks[0] as Task;
  const isOnly = tasks.length === 1;
  const cause =
    isOnly && lacksAttacker(task)
      ? `${task.goal === "win" ? "the player" : "the opponent"} has a bare king`
      : "a search finds no such position that is worth solving";
  const detail = `${task.ending} cannot have ${isOnly ? `the goal "${task.goal}"` : "either goal"}: ${cause}.`;
  return new Problem("not-covered", detail, { parameter: "goal" });
}

export function noTable(ending: Ending): Problem {
  const remedy =
    pieceCount(ending) > MOST_SYZYGY_PIECES
      ? `Table files go up to ${MOST_SYZYGY_PIECES} pieces.`
      : `To get them, run: lucena tables pull ${canonical(ending)}`;
  return new Problem("not-covered", `No local tables cover ${ending}. ${remedy}`, { parameter: "ending" });
}
