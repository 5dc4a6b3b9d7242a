/**
 * Chooses a move in a won or lost position whose tables give no distance to mate, as Syzygy files do not.
 *
 * Such tables count only to the next capture or pawn move (DTZ). Following that count wins, but looks absurd: the
 * winner gives a queen away to reset the count, and the loser refuses to take it. So the tables say which moves are
 * safe, and a look at mates, material and placement chooses among those. No further position is probed.
 */
import type { Chess } from "chessops/chess";
import { opposite } from "chessops/util";
import type { Game } from "../chess/game.ts";
import { after, isZeroing, legalMoves, type Move } from "../chess/moves.ts";
import { FIFTY_MOVES } from "../chess/position.ts";
import { attackScore, defenceScore, relativeRank } from "./placement.ts";
import { type RankedMove, type Ranking, withFirst } from "./ranking.ts";
import {
  exchangeAfter,
  forcesMate,
  isDirectCheck,
  materialGain,
  materialOutcome,
  matesByChecks,
  PIECE_VALUES,
  threatenedMaterial,
} from "./tactics.ts";
import { isDecisive, type Value } from "./value.ts";

/** Both sides look for mates of up to this many moves. */
export const SHORT_MATE = 3;
/** Moves are scored in plies of DTZ, and a pawn of material is worth this many. */
const PLIES_PER_PAWN = 6;
/** Once in this many moves, the winner takes the quickest way by DTZ. */
const MOVES_PER_PROGRESS = 4;

/** The ranking's own tie-break: of the moves that DTZ ranks first, the one that keeps most material leads. */
export function withMostMaterialFirst(ranking: Ranking, position: Chess): Ranking {
  const [first] = ranking.moves;
  if (!first || !isDecisive(first.value)) return ranking;
  const equals = ranking.moves.filter(
    ({ category, distance }) => category === first.category && distance === first.distance,
  );
  if (equals.length === 1 || equals.every(({ value }) => value?.dtm)) return ranking;
  let best = { entry: first, kept: Number.NEGATIVE_INFINITY };
  for (const entry of equals) {
    const { move } = entry;
    if (materialGain(move) <= best.kept) continue;
    const kept = materialGain(move) - exchangeAfter(after(position, move), move).lost;
    if (kept > best.kept) best = { entry, kept };
  }
  return withFirst(ranking, best.entry);
}

/**
 * The natural move in a position of the category `win`.
 *
 * It always wins in the end. Every candidate has the category `win`, so the game keeps within the 50-move rule. And
 * no position stands three times: as soon as one has stood twice, only a mate, a capture, a pawn move or the
 * first-ranked move is played, and the ranking allows for repetition.
 */
export function winningMove(game: Game, ranking: Ranking): Move {
  const { position } = game;
  const first = ranking.moves[0] as RankedMove;
  const wins = ranking.moves.filter(({ category }) => category === "win");
  if (first.value?.dtm === 1 || countsToMate(ranking, wins)) return first.move;
  const mate = shortMate(game, wins);
  if (mate) return mate;

  const hasRepeated = game.repeatedBy(game.moves.length).length > 0;
  const bestWithin = (sparePlies: number): Move => {
    const isQuickEnough = ({ value }: RankedMove): boolean => dtzOf(value) <= dtzOf(first.value) + sparePlies;
    const candidates = withoutWorseMates(wins, Math.min).filter(
      (entry) => entry === first || isZeroing(entry.move) || (!hasRepeated && isQuickEnough(entry)),
    );
    const ordered = bestFirst(candidates, (entry) => winningScore(position, entry));
    return (ordered.find(({ move }) => !allowsRepetition(game, move)) ?? first).move;
  };

  // One spare move never raises DTZ, and having none at times makes it fall, even for a caller who sends no history.
  const mustProgress = Math.floor(position.halfmoves / 2 + 1) % MOVES_PER_PROGRESS === 0;
  const move = bestWithin(mustProgress ? 0 : 2);
  // Saving a piece is worth a longer way round, but only the history can keep that from going in circles.
  const knowsHistory = game.moves.length > 1 || position.halfmoves < 2;
  const losesPiece = materialOutcome(position, move) < -PIECE_VALUES.pawn;
  return losesPiece && knowsHistory ? bestWithin(Number.POSITIVE_INFINITY) : move;
}

