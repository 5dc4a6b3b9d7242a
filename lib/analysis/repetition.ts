// Applies a game's history to the tables' values. A position that has stood twice is a draw, however far ahead it
// lies, because the defender can claim the draw there. The same proof tells which winning moves make progress.

import type { Chess } from "chessops/chess";
import type { Game } from "../chess/game.ts";
import { after, isZeroing, legalMoves, type Move } from "../chess/moves.ts";
import { FIFTY_MOVES, legalEnPassant } from "../chess/position.ts";
import type { RequestContext } from "./context.ts";
import {
  type Candidate,
  type Distance,
  type DrawnPosition,
  DrawnPositions,
  isExact,
  type UnprovenReason,
} from "./drawn-positions.ts";
import { findValue, localOnly, lookUp } from "./lookup.ts";
import type { RankedMove, Ranking } from "./ranking.ts";
import { type Bounds, NEVER } from "./retrograde.ts";
import type { Tablebase } from "./tablebase.ts";
import { bestOf, DRAW, type Dtz, isComplete, isDecisive, isMated, type ProbeResult, type Value } from "./value.ts";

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
/** Where so many of the quickest wins have no quick proof, the full proof takes over. */
const MOST_DETOURS = 4;

/** By a game's latest repeated position: the work so far, which serves every ply until another position repeats. */
const earlierWork = new WeakMap<Chess, DrawnPositions>();

interface RepeatedGame {
  readonly position: Chess;
  readonly moves: readonly Move[];
  /** The tables' values, which know nothing of the history. */
  readonly probed: ProbeResult;
  /** The positions that have stood twice, the latest first. There is at least one. */
  readonly repeated: readonly Chess[];
  /** The move that the game went on with, if it did. */
  readonly played?: Move | undefined;
}

/** Proves every move's result and the best move's distances. The other distances are exact where that was cheap. */
export async function allowForRepetition(
  { position, moves, probed, repeated, played }: RepeatedGame,
  tablebases: readonly Tablebase[],
  context: RequestContext,
): Promise<{ probed: ProbeResult; whyUnproven: UnprovenReason | undefined }> {
  if (moves.length === 0) return { probed, whyUnproven: undefined };
  const latest = repeated[0] as Chess;
  let drawn = earlierWork.get(latest);
  // Two analyses of one game may run at once, and only one of them can go on with the earlier work.
  earlierWork.delete(latest);
  if (!drawn) {
    const positions = await withValues(repeated, probed.after.some(isDecisive) ? tablebases : [], context);
    drawn = new DrawnPositions(positions, localOnly(tablebases), MOST_POSITIONS);
  }
  const candidates = moves.map((move, index) => {
    const value = probed.after[index];
    return isDecisive(value) ? drawn.candidate(position, move, value) : undefined;
  });
  const split = splitByWinner(candidates, position);
  const { resultsOnly } = context;
  const isSettled = resultsOnly && (await proveByDetours(drawn, split, played, context));
  let whyUnproven = isSettled ? undefined : await proveResults(drawn, split, context);
  if (!resultsOnly) whyUnproven ??= await proveMate(drawn, split, context);
  if (drawn.drawn.every(({ value }) => value)) earlierWork.set(latest, drawn);

  const knowsMate = !whyUnproven && haveDtm(split.wins) && knowsQuickestMate(split);
  const values = moves.map((move, index) => {
    const candidate = candidates[index];
    if (!candidate) return drawn.includes(after(position, move)) ? DRAW : probed.after[index];
    return correctedValue(candidate, drawn.rounded, knowsMate && candidate.winner === position.turn);
  });
  let own = bestOf(moves, values);
  if (knowsMate && isComplete(probed) && isDecisive(own)) own = { ...own, dtm: quickest(split.wins, "dtm") };
  return { probed: { own, after: values }, whyUnproven };
}

/** The moves that win and lose by the tables. */
interface WinsAndLosses {
  readonly wins: readonly Candidate[];
  readonly losses: readonly Candidate[];
  /** The plies that the 50-move rule leaves. */
  readonly limit: number;
  /** Whether every move is proven to lose. Then the best move is the slowest, and all distances are needed. */
  isLost(): boolean;
}

/** `candidates` has a gap for each move that is drawn or unknown. */
function splitByWinner(candidates: readonly (Candidate | undefined)[], { turn, halfmoves }: Chess): WinsAndLosses {
  const limit = FIFTY_MOVES - halfmoves;
  const decisive = candidates.filter((candidate) => candidate !== undefined);
  const losses = decisive.filter(({ winner }) => winner !== turn);
  const isLost = () => losses.length === candidates.length && losses.every(({ dtz }) => dtz.most <= limit);
  return { wins: decisive.filter(({ winner }) => winner === turn), losses, limit, isLost };
}

/** Whether quick proofs settle every loss, the move that was played, and one win or else that there is none. */
async function proveByDetours(
  drawn: DrawnPositions,
  { wins, losses, limit }: WinsAndLosses,
  played: Move | undefined,
  context: RequestContext,
): Promise<boolean> {
  let isSettled = false;
  await drawn.prove(context, async () => {
    const playedWins = wins.filter(({ move }) => move.uci === played?.uci);
    for (const candidate of [...playedWins, ...losses]) if (!(await drawn.findDetour(candidate, limit))) return;
    const quickestFirst = wins.filter(({ dtz }) => dtz.least <= limit).sort((a, b) => a.dtz.least - b.dtz.least);
    for (const candidate of quickestFirst.slice(0, MOST_DETOURS)) {
      if (await drawn.findDetour(candidate, limit)) break;
    }
    isSettled = quickestFirst.length === 0 || quickestFirst.some(({ dtz }) => dtz.most < limit);
  });
  return isSettled;
}

