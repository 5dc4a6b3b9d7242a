import { isConversion, type Move } from "../chess/moves.ts";
import { CATEGORIES, type Category, moveCategory, positionCategory } from "./category.ts";
import { DRAW, isComplete, isDecisive, isMated, type ProbeResult, type Value, valueOfMove } from "./value.ts";

/** From the mover's view. */
export interface Verdict {
  readonly category: Category;
  readonly value: Value | undefined;
}

export interface RankedMove extends Verdict {
  readonly move: Move;
  /** The opponent's value after it. */
  readonly after: Value | undefined;
  category: Category;
  /** The measure that orders the moves of its category. Less is better. */
  distance: number;
}

export interface Ranking extends Verdict {
  /** Best first. */
  readonly moves: readonly RankedMove[];
  /** Whether every move has a verdict. */
  readonly complete: boolean;
  /** Whether the position's verdict is proven. One sure win proves it, whatever the other moves are worth. */
  readonly exact: boolean;
}

/** Turns clock-free facts and a clock into verdicts, best move first. */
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

/** By a sure verdict: the category that rounding gives to moves that may deserve it. */
const LEFT_OPEN: Partial<Record<Category, Category>> = {
  win: "syzygy-win",
  "cursed-win": "syzygy-win",
  "blessed-loss": "syzygy-loss",
  loss: "syzygy-loss",
};

/** A sure verdict on the position can decide the moves that rounding left open. */
function settleRounding(ranked: RankedMove[], own: Category, clock: number): void {
  const leftOpen = LEFT_OPEN[own];
  const open = ranked.filter(({ category }) => category === leftOpen);
  if (open.length === 0) return;
  // The worse verdict holds for all of them. The better one holds for some move, which is not always known.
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
