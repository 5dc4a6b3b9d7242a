/** Turns a request for an exercise into a task: an ending, a goal, a difficulty and a seed. */
import { armyValue } from "../../analysis/tactics.ts";
import { armiesOf, type Ending, pieceCount } from "../../chess/ending.ts";
import { Problem } from "../../problem.ts";
import { KNOWN_POSITIONS, MOST_PIECES_WITH_KNOWN_GOALS } from "./known-positions.ts";
import { SeededRandom } from "./random.ts";

export const GOALS = ["win", "draw"] as const;
export type Goal = (typeof GOALS)[number];

export const DIFFICULTIES = ["easy", "medium", "hard"] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];

/** The same task always gives the same exercise. The ending's first army is the player's. */
export interface Task {
  readonly ending: Ending;
  readonly goal: Goal;
  readonly difficulty: Difficulty;
  readonly seed: number;
}

export type TaskRequest = { readonly [Name in keyof Task]: Task[Name] | undefined };

/** These are all embedded, so a seed alone gives the same exercise whatever other tables are installed. */
const DEFAULT_ENDINGS: Record<Goal, readonly Ending[]> = {
  win: ["KPvK", "KPvKP", "KPPvK", "KRvKP", "KQvKP", "KQvKR", "KRvKN", "KRvKB", "KBPvK"],
  draw: ["KvKP", "KPvKP", "KPvKR", "KNvKP", "KBvKR", "KNvKR"],
};

/** Random seeds are short enough to copy from a worksheet. */
const RANDOM_SEEDS = 1_000_000;

export const randomSeed = (): number => Math.floor(Math.random() * RANDOM_SEEDS);

/** The tasks that meet the request, to be tried in turn. The seed decides whatever the request leaves open. */
export function tasksFor(request: TaskRequest): Task[] {
  const seed = request.seed ?? randomSeed();
  const random = new SeededRandom(seed);
  const [randomGoal, randomDifficulty] = [random.pick(GOALS), random.pick(DIFFICULTIES)];
  const difficulty = request.difficulty ?? randomDifficulty;
  const ending = request.ending ?? random.pick(DEFAULT_ENDINGS[request.goal ?? randomGoal]);
  const [own, other] = armiesOf(ending).map(armyValue) as [number, number];
  const likelier = own === other ? randomGoal : own > other ? "win" : "draw";
  const goals = request.goal ? [request.goal] : new Set([likelier, ...GOALS] as const);
  return [...goals].map((goal) => ({ ending, goal, difficulty, seed }));
}

/** Whether a search is worth starting. For an ending of more than four pieces, only the search can tell for sure. */
export function mayExist(task: Task): boolean {
  const { ending, goal } = task;
  return pieceCount(ending) > MOST_PIECES_WITH_KNOWN_GOALS
    ? !lacksAttacker(task)
    : KNOWN_POSITIONS[ending]?.[goal] !== undefined;
}

/** A win needs a piece to win with, and a draw needs a piece to defend against. */
function lacksAttacker({ ending, goal }: Task): boolean {
  return armiesOf(ending)[goal === "win" ? 0 : 1] === "K";
}

export function impossibleGoal(tasks: readonly Task[]): Problem {
  const task = tasks[0] as Task;
  const isOnly = tasks.length === 1;
  const cause =
    isOnly && lacksAttacker(task)
      ? `${task.goal === "win" ? "the player" : "the opponent"} has a bare king`
      : "a search finds no such position that is worth solving";
  const detail = `${task.ending} cannot have ${isOnly ? `the goal "${task.goal}"` : "either goal"}: ${cause}.`;
  return new Problem("not-covered", detail, { parameter: "goal" });
}