/** Proves every result and the best DTZ. The quickest win comes first, so that there is a move if the time runs out. */
async function proveResults(
  drawn: DrawnPositions,
  { wins, losses, limit, isLost }: WinsAndLosses,
  context: RequestContext,
): Promise<UnprovenReason | undefined> {
  const stopped = await drawn.prove(context, async () => {
    const areTooSlow = () => wins.every(({ dtz }) => dtz.least > limit);
    await drawn.findDistances(wins, "dtz", () => knowsQuickest(wins, "dtz") || areTooSlow());
    await drawn.findResults(wins, limit);
    await drawn.findResults(losses, limit);
    await drawn.findDistances(losses, "dtz", () => !isLost());
  });
  const isOpen = ({ dtz }: Candidate) => dtz.least <= limit && dtz.most > limit;
  return stopped === "not-covered" && !wins.some(isOpen) && !losses.some(isOpen) ? undefined : stopped;
}

/** Proves the best DTM. Where no local table has DTM, the distance just stays unknown. */
async function proveMate(
  drawn: DrawnPositions,
  split: WinsAndLosses,
  context: RequestContext,
): Promise<UnprovenReason | undefined> {
  const { wins, losses, limit, isLost } = split;
  const stopped = await drawn.prove(context, async () => {
    const isWon = wins.some(({ dtz }) => dtz.most <= limit);
    if (haveDtm(wins)) await drawn.findDistances(wins, "dtm", () => !isWon || knowsQuickestMate(split));
    if (haveDtm(losses)) await drawn.findDistances(losses, "dtm", () => !isLost());
  });
  return stopped === "not-covered" ? undefined : stopped;
}

function haveDtm(candidates: readonly Candidate[]): boolean {
  return candidates.every(({ value }) => value.dtm !== undefined);
}

/** The position's DTM ignores the 50-move rule, but the move to play must obey it. So there may be two to find. */
function knowsQuickestMate({ wins, limit }: WinsAndLosses): boolean {
  const inTime = wins.filter(({ dtz }) => dtz.most <= limit);
  return knowsQuickest(wins, "dtm") && (inTime.length === 0 || knowsQuickest(inTime, "dtm"));
}

function quickest(candidates: readonly Candidate[], distance: Distance): number {
  return Math.min(...candidates.map((candidate) => candidate[distance].most));
}

/** Whether one move's distance is exact, and every move that is not exact is known to be slower. */
function knowsQuickest(candidates: readonly Candidate[], distance: Distance): boolean {
  const plies = quickest(candidates, distance);
  return plies !== NEVER && candidates.every(({ [distance]: bounds }) => isExact(bounds) || bounds.least > plies);
}

/** The value of the position after a move. `isSlower` says that a DTM which is not exact is proven not to be the best. */
function correctedValue({ move, value, dtz, dtm }: Candidate, rounded: boolean, isSlower: boolean): Value {
  if (isZeroing(move) || isMated(value)) return value;
  if (dtz.least === NEVER || dtm.least === NEVER) return DRAW;
  const hasDtm = value.dtm !== undefined && isExact(dtm);
  return {
    ...value,
    dtz: correctedDtz(value.dtz, dtz, rounded),
    dtm: hasDtm ? dtm.least - 1 : undefined,
    dtmAtLeast: isSlower && !hasDtm ? dtm.least - 1 : undefined,
  };
}

/** The bounds count the move itself, and the result does not. */
function correctedDtz(table: Dtz, bounds: Bounds, rounded: boolean): Dtz {
  const plies = bounds.least - 1;
  if (table.precision === "at-least" || bounds.most - 1 === table.plies) return table;
  if (isExact(bounds)) return { plies, precision: rounded ? "rounded" : "exact" };
  return { plies, precision: "at-least", atMost: bounds.most - 1 + Number(rounded) };
}

/** Looks up the tables' values of the repeated positions. A slow source is asked only a few times. */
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

  const candidates = new Map<RankedMove, Candidate>();
  for (const entry of moves) {
    if (entry.category !== "win" || isZeroing(entry.move)) continue;
    const value = await tableValue(after(position, entry.move), entry.after);
    if (isDecisive(value)) candidates.set(entry, drawn.candidate(position, entry.move, value));
  }
  const limit = FIFTY_MOVES - position.halfmoves;
  await drawn.prove(context, () => drawn.findResults([...candidates.values()], limit));
  return moves.map((entry) => {
    const candidate = candidates.get(entry);
    if (!candidate) return entry.category === "win" && isZeroing(entry.move) ? true : undefined;
    if (candidate.dtz.least > limit) return false;
    const isOnTime = candidate.dtz.most === candidate.value.dtz.plies + 1 && repeated.length === 0;
    return isOnTime || candidate.dtz.most + Number(drawn.rounded) <= limit ? true : undefined;
  });
}
