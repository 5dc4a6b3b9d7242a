/**
 * Chooses the moves of an explanation's line. They are natural moves that keep the result, but unlike the moves of a
 * game they head straight for the point: nobody waits for a mistake, and nobody merely puts off the end.
 */
import type { Board } from "chessops/board";
import type { Chess } from "chessops/chess";
import type { Color } from "chessops/types";
import { opposite } from "chessops/util";
import { endingOf } from "../../chess/ending.ts";
import type { Game } from "../../chess/game.ts";
import { after, legalMoves, type Move } from "../../chess/moves.ts";
import type { RequestContext } from "../context.ts";
import { naturalMove } from "../natural-play.ts";
import { attackingKingDistance, attackScore, defenceScore, filesApart, kingSteps } from "../placement.ts";
import { type RankedMove, type Ranking, rankMoves } from "../ranking.ts";
import type { Sources } from "../sources.ts";
import { armyLead, capturesIn, exchangeAfter, materialGain, materialOutcome, threatenedMaterial } from "../tactics.ts";
import { isDecisive, isMated, type Value } from "../value.ts";
import { cornerNear, isLight, isPawnEnding, kingOf, Pawn, passedPawns, rookEnding, squareOf } from "./geometry.ts";
import type { Tables } from "./idea.ts";
import { localTables } from "./tables.ts";

/** A mate within this many plies is played out, even where material could be won sooner. */
const NEAR_MATE = 7;
/** Drawing moves are scored in king steps, and a pawn of material is worth this many. */
const PAWN_SCORE = 20;

/** A ranking that is not exact must be that of a drawn position. */
export async function moveOfLine(
  game: Game,
  ranking: Ranking,
  sources: Sources,
  context: RequestContext,
): Promise<Move | undefined> {
  if (ranking.category === "draw" || !ranking.exact) return directDrawingMove(game, ranking);
  if (ranking.category !== "loss") return bridgeMove(game, ranking) ?? directMove(game, ranking, sources, context);
  // The loser takes what is on offer, as a reader would ask why that fails, and gives no piece away to gain a move.
  const safe = ranking.moves.filter(({ move }) => !exchangeAfter(after(game.position, move), move).hangsPiece);
  const bait = safe.find(({ move }) => isFreeGain(game.position, move) || keepsUpRace(game.position, move));
  if (bait) return bait.move;
  const natural = await directMove(game, safe.length > 0 ? { ...ranking, moves: safe } : ranking, sources, context);
  return (await trapInstead(game, natural, safe, localTables(sources.tablebases, context))) ?? natural;
}

/** Where the natural move lets a pawn queen, finds one after which queening would spoil the win, as in Saavedra's study. */
async function trapInstead(
  game: Game,
  natural: Move,
  moves: readonly RankedMove[],
  tables: Tables,
): Promise<Move | undefined> {
  const resultOfQueening = async (move: Move): Promise<number | undefined> => {
    const next = after(game.position, move);
    const queening = legalMoves(next, next.board.pawn).find((push) => push.promotion && isFreeGain(next, push));
    return queening && tables.result(after(next, queening));
  };
  if ((await resultOfQueening(natural)) !== -1) return undefined;
  for (const { move } of moves) {
    if (((await resultOfQueening(move)) ?? -1) >= 0) return move;
  }
  return undefined;
}

/** The natural move, except that a distant mate does not count: the nearest gain is what makes a win plain. */
export function directMove(game: Game, ranking: Ranking, sources: Sources, context: RequestContext): Promise<Move> {
  const { value, moves, category } = ranking;
  const { board, halfmoves } = game.position;
  const isOnlyMateLeft = board.pawn.isEmpty() && (board.white.size() === 1 || board.black.size() === 1);
  if (category === "draw") {
    // A line that starts by walking into a fork would make the fork look like the reason for the draw.
    const sound = moves.filter((entry) => entry.category === "draw" && !allowsTactic(game.position, entry.move));
    return naturalMove(game, sound.length > 0 ? { ...ranking, moves: sound } : ranking, sources, context);
  }
  if (!value?.dtm || value.dtm <= NEAR_MATE || isOnlyMateLeft) {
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

/** Whether a move pushes a pawn in a race that is close, which is worth showing. */
function keepsUpRace({ board, turn }: Chess, { from, to, promotion }: Move): boolean {
  if (promotion || !isPawnEnding(board)) return false;
  const [[own], [rival]] = [passedPawns(board, turn), passedPawns(board, opposite(turn))];
  if (own?.square !== from || !rival || own.isCaughtBy(kingOf(board, opposite(turn)), turn)) return false;
  return new Pawn(to, turn).movesToQueen < own.movesToQueen && own.movesToQueen <= rival.movesToQueen + 2;
}

/** With its rook ready on the fourth rank, the winner answers checks as the books do, and not in the quickest way. */
function bridgeMove(game: Game, { moves }: Ranking): Move | undefined {
  const { position } = game;
  const men = position.isCheck() ? rookEnding(position.board, position.turn) : undefined;
  if (men?.pawn.rank !== 7 || men.pawn.rankOf(men.rook) !== 4) return undefined;
  const wins = moves
    .filter(({ category, move }) => category === "win" && game.visitsTo(after(position, move)) === 0)
    .map(({ move }) => move);
  const steps = wins.filter(({ to }) => filesApart(to, men.pawn.square) <= 1);
  return (
    wins.find(({ captured }) => captured) ??
    wins.find(({ piece }) => piece === "rook") ??
    steps.sort((a, b) => kingSteps(a.to, men.rook) - kingSteps(b.to, men.rook))[0]
  );
}

function directDrawingMove(game: Game, { moves }: Ranking): Move | undefined {
  const { position } = game;
  // Nobody puts off queening in a race, even if the other pawn queens next.
  const queening = moves.find(
    ({ category, move }) => category === "draw" && move.promotion && isFreeGain(position, move),
  );
  if (queening && isPawnEnding(position.board)) return queening.move;
  const attacks = armyLead(position.board, position.turn) >= 0;
  const [first, ...others] = moves
    .filter(({ category }) => category === "draw")
    .map(({ move }) => ({ move, score: drawingScore(game, move, attacks) }))
    .sort((a, b) => b.score - a.score);
  // Looking for forks and skewers is slow, so it is done only for the moves that are about as good as the first.
  if (!first || !allowsTactic(position, first.move)) return first?.move;
  const sound = others.find(({ move, score }) => score > first.score - PAWN_SCORE && !allowsTactic(position, move));
  return (sound ?? first).move;
}

/** Whether a move loses more to a fork or a skewer than it does to plain captures. */
function allowsTactic(position: Chess, move: Move): boolean {
  return threatenedMaterial(after(position, move)) > materialGain(move) - materialOutcome(position, move);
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
  return (isInSafeCorner(board, opposite(attacker)) ? 0 : defenceScore(board, attacker)) + keptOut + draw;
}

/** A king with a lone bishop belongs in a corner of the other colour, once it is there, and not in the centre. */
function isInSafeCorner(board: Board, defender: Color): boolean {
  const corner = endingOf(board, defender) === "KBvKR" ? cornerNear(kingOf(board, defender)) : undefined;
  return corner !== undefined && isLight(corner) !== isLight(squareOf(board, defender, "bishop"));
}
