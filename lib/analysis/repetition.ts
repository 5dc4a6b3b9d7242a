/**
 * Applies a game's history to the tables' values. A position that has stood twice is a draw, however far ahead it
 * lies, because the defender can claim the draw there. The same proof tells which winning moves make progress.
 */
import type { Chess } from "chessops/chess";
import type { Game } from "../chess/game.ts";
import { after, isZeroing, legalMoves, type Move } from "../chess/moves.ts";
import { FIFTY_MOVES, legalEnPassant } from "../chess/position.ts";
import type { RequestContext } from "./context.ts";
import {
  type DrawnPosition,
  DrawnPositions,
  isExact,
  type Line,
  type Measure,
  type UnprovenReason,
} from "./drawn-positions.ts";
import { findValue, localOnly, lookUp } from "./lookup.ts";
import type { RankedMove, Ranking } from "./ranking.ts";
import { NEVER } from "./retrograde.ts";
import type { Tablebase } from "./tablebase.ts";
import { bestOf, DRAW, type Dtz, isDecisive, isMated, type ProbeResult, type Value } from "./value.ts";

export const UNPROVEN_MESSAGES: Record<UnprovenReason, string> = {
  time: "The time ran out before it was proven that no repetition spoils the result.",
  "over-budget": "The service's budget is spent for now, so it is not proven that no repetition spoils the result.",
  "not-covered": "Only local tables can prove that no repetition spoils the result, and none holds this ending.",
};

/** How many repeated positions are worth asking a slow source about. A game has usually asked for them already. */
const MOST_SLOW_LOOKUPS = 8;
/** This bounds the memory of a proof whose time has no limit. */
const MOST_POSITIONS = 500_000;
/** Progress is a remark on a move and no verdict, so its proof gives up much sooner. */
const MOST_POSITIONS_FOR_PROGRESS = 12_000;

/** By a game's latest repeated position: the work so far, which serves every ply until another position repeats. */
const earlierWork = new WeakMap<Chess, DrawnPositions>();

interface RepeatedGame {
  readonly position: Chess;
  readonly moves: readonly Move[];
  /** The tables' values, which know nothing of the history. */
  readonly probed: ProbeResult;
  /** The positions that have stood twice, the latest first. There is at least one. */
  readonly repeated: readonly Chess[];
}

/** Proves every move's result and the best move's distances. The other distances are exact where that was cheap. */
export async function allowForRepetition(
  { position, moves, probed, repeated }: RepeatedGame,
  tablebases: readonly Tablebase[],
  context: RequestContext,
): Promise<{ probed: ProbeResult; unproven: UnprovenReason | undefined }> {
  if (moves.length === 0) return { probed, unproven: undefined };
  const latest = repeated[0] as Chess;
  let drawn = earlierWork.get(latest);
  // Two analyses of one game may run at once, and only one of them can go on with the earlier work.
  earlierWork.delete(latest);
  if (drawn?.drawn.length !== repeated.length) {
    const positions = await withValues(repeated, probed.after.some(isDecisive) ? tablebases : [], context);
    drawn = new DrawnPositions(positions, localOnly(tablebases), MOST_POSITIONS);
  }
  const lines = moves.map((move, index) => {
    const value = probed.after[index];
    return isDecisive(value) ? drawn.lineOf(position, move, value) : undefined;
  });
  const { unproven, dtm } = await proveLines(drawn, position, lines, context);
  if (drawn.drawn.every(({ value }) => value)) earlierWork.set(latest, drawn);

  const values = moves.map((move, index) => {
    const line = lines[index];
    if (line) return correctedValue(line, drawn.rounded);
    return drawn.includes(after(position, move)) ? DRAW : probed.after[index];
  });
  const own = bestOf(moves, values);
  return { probed: { own: isDecisive(own) && dtm ? { ...own, dtm } : own, after: values }, unproven };
}

/** `lines` has a gap for each move that is drawn or unknown. The result's `dtm` is that of the position itself. */
async function proveLines(
  drawn: DrawnPositions,
  position: Chess,
  lines: readonly (Line | undefined)[],
  context: RequestContext,
): Promise<{ unproven: UnprovenReason | undefined; dtm?: number | undefined }> {
  const limit = FIFTY_MOVES - position.halfmoves;
  const wins = lines.filter((line): line is Line => line?.winner === position.turn);
  const losses = lines.filter((line): line is Line => line !== undefined && line.winner !== position.turn);
  const fitsClock = ({ dtz }: Line) => dtz.most <= limit;
  const isLost = () => losses.length === lines.length && losses.every(fitsClock);
  const allExact = (measure: Measure) => () => losses.every((line) => isExact(line[measure]));

  // The quickest win comes first, so that there is a move to play if the time runs out.
  const stopped = await drawn.prove(context, async () => {
    await drawn.measure(wins, "dtz", () => wins.every(({ dtz }) => dtz.least > limit) || knowsQuickest(wins, "dtz"));
    await drawn.decide(wins, limit);
    await drawn.decide(losses, limit);
    if (isLost()) await drawn.measure(losses, "dtz", allExact("dtz"));
  });
  const isOpen = (line: Line) => line.dtz.least <= limit && !fitsClock(line);
  if (stopped === "not-covered") return { unproven: [...wins, ...losses].some(isOpen) ? stopped : undefined };
  if (stopped) return { unproven: stopped };

  const [won, lost] = [wins, losses].map((side) =>
    side.every(({ value }) => value.dtm !== undefined) ? side.filter(({ dtz }) => dtz.least !== NEVER) : [],
  ) as [Line[], Line[]];
  const stoppedMate = await drawn.prove(context, async () => {
    await drawn.measure(won, "dtm", () => !won.some(fitsClock) || knowsQuickest(won, "dtm"));
    await drawn.measure(lost, "dtm", () => !isLost() || allExact("dtm")());
  });
  const dtm = knowsQuickest(won, "dtm") ? Math.min(...won.map(({ dtm }) => dtm.most)) : undefined;
  return { unproven: stoppedMate === "not-covered" ? undefined : stoppedMate, dtm };
}

