/**
 * Turns a pattern on the board into an idea. A pattern looks at one position, and says in a clause how it helps one
 * side. This module decides where to look: at the position, along its line and, for a mistake, at what was missed.
 */
import type { Chess } from "chessops/chess";
import type { Color, Square } from "chessops/types";
import { COLORS } from "chessops/types";
import { opposite } from "chessops/util";
import { after, isConversion, legalMoves, type Move } from "../../chess/moves.ts";
import { SIDE_NAMES } from "../../chess/position.ts";
import { withPieceMoved } from "../map.ts";
import {
  arrow,
  type Idea,
  type IdeaFinder,
  isMistake,
  type Result,
  type Situation,
  type Step,
  type Tables,
} from "./idea.ts";
import { writeLine } from "./phrases.ts";

/** A position, seen by the side that a pattern would help. That side need not be the one to move. */
export interface View {
  readonly position: Chess;
  readonly side: Color;
  /** For `side`. It is never a loss. */
  readonly result: Result;
  /** The names of `side` and of its opponent. */
  readonly us: string;
  readonly them: string;
  /** The move that has just been played, where there is one. */
  readonly move: Move | undefined;
  readonly tables: Tables;
  /** Whether it shows what the side had, or could have had, in place of its mistake. */
  readonly isMissed?: true;
  /** Asks only whether the pattern is on the board, and not whether it decides. */
  readonly isUntested?: true;
}

export interface Sighting {
  /** A clause in the present tense that can follow "Now ". It has no final full stop. */
  readonly text: string;
  readonly squares: readonly Square[];
  readonly arrows?: readonly string[];
}

export type Pattern = (view: View) => Sighting | undefined | Promise<Sighting | undefined>;

/** A view, with the words that lead up to it and the arrows of the moves that do. */
interface Place {
  readonly view: View;
  readonly lead: string;
  /** How many plies it lies ahead of the situation's position. */
  readonly plies: number;
  readonly arrows: readonly string[];
}

/** A move and its reply. A diagram of the position cannot show a pattern that lies further ahead. */
export const NEAR_PLIES = 2;
export const FARTHEST_PLIES = 12;
/** A pattern is no reason if the line wins a piece or mates within this many plies of it. */
const TACTIC_PLIES = 4;
/** Without tables to ask, a draw at a higher halfmove clock may be the work of the 50-move rule. */
const FRESH_CLOCK = 30;

/** `reach` is how many plies of the line are searched for the pattern. */
export function principle(name: string, pattern: Pattern, reach = NEAR_PLIES): IdeaFinder {
  return async (situation) => {
    for (const place of placesOf(situation)) {
      const seen = place.plies <= reach && (await pattern(place.view));
      if (!seen || !isQuiet(place.view.position) || !(await isOnMerit(place.view))) continue;
      const found = place.view.isMissed ? await whatIsMissed(situation, pattern, place, seen) : worded(place, seen);
      if (found) return { name, ...found };
    }
    return undefined;
  };
}

function worded({ lead, plies, arrows }: Omit<Place, "view">, seen: Sighting): Omit<Idea, "name"> {
  const text = `${lead ? lead + seen.text : seen.text.replace(/^./, (letter) => letter.toUpperCase())}.`;
  if (plies > NEAR_PLIES) return { text, squares: [], arrows: [] };
  return { text, squares: seen.squares, arrows: [...arrows, ...(seen.arrows ?? [])] };
}

/** A right move's pattern is a reason only if the mistake lacks it. If it is there already, the mistake gives it up. */
async function whatIsMissed(
  situation: Situation,
  pattern: Pattern,
  place: Place,
  seen: Sighting,
): Promise<Omit<Idea, "name"> | undefined> {
  const { position, tried } = situation;
  if (
    !tried ||
    (await pattern({ ...place.view, position: after(position, tried.move), move: tried.move, isUntested: true }))
  ) {
    return undefined;
  }
  const standing = await pattern({ ...place.view, position, move: undefined });
  if (!standing) return worded(place, seen);
  const text = `${standing.text}. ${tried.san} gives that up`;
  return worded({ ...place, lead: "As things stand, " }, { ...standing, text });
}

/** All the principles look at the same places, so they are listed once for each situation. */
const places = new WeakMap<Situation, Place[]>();

function placesOf(situation: Situation): Place[] {
  const list = isMistake(situation) ? placesOfMistake : placesOfPlay;
  const found = places.get(situation) ?? list(situation).filter(({ view }) => view.result >= 0);
  places.set(situation, found);
  return found;
}

function placesOfPlay(situation: Situation): Place[] {
  const { position, result, line, tried } = situation;
  if (hasTactic(line)) return [];
  const now = COLORS.map((side) => ({
    view: viewOf(situation, position, side, result),
    lead: "",
    plies: 0,
    arrows: [],
  }));
  return [...(tried ? [] : now), ...placesInLine(situation, result)];
}

