import type { Chess } from "chessops/chess";
import { opposite } from "chessops/util";
import type { RequestContext } from "../../analysis/context.ts";
import { armyWorth, exchangeAfter, PIECE_WORTH } from "../../analysis/exchange.ts";
import { lookUp } from "../../analysis/lookup.ts";
import { rankMoves } from "../../analysis/ranking.ts";
import type { Tablebase } from "../../analysis/tablebase.ts";
import { armiesOf, endingOf } from "../../chess/ending.ts";
import type { Game } from "../../chess/game.ts";
import { after, legalMoves, type Move } from "../../chess/moves.ts";
import { isSamePosition } from "../../chess/position.ts";
import { attackerLag, defenderLag, defenderRoom, pawnAdvance } from "./ground.ts";

export interface Weighed {
  /** The moves that give least away, best first. */
  readonly sound: readonly Move[];
  /** Whether the tables had something to tell them apart by. */
  readonly settled: boolean;
}

/** A drawing move, and the opponent's replies. Where no local table grades them, all count as holding. */
interface Option {
  readonly move: Move;
  readonly next: Chess;
  /** How often the position after it has stood before. */
  readonly visits: number;
  readonly holding: readonly Move[];
  readonly losing: readonly Move[];
}

/** The least `harm` decides, and then the highest `promise`. */
interface Weight {
  readonly harm: number;
  readonly promise: number;
}

const ENDS_THE_GAME = 100;

/** The stronger side presses, as does either of two equals, and the weaker defends. Nothing, if the time runs out. */
export async function weighDrawingMoves(
  game: Game,
  moves: readonly Move[],
  tablebases: readonly Tablebase[],
  context: RequestContext,
): Promise<Weighed | undefined> {
  const { board, turn } = game.position;
  const [own, other] = armiesOf(endingOf(board, turn)).map(armyWorth) as [number, number];
  const presses = own >= other;
  const weights: (Weight & { move: Move; risk: number })[] = [];
  let graded = true;
  for (const move of moves) {
    if (context.timeLeft() <= 0) return undefined;
    const next = after(game.position, move);
    const replies = legalMoves(next);
    const { probed, problem } = await lookUp(next, replies, tablebases, context);
    graded &&= !problem;
    const ranked = rankMoves(replies, probed, next.halfmoves).moves;
    const those = (lose: boolean) =>
      ranked.filter(({ category }) => (category === "loss") === lose).map((reply) => reply.move);
    const option = { move, next, visits: visitsTo(game, next), holding: those(false), losing: those(true) };
    const risk = presses ? riskOf(option) : 0;
    weights.push({ move, risk, ...(presses ? asAttacker(option, risk, game) : asDefender(option)) });
  }
  const least = Math.min(...weights.map(({ harm }) => harm));
  const sound = weights.filter(({ harm }) => harm === least).sort((a, b) => b.promise - a.promise);
  return { sound: sound.map(({ move }) => move), settled: graded && (!presses || sound.some(({ risk }) => risk > 0)) };
}

/** Keeps the game, the material and fresh positions. Then it sets problems, and gains ground. */
function asAttacker({ move, next, visits, holding }: Option, risk: number, game: Game): Weight {
  const { board } = next;
  const attacker = opposite(next.turn);
  const isOver = visits > 1 || holding.length === 0 || next.isInsufficientMaterial();
  const allowsClaim = game
    .repeatedBy(game.moves.length)
    .some((twice) => holding.some((reply) => isSamePosition(after(next, reply), twice)));
  // A trade is a loss too: it takes the play out of the position.
  const lost = Math.max(0, ...holding.map(({ captured }) => (captured ? PIECE_WORTH[captured] : 0)));
  const losesAll = lost > 0 && board[attacker].size() === 2;
  const ground = 0.6 * pawnAdvance(board, attacker) - attackerLag(board, attacker) + defenderLag(board, attacker) / 2;
  // The longer manoeuvring has brought nothing, the more it is time to push.
  const impatience = move.piece === "pawn" ? game.position.halfmoves / 4 : 0;
  return {
    harm: isOver
      ? ENDS_THE_GAME
      : losesAll
        ? ENDS_THE_GAME + 1
        : (lost > 0 ? 3 + lost : 0) + (allowsClaim ? 2 : 0) + visits,
    promise:
      4 * risk + ground + impatience + (move.captured ? 10 : 0) + (move.promotion ? PIECE_WORTH[move.promotion] : 0),
  };
}

/** Takes a draw or a piece that is offered, keeps its king at its post, and keeps the other king out. */
function asDefender({ move, next, visits, holding }: Option): Weight {
  const { board, turn: attacker } = next;
  const isOver = visits > 1 || !next.hasDests() || next.hasInsufficientMaterial(attacker);
  const { gained, lost } = exchangeAfter(next, move);
  const steps = holding.filter(({ piece }) => piece === "king").map(({ to }) => attackerLag(board, attacker, to));
  const keptOut = Math.min(attackerLag(board, attacker), ...steps);
  return {
    harm: isOver ? -ENDS_THE_GAME : lost - gained,
    promise: gained + keptOut - 2 * defenderLag(board, attacker) + defenderRoom(board, attacker) / 10,
  };
}

/** The share of the opponent's replies that lose. Those that plainly give a piece away tempt nobody. */
function riskOf({ next, holding, losing }: Option): number {
  const tempting = losing.filter((reply) => {
    const { gained, lost } = exchangeAfter(after(next, reply), reply);
    return lost <= gained;
  });
  return tempting.length && tempting.length / (tempting.length + holding.length);
}

function visitsTo(game: Game, position: Chess): number {
  let visits = 0;
  const earliest = Math.max(0, game.moves.length + 1 - position.halfmoves);
  for (let ply = game.moves.length - 1; ply >= earliest; ply -= 2) {
    if (isSamePosition(game.positionAt(ply), position)) visits++;
  }
  return visits;
}
