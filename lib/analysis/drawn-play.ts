/**
 * Chooses among drawing moves. They are all equally correct, so the choice is the one that concedes least and, of
 * those, sets the opponent most problems. A ranking counts the opponent's drawing replies for that, which is quick.
 * In a game there is time to look at each reply, and to see which side is playing for a win.
 */
import type { Chess } from "chessops/chess";
import { opposite } from "chessops/util";
import type { Game } from "../chess/game.ts";
import { after, legalMoves, type Move } from "../chess/moves.ts";
import type { RequestContext } from "./context.ts";
import { type LookupResult, lookUp } from "./lookup.ts";
import { attackingKingDistance, attackScore, defenceScore } from "./placement.ts";
import { type RankedMove, type Ranking, rankMoves, withFirst } from "./ranking.ts";
import type { Tablebase } from "./tablebase.ts";
import { armyLead, exchangeAfter, PIECE_VALUES } from "./tactics.ts";

/** What speaks against a drawing move and for it. The lower concession wins, and then the higher score. */
interface Rating {
  readonly concession: number;
  readonly score: number;
}

function compare(a: Rating, b: Rating): number {
  return a.concession - b.concession || b.score - a.score;
}

const CONCESSIONS = {
  none: 0,
  repetition: 1,
  badTrade: 1,
  hangsPiece: 2,
  allowsClaim: 2,
  allowsCapture: 3,
  endsTheGame: 100,
  losesLastPiece: 101,
} as const;

/** Stands for a number of drawing replies that was not counted. */
const UNCOUNTED = 1000;

/** The ranking's own tie-break: the drawing move that concedes least and leaves the fewest drawing replies leads. */
export function withBestDrawFirst(
  ranking: Ranking,
  position: Chess,
  moves: readonly Move[],
  { probed, tablebase }: LookupResult,
  context: RequestContext,
): Ranking {
  let best: (Rating & { entry: RankedMove }) | undefined;
  for (const entry of ranking.moves) {
    if (entry.category !== "draw") break;
    const { move } = entry;
    const repeats = probed.after[moves.indexOf(move)]?.outcome !== "draw";
    // Once a move concedes nothing, another can beat it only by leaving fewer replies.
    const limit = best?.concession === CONCESSIONS.none ? -best.score : UNCOUNTED;
    const replies = repeats ? UNCOUNTED : (tablebase?.drawingReplies?.(position, move, limit, context) ?? UNCOUNTED);
    if (best?.concession === CONCESSIONS.none && replies >= limit) continue;
    const concession = Math.max(plainConcession(position, move), repeats ? CONCESSIONS.repetition : CONCESSIONS.none);
    const rated = { entry, concession, score: -replies };
    if (!best || compare(rated, best) < 0) best = rated;
  }
  return best ? withFirst(ranking, best.entry) : ranking;
}

function plainConcession(position: Chess, move: Move): number {
  const next = after(position, move);
  if (!next.hasDests()) return CONCESSIONS.endsTheGame;
  const { gained, lost, hangsPiece } = exchangeAfter(next, move);
  return hangsPiece ? CONCESSIONS.hangsPiece : lost > gained ? CONCESSIONS.badTrade : CONCESSIONS.none;
}

export interface DrawingMoves {
  /** The moves that concede least, best first. */
  readonly moves: readonly Move[];
  /** False where the tables lacked the replies, or showed the attacker no problem to set. */
  readonly decidedByTables: boolean;
}

/** A drawing move and the opponent's replies. Where no table has the replies, all count as holding the draw. */
interface Candidate {
  readonly move: Move;
  readonly next: Chess;
  readonly holding: readonly Move[];
  readonly losing: readonly Move[];
}

interface GameRating extends Rating {
  /** False for an attacking move that sets no trap. */
  readonly hasPlan: boolean;
}

