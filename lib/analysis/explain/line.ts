/**
 * Plays the line that an explanation shows, and stops where its point can be seen. The moves are natural ones that keep
 * the result. Unlike moves in a game, they head straight for the point: nobody waits for a mistake.
 */
import type { Chess } from "chessops/chess";
import type { Color } from "chessops/types";
import { opposite } from "chessops/util";
import type { Game } from "../../chess/game.ts";
import { after, isConversion, type Move } from "../../chess/moves.ts";
import { analyse } from "../analyse.ts";
import type { RequestContext } from "../context.ts";
import { needsUnknownMove } from "../decisive-play.ts";
import { findValue, localOnly } from "../lookup.ts";
import { naturalMove } from "../natural-play.ts";
import { attackingKingDistance, attackScore, defenceScore } from "../placement.ts";
import { type Ranking, rankMoves } from "../ranking.ts";
import type { Sources } from "../sources.ts";
import { armyLead, capturesIn, exchangeAfter, materialGain, materialOutcome, threatenedMaterial } from "../tactics.ts";
import { isDecisive, isMated, type Value } from "../value.ts";
import { isPawnEnding, kingOf, kingSteps, Pawn } from "./geometry.ts";
import type { Result, Step } from "./idea.ts";
import { type Point, pointOf, standoffIn } from "./point.ts";
import { resultOf } from "./tables.ts";

export interface Line {
  readonly steps: readonly Step[];
  /** Missing where nothing is decided within the plies that were played. */
  readonly point: Point | undefined;
}

export interface LineRequest {
  readonly first: Move;
  /** The result of the first move, for the side that plays it. */
  readonly result: Result;
  /** The side that wins or, in a draw, would like to. */
  readonly attacker: Color;
  /** How many positions of the line a server may be asked about. */
  readonly requests: number;
}

/** How far the point of a win and of a draw is looked for. */
const MOST_PLIES = { decisive: 70, drawn: 24 };
/** A line without a point is cut to this length. */
const SAMPLE_PLIES = 6;
/** A mate within this many plies is played out, even where material could be won sooner. */
const NEAR_MATE = 7;
/** Drawing moves are scored in king steps, and a pawn of material is worth this many. */
const PAWN_SCORE = 20;

export async function playLine(
  start: Game,
  { first, result, attacker, requests }: LineRequest,
  sources: Sources,
  context: RequestContext,
): Promise<Line> {
  const game = start.fork();
  const local = { tablebases: localOnly(sources.tablebases) };
  const steps: Step[] = [];
  let requestsLeft = requests;
  for (let move: Move | undefined = first; move; ) {
    const before = game.position;
    game.play(move);
    steps.push({ before, move, san: game.sanAt(game.moves.length - 1), after: game.position });
    const point = pointOf(steps, game.status(), attacker, result !== 0);
    if (point?.kind === "repetition") return standoffIn(steps, attacker) ?? { steps, point };
    // A gain may be certain only a move after it was made, and that move shows nothing.
    const last = point?.kind === "gain" ? steps.findLastIndex((step) => isConversion(step.move)) : steps.length;
    if (point) return { steps: steps.slice(0, last + 1), point };
    if (steps.length >= MOST_PLIES[result === 0 ? "drawn" : "decisive"] || context.timeLeft() <= 0) break;

    const asksServer = requestsLeft > 0 && !(await findValue(game.position, local.tablebases, context));
    if (asksServer) requestsLeft--;
    const { ranking, whyUnproven } = await analyse(game, asksServer ? sources : local, context);
    const expected = steps.length % 2 === 0 ? result : -result;
    const isProven = !whyUnproven && resultOf(ranking.moves[0]?.category ?? "unknown") !== undefined;
    const isUsable = !needsUnknownMove(ranking) && (ranking.exact ? isProven : !whyUnproven && expected === 0);
    move = isUsable ? await nextMove(game, ranking, local, context) : undefined;
  }
  return (result === 0 && standoffIn(steps, attacker)) || { steps: steps.slice(0, SAMPLE_PLIES), point: undefined };
}

async function nextMove(
  game: Game,
  ranking: Ranking,
  sources: Sources,
  context: RequestContext,
): Promise<Move | undefined> {
  // The position is known to be drawn here, so a drawing move will do even where other moves have no verdict.
  if (ranking.category === "draw" || !ranking.exact) return directDrawingMove(game, ranking);
  if (ranking.category !== "loss") return directMove(game, ranking, sources, context);
  // The loser takes what is on offer, as a reader would ask why that fails, and gives no piece away to gain a move.
  const safe = ranking.moves.filter(({ move }) => !exchangeAfter(after(game.position, move), move).hangsPiece);
  const bait = safe.find(({ move }) => isFreeGain(game.position, move));
  return bait?.move ?? directMove(game, safe.length > 0 ? { ...ranking, moves: safe } : ranking, sources, context);
}

