/**
 * Grades a move from the verdicts on all the moves of its position. It asks no table, so the page can call it on an
 * answer of `/next-move` and get the grade that the library gives.
 *
 *     gradeMove(await nextMove({ fen }), "c7c8q"); // { grade: "blunder", better: "c8=R", … }
 */
import { type Category, isBlunder, isDrawn, RESULT_RANGE } from "./category.ts";

export const GRADES = ["best", "good", "slower", "blunder"] as const;
export type Grade = (typeof GRADES)[number];

/** The verdict on one move, from the mover's view. */
export interface MoveVerdict {
  readonly uci: string;
  readonly san: string;
  readonly category: Category;
  /** Plies to mate, negative for the loser. So a smaller number is better for either side. */
  readonly dtm: number | null;
  /** Where a repetition leaves a win's `dtm` unknown: a proven lower bound. */
  readonly dtmAtLeast?: number | undefined;
  /** False for a win that is proven to be a waste of time. */
  readonly progress?: boolean | null | undefined;
}

/** The part of a `/next-move` answer that grading needs. */
export interface PositionVerdict {
  readonly exact: boolean;
  readonly dtm: number | null;
  /** Every legal move, best first. */
  readonly moves: readonly MoveVerdict[];
  /** Set when some move has no exact verdict. */
  readonly reason?: string | undefined;
}

export interface GradedMove {
  san: string;
  grade: Grade;
  /** For a slower move or a blunder: a move that is proven to be better, in SAN. */
  better: string | null;
  /** The verdicts on the position and on the move, from the mover's view. */
  before: Category;
  after: Category;
  /** Whether the move keeps the result and no other does. Null where that is not proven. */
  only: boolean | null;
}

/** Returns undefined if the verdicts prove too little for a grade. */
export function gradeMove(position: PositionVerdict, uci: string): GradedMove | undefined {
  const { exact, moves, reason } = position;
  const [first] = moves;
  const played = moves.find((move) => move.uci === uci);
  if (!exact || !first || !played || played.category === "unknown") return undefined;

  const [before, after] = [first.category, played.category];
  const only = isOnlyMove(played, moves);
  const graded = (grade: Grade, better?: MoveVerdict): GradedMove => {
    return { san: played.san, grade, better: better?.san ?? null, before, after, only };
  };
  if (isBlunder(before, after)) return graded("blunder", first);
  if (reason && (before.startsWith("maybe") || after.startsWith("maybe"))) return undefined;
  if (after !== before) return graded("slower", first);
  if (played.dtm === 1 || only || isDrawn(after)) return graded("best");

  const rivals = moves.filter((move) => move !== played && move.category === after);
  const better = provenBetter(played, rivals);
  if (better) return graded("slower", better);
  const knowsEveryMate = !reason && rivals.every(({ dtm }) => dtm !== null);
  return graded(played.dtm !== null && (knowsEveryMate || played.dtm === position.dtm) ? "best" : "good");
}

/** DTZ proves nothing here: the quickest way to a capture or pawn move is often a slow way to mate. */
function provenBetter(played: MoveVerdict, rivals: readonly MoveVerdict[]): MoveVerdict | undefined {
  const own = played.dtm ?? played.dtmAtLeast;
  const quicker = rivals.filter(({ dtm }) => dtm === 1 || (dtm !== null && own !== undefined && dtm < own));
  const [quickest] = quicker.sort((a, b) => Number(a.dtm) - Number(b.dtm));
  return quickest ?? (played.progress === false ? rivals.find(({ progress }) => progress !== false) : undefined);
}

function isOnlyMove(played: MoveVerdict, moves: readonly MoveVerdict[]): boolean | null {
  const [worst, best] = RESULT_RANGE[played.category];
  const others = moves.filter((move) => move !== played).map(({ category }) => RESULT_RANGE[category]);
  if (others.some(([theirWorst]) => theirWorst >= best)) return false;
  return others.every(([, theirBest]) => theirBest < worst) ? true : null;
}

/** A grade in words, such as "blunder: c8=R was better". */
export function describeReview(review: Omit<GradedMove, "san">): string {
  if (review.only) return "best, and the only move";
  return review.better === null ? review.grade : `${gradeInWords(review)}: ${review.better} was better`;
}

/** The word "slower" suits only a move that still wins. */
export function gradeInWords({ grade, before, after }: Omit<GradedMove, "san">): string {
  if (grade !== "slower") return grade;
  if (before !== after) return "weaker";
  return before.endsWith("win") ? "slower" : "loses sooner";
}