/** Whether one line's distance is exact, and every line that is not exact is known to be slower. */
function knowsQuickest(lines: readonly Line[], measure: Measure): boolean {
  const quickest = Math.min(...lines.map((line) => line[measure].most));
  return quickest !== NEVER && lines.every((line) => isExact(line[measure]) || line[measure].least > quickest);
}

/** The value of the position after a move, from the bounds that were proven for the move. */
function correctedValue({ move, value, dtz, dtm }: Line, rounded: boolean): Value {
  if (isZeroing(move) || isMated(value)) return value;
  if (dtz.least === NEVER) return DRAW;
  const plies = dtz.least - 1;
  const isDelayed = plies > value.dtz.plies;
  const corrected: Dtz =
    value.dtz.precision === "at-least"
      ? value.dtz
      : isExact(dtz)
        ? { plies, precision: isDelayed && rounded ? "rounded" : value.dtz.precision }
        : { plies, precision: "at-least", atMost: dtz.most - 1 + Number(rounded) };
  if (value.dtm === undefined || dtm.least === NEVER) return { ...value, dtz: corrected, dtm: undefined };
  if (isExact(dtm)) return { ...value, dtz: corrected, dtm: dtm.least - 1 };
  return { ...value, dtz: corrected, dtm: undefined, dtmAtLeast: dtm.least - 1 };
}

async function withValues(
  positions: readonly Chess[],
  tablebases: readonly Tablebase[],
  context: RequestContext,
): Promise<DrawnPosition[]> {
  const drawn: DrawnPosition[] = [];
  let lookups = MOST_SLOW_LOOKUPS;
  for (const position of positions) {
    // No move with a value keeps castling rights, so none can lead back to a position that has them.
    if (position.castles.castlingRights.nonEmpty()) {
      drawn.push({ position, value: DRAW });
      continue;
    }
    let value: Value | undefined = (await findValue(position, localOnly(tablebases), context))?.value;
    if (!value && tablebases.length > 0 && lookups-- > 0 && context.timeLeft() > 0) {
      const { probed, problem } = await lookUp(position, legalMoves(position), tablebases, context);
      value = probed.own;
      if (problem) lookups = 0;
    }
    drawn.push({ position, value });
  }
  return drawn;
}

export interface ProgressQuestion {
  readonly game: Game;
  readonly ply: number;
  /** The analysis of the position at that ply. */
  readonly ranking: Ranking;
  /** The moves to ask about. By default these are all the moves of the ranking. */
  readonly moves?: readonly RankedMove[];
}

/**
 * Tells for each move whether it still wins if the present position counts as a draw. The answer is false for a win
 * that only wastes time, and undefined for a move that is no sure win or where the proof was too long. Only local
 * tables are asked.
 */
export async function whichMakeProgress(
  { game, ply, ranking, moves = ranking.moves }: ProgressQuestion,
  tablebases: readonly Tablebase[],
  context: RequestContext,
): Promise<(boolean | undefined)[]> {
  const position = game.positionAt(ply);
  const local = localOnly(tablebases);
  const repeated = game.repeatedBy(ply);
  // After a repetition the ranking's values are corrected ones, and the proof has to start from those of the tables.
  const tableValue = async (of: Chess, ranked: Value | undefined) =>
    repeated.length > 0 ? (await findValue(of, local, context))?.value : ranked;
  const positions = await withValues(repeated, local, context);
  // A position with castling rights or an en passant capture cannot come again.
  if (position.castles.castlingRights.isEmpty() && legalEnPassant(position) === undefined) {
    positions.push({ position, value: await tableValue(position, ranking.value) });
  }
  const drawn = new DrawnPositions(positions, local, MOST_POSITIONS_FOR_PROGRESS);

  const lines = new Map<RankedMove, Line>();
  for (const entry of moves) {
    if (entry.category !== "win" || isZeroing(entry.move)) continue;
    const value = await tableValue(after(position, entry.move), entry.after);
    if (isDecisive(value)) lines.set(entry, drawn.lineOf(position, entry.move, value));
  }
  const limit = FIFTY_MOVES - position.halfmoves;
  await drawn.prove(context, () => drawn.decide([...lines.values()], limit));
  return moves.map((entry) => {
    const line = lines.get(entry);
    if (!line) return entry.category === "win" && isZeroing(entry.move) ? true : undefined;
    if (line.dtz.least > limit) return false;
    const isOnTime = line.dtz.most === line.value.dtz.plies + 1 && repeated.length === 0;
    return isOnTime || line.dtz.most + Number(drawn.rounded) <= limit ? true : undefined;
  });
}
