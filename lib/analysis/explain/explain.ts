/**
 * Explains a position, or a move in it: what is at stake, the ideas that decide, and a line that shows the point.
 *
 *     const { text } = await explainPosition(game, await analyse(game, sources, context), undefined, sources, context);
 */
import type { Color } from "chessops/types";
import { opposite } from "chessops/util";
import { Game } from "../../chess/game.ts";
import type { Move } from "../../chess/moves.ts";
import { sanOf } from "../../chess/san.ts";
import { type Analysis, analyse } from "../analyse.ts";
import { type RequestContext, withoutHints } from "../context.ts";
import { isTemporary } from "../lookup.ts";
import { whichMakeProgress } from "../repetition.ts";
import type { Sources } from "../sources.ts";
import { describeEnd, describeVerdict } from "../summary.ts";
import { materialLead } from "../tactics.ts";
import { ALL_IDEAS } from "./all-ideas.ts";
import { type Idea, isMistake, type MoveResult, type Result, type Situation } from "./idea.ts";
import { fiftyMoves } from "./ideas/fifty-moves.ts";
import { repetition } from "./ideas/repetition.ts";
import { directMove, type Line, playLine } from "./line.ts";
import { localTables, moveResults, passed, resultOf } from "./tables.ts";
import { betterMoves, describeLine, moveVerdict, positionVerdict, reasonOf, sentences, type Threat } from "./text.ts";

export interface Explanation {
  readonly text: string;
  readonly ideas: readonly Idea[];
  /** In SAN. */
  readonly line: string[];
}

export interface PositionExplanation extends Explanation, Stakes {
  /** In the order of the ranking's moves. */
  readonly progress: readonly (boolean | undefined)[];
  readonly tried: Explanation | undefined;
}

interface Stakes {
  readonly zugzwang: boolean | undefined;
  readonly threat: Threat | undefined;
  /** Whether a source could not be asked just now, so that a later answer may say more. */
  readonly isPartial: boolean;
}

/** A server is asked about the position, about passing, and about this many positions of one line. */
const LINE_REQUESTS = 2;
const UNKNOWN_STAKES: Stakes = { zugzwang: undefined, threat: undefined, isPartial: false };

/** Explains a game's last position, whose analysis must be exact. A tried move must have a verdict. */
export async function explainPosition(
  game: Game,
  analysis: Analysis,
  triedMove: Move | undefined,
  sources: Sources,
  requestContext: RequestContext,
): Promise<PositionExplanation> {
  const context = withoutHints(requestContext);
  const { position } = game;
  const { ranking } = analysis;
  const moves = moveResults(position, ranking);
  const tried = moves.find(({ move }) => move.uci === triedMove?.uci);
  const [result, status] = [resultOf(ranking.category), game.status()];
  if (status !== "ongoing" || result === undefined) {
    const [first] = status === "ongoing" ? moves : [];
    const text =
      status === "ongoing" ? describeVerdict(position, analysis, first?.san ?? "") : describeEnd(position, status);
    const bare = { text, ideas: [], line: first ? [first.san] : [] };
    return { ...bare, ...UNKNOWN_STAKES, progress: [], tried: tried && verdictAlone(tried) };
  }

  const known = { position, result, moves, tables: localTables(sources.tablebases, context) };
  const stakes = await stakesOf(game, known, sources, context);
  const best = await directMove(game, ranking, sources, context);
  const requests = tried ? 0 : LINE_REQUESTS;
  const main = await examine(game, { ...known, tried: undefined }, { move: best, result, requests }, sources, context);
  const progress = await whichMakeProgress({ game, ply: game.moves.length, ranking }, sources.tablebases, context);
  const wasted = moves.filter((_, index) => progress[index] === false).map(({ san }) => san);
  const text = sentences(positionVerdict(main.situation, stakes.threat, wasted), reasonOf(main.ideas, main.line));
  const explanation = { text, ideas: main.ideas, line: sansOf(main.line), ...stakes, progress };
  if (tried?.result === undefined) return { ...explanation, tried: tried && verdictAlone(tried) };

  const first = { move: tried.move, result: tried.result, requests: LINE_REQUESTS };
  const { situation, ideas, line } = await examine(game, { ...known, tried }, first, sources, context);
  const verdict = moveVerdict(situation, tried, wasted.includes(tried.san));
  const better = isMistake(situation) && betterMoves(situation, sanOf(position, best));
  const triedText = sentences(verdict, ideas[0]?.text, describeLine(line), ideas.length === 0 && better);
  return { ...explanation, tried: { text: triedText, ideas, line: sansOf(line) } };
}

/** For a move whose result is open, or which is tried when the game is over. */
function verdictAlone({ san, category }: MoveResult): Explanation {
  return { text: `The verdict on ${san} is "${category}".`, ideas: [], line: [san] };
}

export interface Examination {
  readonly situation: Situation;
  readonly line: Line;
  readonly ideas: Idea[];
}

/** Plays the line that starts with a move, and finds the ideas in it. `requests` limits what a server is asked. */
export async function examine(
  game: Game,
  known: Omit<Situation, "line">,
  { move, result, requests }: { move: Move; result: Result; requests: number },
  sources: Sources,
  context: RequestContext,
): Promise<Examination> {
  const attacker = attackerOf(known, result);
  const line = await playLine(game, { first: move, result, attacker, requests }, sources, context);
  const situation = { ...known, line: line.steps };
  // The other ideas test their claims without the game's history, so they would mislead where a rule makes the draw.
  const rule = fiftyMoves(situation) ?? (await repetition(situation));
  if (rule) return { situation, line, ideas: [rule] };
  const ideas: Idea[] = [];
  for (const find of ALL_IDEAS) {
    const idea = context.timeLeft() > 0 ? await find(situation) : undefined;
    if (idea) ideas.push(idea);
  }
  return { situation, line, ideas };
}

/** The side that wins after the first move. In a draw it is the side that had a win, or else the stronger one. */
function attackerOf({ position, result, moves }: Omit<Situation, "line">, resultOfMove: Result): Color {
  const [mover, other] = [position.turn, opposite(position.turn)];
  if (resultOfMove !== 0) return resultOfMove === 1 ? mover : other;
  const isStronger = materialLead(position.board, mover) > 0 && moves[0]?.category !== "blessed-loss";
  return result === 1 || isStronger ? mover : other;
}

/** Finds what would happen if the side to move could pass. */
async function stakesOf(
  game: Game,
  { position, result, tables }: Pick<Situation, "position" | "result" | "tables">,
  sources: Sources,
  context: RequestContext,
): Promise<Stakes> {
  const hangsOnHistory = game.repeatedBy(game.moves.length).length > 0 && (await tables.result(position)) !== result;
  if (position.isCheck() || hangsOnHistory) return UNKNOWN_STAKES;
  const theirs = new Game(passed(position));
  const { ranking, problem } = await analyse(theirs, sources, context);
  const theirResult = ranking.exact ? resultOf(ranking.category) : undefined;
  if (theirResult === undefined) return { ...UNKNOWN_STAKES, isPartial: isTemporary(problem) };
  const ownResult = (0 - theirResult) as Result;
  const move = ownResult < result && ranking.moves.length > 0 && (await directMove(theirs, ranking, sources, context));
  const threat = move ? { san: sanOf(theirs.position, move), result: ownResult } : undefined;
  return { zugzwang: ownResult > result, threat, isPartial: false };
}

function sansOf({ steps }: Line): string[] {
  return steps.map(({ san }) => san);
}