/** What the mistake allows at once comes first, then what it misses, and then what it leads to. */
function placesOfMistake(situation: Situation): Place[] {
  const { position, result, line, tried, moves } = situation;
  if (tried?.result === undefined || hasTactic(line.slice(1))) return [];
  const side = position.turn;
  const view = viewOf(situation, after(position, tried.move), opposite(side), tried.result, tried.move);
  const allowed = placesInLine(situation, tried.result).filter((place) => place.view.side !== side);
  const missed = moves
    .filter((option) => option.result === result && !isConversion(option.move))
    .map(
      ({ move, san }): Place => ({
        view: { ...viewOf(situation, after(position, move), side, result, move), isMissed: true },
        lead: `${san} was right, because then `,
        plies: 1,
        arrows: [arrow("G", move)],
      }),
    );
  // The right moves may leave a pattern for a moment, as a check does. They keep it if it is another man's.
  const isOtherMan = missed.length > 0 && missed.every((place) => place.view.move?.from !== tried.move.from);
  if (isOtherMan) {
    missed.push({
      view: { ...viewOf(situation, position, side, result), isMissed: true },
      lead: "",
      plies: 0,
      arrows: [],
    });
  }
  const isNear = ({ plies }: Place): boolean => plies <= NEAR_PLIES;
  const now = { view, lead: "Now ", plies: 1, arrows: [] };
  return [now, ...allowed.filter(isNear), ...missed, ...allowed.filter((place) => !isNear(place))];
}

/** The position after each move of the line, as the side that made the move sees it. */
function placesInLine(situation: Situation, result: Result): Place[] {
  const { line } = situation;
  return line.slice(0, FARTHEST_PLIES).flatMap((step, index) => {
    const { before, move, after: position } = step;
    if (hasTactic(line, index + 1 + TACTIC_PLIES)) return [];
    const view = viewOf(situation, position, before.turn, result, move);
    return {
      view,
      lead: leadTo(step, index, situation),
      plies: index + 1,
      arrows: [arrow(index === 0 ? "G" : "R", move)],
    };
  });
}

function leadTo(step: Step, index: number, situation: Situation): string {
  if (index === 0) return situation.tried ? "Now " : `The point of ${step.san} is that `;
  if (index >= NEAR_PLIES) return `Later in the line, after ${writeLine([step])}, `;
  return isMistake(situation) ? `It allows ${step.san}, and then ` : `With the reply ${writeLine([step])}, `;
}

/** `result` is for the side that is to move in the situation. */
function viewOf(situation: Situation, position: Chess, side: Color, result: Result, move?: Move): View {
  const own = side === situation.position.turn ? result : negated(result);
  const [us, them] = [SIDE_NAMES[side], SIDE_NAMES[opposite(side)]];
  return { position, side, result: own, us, them, move, tables: situation.tables };
}

const negated = (result: Result): Result => (0 - result) as Result;

/** Whether a line soon mates or takes a piece. A pawn that is taken as it queens still counts as a pawn. */
export function hasTactic(line: readonly Step[], plies = TACTIC_PLIES): boolean {
  return line.slice(0, plies).some(({ move, san }, index) => {
    const takesPiece = move.captured && move.captured !== "pawn" && !line[index - 1]?.move.promotion;
    return takesPiece || san.endsWith("#");
  });
}

/** Whether the game goes on, and the side to move can take nothing for free. */
export function isQuiet(position: Chess): boolean {
  const moves = legalMoves(position);
  const isFree = (move: Move): boolean => !legalMoves(after(position, move)).some(({ to }) => to === move.to);
  return moves.length > 0 && !moves.some((move) => move.captured && isFree(move));
}

/** Whether the board alone gives the result, and not the halfmove clock or a repetition. */
async function isOnMerit(view: View): Promise<boolean> {
  const known = await resultIn(view, view.position);
  return known === undefined ? view.result !== 0 || view.position.halfmoves <= FRESH_CLOCK : known === view.result;
}

/** The result for the view's side in another position, on a fresh clock. */
export async function resultIn(
  { side, tables }: Pick<View, "side" | "tables">,
  position: Chess | undefined,
): Promise<Result | undefined> {
  if (!position) return undefined;
  const fresh = position.halfmoves === 0 ? position : Object.assign(position.clone(), { halfmoves: 0 });
  const result = await tables.result(fresh);
  return result === undefined || position.turn === side ? result : negated(result);
}

/** Whether the tables prove that the view's side would do worse in another position. */
export async function isWorse(view: View, position: Chess | undefined): Promise<boolean> {
  return ((await resultIn(view, position)) ?? view.result) < view.result;
}

/** Whether the result hangs on where a man stands: on most of the other squares given, the view's side does worse. */
export async function hangsOn(view: View, man: Square, others: readonly Square[]): Promise<boolean> {
  if (view.isUntested) return true;
  let balance = 0;
  for (const [index, square] of others.entries()) {
    if (Math.abs(balance) > others.length - index) break;
    const moved = withPieceMoved(view.position, man, square);
    // A man that is put where it takes or is taken proves nothing about the pattern.
    if (moved && isQuiet(moved)) balance += (await isWorse(view, moved)) ? 1 : -1;
  }
  return balance > 0;
}

/** The moves that keep the result. There are none unless some other move exists, and all others are proven worse. */
export function onlyMoves({ moves, result }: Situation): Situation["moves"] {
  const good = moves.filter((option) => option.result === result);
  return good.length < moves.length && moves.every((option) => option.result !== undefined) ? good : [];
}