/** The natural move, except that a distant mate does not count: the nearest gain is what makes a win plain. */
export function directMove(game: Game, ranking: Ranking, sources: Sources, context: RequestContext): Promise<Move> {
  const { value, moves, category } = ranking;
  const { board, halfmoves } = game.position;
  const isOnlyMateLeft = board.pawn.isEmpty() && (board.white.size() === 1 || board.black.size() === 1);
  if (category === "draw" || !value?.dtm || value.dtm <= NEAR_MATE || isOnlyMateLeft) {
    return naturalMove(game, ranking, sources, context);
  }
  const probed = { own: withoutDtm(value), after: moves.map((entry) => withoutDtm(entry.after)) };
  const byDtz = rankMoves(
    moves.map(({ move }) => move),
    probed,
    halfmoves,
  );
  return naturalMove(game, byDtz, sources, context);
}

function withoutDtm(value: Value | undefined): Value | undefined {
  return isDecisive(value) && !isMated(value) ? { outcome: value.outcome, dtz: value.dtz } : value;
}

function isFreeGain(position: Chess, move: Move): boolean {
  const gains = move.promotion ? move.promotion === "queen" : move.captured !== undefined;
  return gains && exchangeAfter(after(position, move), move).lost === 0;
}

function directDrawingMove(game: Game, { moves }: Ranking): Move | undefined {
  const { position } = game;
  const attacks = armyLead(position.board, position.turn) >= 0;
  const [first, ...others] = moves
    .filter(({ category }) => category === "draw")
    .map(({ move }) => ({ move, score: drawingScore(game, move, attacks) }))
    .sort((a, b) => b.score - a.score);
  // Looking for forks and skewers is slow, so it is done only for the moves that are about as good as the first.
  const allowsTactic = ({ move }: { move: Move }): boolean =>
    threatenedMaterial(after(position, move)) > materialGain(move) - materialOutcome(position, move);
  if (!first || !allowsTactic(first)) return first?.move;
  return (others.find((other) => other.score > first.score - PAWN_SCORE && !allowsTactic(other)) ?? first).move;
}

/** Both sides keep their material and push their pawns. */
function drawingScore(game: Game, move: Move, attacks: boolean): number {
  const { position } = game;
  const next = after(position, move);
  const material = PAWN_SCORE * materialOutcome(position, move) + materialGain(move);
  const push = move.piece === "pawn" && !outrunsKing(position, move) ? 4 : 0;
  const endsGame = !next.hasDests() || next.isInsufficientMaterial();
  return (
    material + push + (attacks ? attackingScore(game, move, next, endsGame) : defendingScore(game, next, endsGame))
  );
}

/** A pawn that has the other king in its path should wait for its own king. */
function outrunsKing({ board, turn }: Chess, { from }: Move): boolean {
  const pawn = new Pawn(from, turn);
  return pawn.hasAhead(kingOf(board, opposite(turn)), 1) && pawn.rankOf(kingOf(board, turn)) < pawn.rank;
}

/** The stronger side tries everything before it accepts the draw. It would sooner give up a rook than repeat moves. */
function attackingScore(game: Game, move: Move, next: Chess, endsGame: boolean): number {
  const { board, turn: defender } = next;
  const repeats = game.visitsTo(next) > 0 || game.moves.some(({ uci }) => uci === move.uci);
  const queen = board.pieces(opposite(defender), "queen").first();
  // A queen makes progress by closing in on the king, whereas a rook's checks only pass the time.
  const pressure = queen === undefined ? -Number(next.isCheck()) : -kingSteps(queen, kingOf(board, defender));
  const impatience = move.piece === "pawn" && isPawnEnding(board) ? 4 * game.position.halfmoves : 0;
  const offersTrade = capturesIn(next).some(({ captured }) => captured !== "pawn");
  const reluctance =
    (offersTrade ? PAWN_SCORE / 4 : 0) + (repeats ? 5 * PAWN_SCORE : 0) + (endsGame ? PAWN_SCORE / 2 : 0);
  return attackScore(board, opposite(defender)) + pressure + impatience - reluctance;
}

/** The weaker side takes a draw that is offered, keeps its king at its post, and keeps the other king out. */
function defendingScore(game: Game, next: Chess, endsGame: boolean): number {
  const { board, turn: attacker } = next;
  const king = kingOf(board, attacker);
  const keptOut = Math.min(...[king, ...next.dests(king)].map((to) => attackingKingDistance(board, attacker, to)));
  const draw = endsGame ? PAWN_SCORE / 2 : Number(next.isCheck()) + 2 * game.visitsTo(next);
  return defenceScore(board, attacker) + keptOut + draw;
}