/** The stronger side attacks, as does either of two equals, and the weaker defends. Undefined if time runs out. */
export async function bestDrawingMoves(
  game: Game,
  { moves }: Ranking,
  tablebases: readonly Tablebase[],
  context: RequestContext,
): Promise<DrawingMoves | undefined> {
  const drawing = moves.filter(({ category }) => category === "draw").map(({ move }) => move);
  if (drawing.length === 1) return { moves: drawing, decidedByTables: true };
  const rate = armyLead(game.position.board, game.position.turn) >= 0 ? rateAttack : rateDefence;
  const rated: (GameRating & { move: Move })[] = [];
  let covered = true;
  for (const move of drawing) {
    if (context.timeLeft() <= 0) return undefined;
    const next = after(game.position, move);
    const replies = legalMoves(next);
    const { probed, problem } = await lookUp(next, replies, tablebases, context);
    covered &&= !problem;
    const [holding, losing]: [Move[], Move[]] = [[], []];
    for (const reply of rankMoves(replies, probed, next.halfmoves).moves) {
      (reply.category === "loss" ? losing : holding).push(reply.move);
    }
    rated.push({ move, ...rate(game, { move, next, holding, losing }) });
  }
  const best = rated.sort(compare).filter(({ concession }) => concession === rated[0]?.concession);
  return { moves: best.map(({ move }) => move), decidedByTables: covered && best.some(({ hasPlan }) => hasPlan) };
}

/** The attacker keeps the game going, keeps its pieces and avoids repetition. Then it sets traps and advances. */
function rateAttack(game: Game, candidate: Candidate): GameRating {
  const { move, next, holding } = candidate;
  const attacker = opposite(next.turn);
  const traps = shareOfTraps(candidate);
  // The longer the manoeuvring has brought nothing, the more a pawn move is due.
  const push = move.piece === "pawn" ? game.position.halfmoves / 4 : 0;
  const material = (move.captured ? 10 : 0) + (move.promotion ? PIECE_VALUES[move.promotion] : 0);
  const rating = { score: 4 * traps + attackScore(next.board, attacker) + push + material, hasPlan: traps > 0 };

  const visits = game.visitsTo(next);
  if (visits > 1 || holding.length === 0 || next.isInsufficientMaterial()) {
    return { ...rating, concession: CONCESSIONS.endsTheGame };
  }
  // An even trade is a concession too, because it takes the play out of the position.
  const lost = Math.max(0, ...holding.map(({ captured }) => (captured ? PIECE_VALUES[captured] : 0)));
  if (lost > 0 && next.board[attacker].size() === 2) return { ...rating, concession: CONCESSIONS.losesLastPiece };
  const allowsClaim = holding.some((reply) => game.visitsTo(after(next, reply)) > 1);
  const repetition = visits * CONCESSIONS.repetition + (allowsClaim ? CONCESSIONS.allowsClaim : 0);
  return { ...rating, concession: repetition + (lost > 0 ? CONCESSIONS.allowsCapture + lost : 0) };
}

/** The defender takes a draw or a piece that is offered, keeps its king at its post, and keeps the other king out. */
function rateDefence(game: Game, { move, next, holding }: Candidate): GameRating {
  const { board, turn: attacker } = next;
  const endsTheGame = game.visitsTo(next) > 1 || !next.hasDests() || next.hasInsufficientMaterial(attacker);
  const { gained, lost } = exchangeAfter(next, move);
  const kingSteps = holding.filter(({ piece }) => piece === "king");
  const keptOut = Math.min(
    attackingKingDistance(board, attacker),
    ...kingSteps.map(({ to }) => attackingKingDistance(board, attacker, to)),
  );
  return {
    concession: endsTheGame ? -CONCESSIONS.endsTheGame : lost - gained,
    score: gained + keptOut + defenceScore(board, attacker),
    hasPlan: true,
  };
}

/** The share of the opponent's plausible replies that lose. A reply that plainly gives a piece away is not plausible. */
function shareOfTraps({ next, holding, losing }: Candidate): number {
  const traps = losing.filter((reply) => {
    const { gained, lost } = exchangeAfter(after(next, reply), reply);
    return lost <= gained;
  });
  return traps.length && traps.length / (traps.length + holding.length);
}