function winningScore(position: Chess, { move, value, after: next }: RankedMove): number {
  // Of moves that are otherwise alike: a queen before a rook, the most advanced pawn, and a short next phase.
  const tieBreak =
    materialGain(move) / 2 +
    (move.piece === "pawn" ? relativeRank(position.turn, move.to) / 4 : 0) -
    (isZeroing(move) ? dtzOf(next) / 50 : 0) +
    attackScore(after(position, move).board, position.turn) / 10;
  return PLIES_PER_PAWN * materialOutcome(position, move) - dtzOf(value) + tieBreak;
}

/** Whether the move, or any reply to it, leads to a position that has stood before. */
function allowsRepetition(game: Game, move: Move): boolean {
  if (isZeroing(move)) return false;
  const next = after(game.position, move);
  return game.visitsTo(next) > 0 || legalMoves(next).some((reply) => game.visitsTo(after(next, reply)) > 0);
}

/** The search that finds a mate finds a shorter one after every reply, so a mate that is begun is finished. */
function shortMate(game: Game, wins: readonly RankedMove[]): Move | undefined {
  const { position } = game;
  const isRepeated = (other: Chess): boolean => game.visitsTo(other) > 1;
  for (let moves = 2; moves <= SHORT_MATE && position.halfmoves + 2 * moves - 1 <= FIFTY_MOVES; moves++) {
    // A mate that starts quietly is costly to find, so only the shortest kind is looked for.
    const candidates = wins.filter(
      ({ move, value }) => dtzOf(value) < 2 * moves && (moves === 2 || isDirectCheck(position, move)),
    );
    const mate = candidates.find(({ move }) => forcesMate(position, move, moves, isRepeated));
    if (mate) return mate.move;
  }
  return undefined;
}

/**
 * Whether a win needs a move whose table is missing, such as a promotion. The moves with a verdict still win, but
 * they only mark time.
 */
export function needsUnknownMove({ category, complete, value, moves }: Ranking): boolean {
  if (category !== "win" || complete || !isDecisive(value) || value.dtz.precision === "at-least") return false;
  return dtzOf(moves[0]?.value) > dtzOf(value) + 1;
}

/** The natural move in a position of the category `loss`. It keeps out of short mates, keeps material, and waits. */
export function losingMove({ position }: Game, ranking: Ranking): Move {
  const { moves } = ranking;
  if (countsToMate(ranking, moves)) return (moves[0] as RankedMove).move;
  const ordered = bestFirst(withoutWorseMates(moves, Math.max), ({ move, after: value }) => {
    const next = after(position, move);
    // A loss of material at once counts twice, and one that takes a check to bring about counts once.
    const material = (materialOutcome(position, move) + materialGain(move) - threatenedMaterial(next)) / 2;
    return PLIES_PER_PAWN * material + dtzOf(value) + defenceScore(next.board, opposite(position.turn)) / 4;
  }).map(({ move }) => move);
  for (let mateIn = SHORT_MATE; mateIn > 0; mateIn--) {
    const defence = ordered.find((move) => !matesByChecks(after(position, move), mateIn, () => false));
    if (defence) return defence;
  }
  return ordered[0] as Move;
}

/** Whether the first-ranked move is proven to have the best distance to mate, which leaves nothing to choose. */
function countsToMate({ value }: Ranking, moves: readonly RankedMove[]): boolean {
  return moves.every((entry) => entry.value?.dtm) || (value?.dtm !== undefined && value.dtm === moves[0]?.value?.dtm);
}

/** A capture may lead into a table that counts to mate. Of such moves, only those with the best count stay. */
function withoutWorseMates(moves: readonly RankedMove[], best: (...plies: number[]) => number): RankedMove[] {
  const dtm = best(...moves.flatMap(({ value }) => value?.dtm ?? []));
  return moves.filter(({ value }) => (value?.dtm ?? dtm) === dtm);
}

function bestFirst(moves: readonly RankedMove[], score: (entry: RankedMove) => number): RankedMove[] {
  const scored = moves.map((entry) => ({ entry, score: score(entry) }));
  return scored.sort((a, b) => b.score - a.score).map(({ entry }) => entry);
}

function dtzOf(value: Value | undefined): number {
  return isDecisive(value) ? value.dtz.plies : 0;
}
