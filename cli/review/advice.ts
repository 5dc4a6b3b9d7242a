/** Chooses the one command that would grade the most of the moves that a review had no table for. */
import { solveOrPull } from "../../lib/analysis/missing-tables.ts";
import { SOLVED_PIECES } from "../../lib/analysis/tablebase.ts";
import { type Ending, pieceCount, reachableFrom } from "../../lib/chess/ending.ts";

/** All the tables of this many pieces take about 1 GB, so they can be pulled together. */
const SMALL_PIECES = 5;
/** With all that it can turn into, an ending with more pieces can take terabytes. It is advised last. */
const HOME_PIECES = 6;

export interface Pull {
  readonly command: string;
  /** How many more moves the review would grade after it. */
  readonly moves: number;
}

/** `missing` has the number of moves for each ending. `tables` is the folder that the review was told to use. */
export function bestPull(missing: ReadonlyMap<Ending, number>, tables: string | undefined): Pull | undefined {
  const endings = [...missing.keys()];
  const upTo = (pieces: number): Ending[] => endings.filter((ending) => pieceCount(ending) <= pieces);
  const option = tables === undefined ? "" : ` --tables ${shellWord(tables)}`;
  const pull = (what: string, pieces: number, covered: readonly Ending[]): Pull => ({
    command: pieces <= SOLVED_PIECES ? solveOrPull(what + option) : `lucena tables pull ${what}${option}`,
    moves: covered.reduce((sum, ending) => sum + (missing.get(ending) ?? 0), 0),
  });
  const candidates = upTo(HOME_PIECES).length > 0 ? upTo(HOME_PIECES) : endings;
  const pulls = candidates.map((ending) => pull(ending, pieceCount(ending), reachableFrom([ending])));
  pulls.push(pull(`--pieces ${SMALL_PIECES}`, SMALL_PIECES, upTo(SMALL_PIECES)));
  const best = pulls.reduce((a, b) => (b.moves > a.moves ? b : a));
  return best.moves > 0 ? best : undefined;
}

function shellWord(text: string): string {
  return /^[\w./:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
