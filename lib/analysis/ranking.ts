// Ranks the legal moves by their values and the halfmove clock. It asks no tablebase, so every source's answers are
// ordered by the same rules: first by category, and then by distance.

import { isConversion, type Move } from "../chess/moves.ts";
import { CATEGORIES, type Category, moveCategory, positionCategory } from "./category.ts";
import { DRAW, isComplete, isDecisive, isMated, type ProbeResult, type Value, valueOfMove } from "./value.ts";

/** What a position or a move is worth to the side to move. */
export interface Verdict {
  readonly category: Category;
  readonly value: Value | undefined;
}

export interface RankedMove extends Verdict {
  readonly move: Move;
  /** The opponent's value after the move. */
  readonly after: Value | undefined;
  category: Category;
  /** Orders the moves of one category, the least first. It is negative for a loss. */
  distance: number;
}

export interface Ranking extends Verdict {
  /** The best move comes first. */
  readonly moves: readonly RankedMove[];
  /** Whether every move has a verdict. */
  readonly complete: boolean;
  /** Whether the position's verdict is proven. One sure win proves it, whatever the other moves are worth. */
  readonly exact: boolean;
}

/** Gives every move its category at this halfmove clock, and sorts the moves. */
export function rankMoves(moves: readonly Move[], probed: ProbeResult, clock: number): Ranking {
  const judged = moves.map((move, index): RankedMove => {
    const after = probed.after[index];
    const value = isDecisive(after) ? valueOfMove(move, after) : after && DRAW;
    return { move, after, value, category: moveCategory(value, clock), distance: 0 };
  });
  const own = positionCategory(probed.own, clock);
  settleRounding(judged, own, clock);
  const ranked = bestFirst(judged);
  const category = ranked[0]?.category ?? own;
  const complete = isComplete(probed);
  return { category, value: probed.own, moves: ranked, complete, exact: complete || category === "win" };
}

/** The same ranking, led by another of its equally good moves. */
export function withFirst(ranking: Ranking, first: RankedMove): Ranking {
  return { ...ranking, moves: [first, ...ranking.moves.filter((entry) => entry !== first)] };
}

/** By a certain category: the one that a move gets instead where a rounded distance falls on the 50-move limit. */
const UNCERTAIN_FORM: Partial<Record<Category, Category>> = {
  win: "syzygy-win",
  "cursed-win": "syzygy-win",
  "blessed-loss": "syzygy-loss",
  loss: "syzygy-loss",
};

/** Where the position's own category is certain, it can settle the moves that rounding left uncertain. */
function settleRounding(ranked: RankedMove[], own: Category, clock: number): void {
  const uncertain = UNCERTAIN_FORM[own];
  const open = ranked.filter(({ category }) => category === uncertain);
  if (open.length === 0) return;
  // If the position has the worse of the two possible categories, so have all these moves. If it has the better one,
  // some move must earn it. We know which if there is only one, and at clock 0 Syzygy's rounding never matters.
  const holdsForAll = own === "cursed-win" || own === "loss";
  const mustBeThese = (open.length === 1 || clock === 0) && !ranked.some(({ category }) => category === own);
  if (holdsForAll || mustBeThese) for (const entry of open) entry.category = own;
}

function bestFirst(judged: readonly RankedMove[]): RankedMove[] {
  const groups: RankedMove[][] = CATEGORIES.map(() => []);
  for (const entry of judged) groups[CATEGORIES.indexOf(entry.category)]?.push(entry);
  const ranked: RankedMove[] = [];
  for (const group of groups) if (group.length > 0) ranked.push(...byDistance(group));
  return ranked;
}

/** Orders a category by `dtm` if all its moves have one, and else by `dtz`, or by `dtc` where that knows more. */
function byDistance(group: RankedMove[]): RankedMove[] {
  if (!isDecisive(group[0]?.value)) return group;
  const knowsOnlyDtc = ({ after }: RankedMove) => isDecisive(after) && after.dtc && after.dtz.precision === "at-least";
  const measure = group.every(({ value }) => value?.dtm ?? value?.dtmAtLeast)
    ? dtmOf
    : group.some(knowsOnlyDtc)
      ? dtcOf
      : dtzOf;
  const sign = group[0].value.outcome === "win" ? 1 : -1;
  for (const entry of group) entry.distance = isMated(entry.after) ? 0 : sign * measure(entry);
  return group.sort((a, b) => a.distance - b.distance || sign * (dtzOf(a) - dtzOf(b)));
}

const UNMEASURED = 10_000;

const dtmOf = ({ value }: RankedMove): number => value?.dtm ?? value?.dtmAtLeast ?? UNMEASURED;
const dtzOf = ({ value }: RankedMove): number => (isDecisive(value) ? value.dtz.plies : UNMEASURED);
const dtcOf = ({ move, after }: RankedMove): number => (isConversion(move) ? 1 : 1 + (after?.dtc ?? UNMEASURED));
