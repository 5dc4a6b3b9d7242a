/**
 * Explains a position, or a move in it: what is at stake, the ideas that decide, and a line that shows the point.
 *
 *     const { text } = await explainPosition(game, await analyse(game, sources, context), undefined, sources, context);
 */
import { Game } from "../../chess/game.ts";
import type { Move } from "../../chess/moves.ts";
import { sanOf } from "../../chess/san.ts";
import { type Analysis, analyse } from "../analyse.ts";
import { ignoringMissingTables, type RequestContext } from "../context.ts";
import { isTemporary, localOnly } from "../lookup.ts";
import { whichMakeProgress } from "../repetition.ts";
import type { Sources } from "../sources.ts";
import { describeEnd, describeVerdict } from "../summary.ts";
import { directMove } from "./direct-play.ts";
import { examine } from "./examine.ts";
import { type Idea, isMistake, type MoveResult, type Result, type Situation } from "./idea.ts";
import type { Line } from "./line.ts";
import { localTables, moveResults, passed, resultOf } from "./tables.ts";
import {
  bareVerdict,
  betterMoves,
  lacksBetterMove,
  longerDefence,
  moveVerdict,
  positionVerdict,
  reasonOf,
  sentences,
  type Threat,
} from "./text.ts";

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
  const context = ignoringMissingTables(requestContext);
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
  const progress = await whichMakeProgress({ game, ply: game.moves.length, ranking }, sources.tablebases, context);
  const wasted = moves.filter((_, index) => progress[index] === false).map(({ san }) => san);
  const useful = ranking.moves.filter((_, index) => progress[index] !== false);
  const best = await directMove(game, { ...ranking, moves: useful }, sources, context);
  const requests = tried ? 0 : LINE_REQUESTS;
  const main = await examine(game, { ...known, tried: undefined }, { move: best, result, requests }, sources, context);
  const text = sentences(positionVerdict(main, stakes.threat, wasted), reasonOf(main));
  const explanation = { text, ideas: main.ideas, line: sansOf(main.line), ...stakes, progress };
  if (tried?.result === undefined) return { ...explanation, tried: tried && verdictAlone(tried) };

  const first = { move: tried.move, result: tried.result, requests: LINE_REQUESTS };
  const examined = await examine(game, { ...known, tried }, first, sources, context);
  const { situation, ideas, line } = examined;
  const verdict = moveVerdict(situation, tried, wasted.includes(tried.san));
  const better = isMistake(situation) && lacksBetterMove(examined) && betterMoves(situation, main.line);
  const triedText = sentences(verdict, reasonOf(examined), better, longerDefence(situation, ranking, tried));
  return { ...explanation, tried: { text: triedText, ideas, line: sansOf(line) } };
}

/** Says how the draw is held in a game's last position, if local tables can tell. */
export async function explainDraw(
  game: Game,
  { tablebases }: Sources,
  context: RequestContext,
): Promise<Pick<Explanation, "text" | "line"> | undefined> {
  const local = { tablebases: localOnly(tablebases) };
  const analysis = await analyse(game, local, ignoringMissingTables(context));
  if (!analysis.ranking.exact) return undefined;
  const { text, line } = await explainPosition(game, analysis, undefined, local, context);
  return { text, line };
}

/** For a move whose result is open, or which is tried when the game is over. */
function verdictAlone(tried: MoveResult): Explanation {
  return { text: bareVerdict(tried), ideas: [], line: [tried.san] };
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
