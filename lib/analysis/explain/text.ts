/** Words an explanation as a coach would: the verdict with what is at stake, the idea, and the line with its point. */
import { opposite } from "chessops/util";
import { SIDE_NAMES } from "../../chess/position.ts";
import { counted } from "../../wording.ts";
import type { Ranking } from "../ranking.ts";
import { armyLead } from "../tactics.ts";
import { adviceOn } from "./advice.ts";
import type { Examination } from "./examine.ts";
import { hasNoChoice } from "./forced.ts";
import { isMistake, type MoveResult, type Result, type Situation } from "./idea.ts";
import type { Line } from "./line.ts";
import { listed, writeLine } from "./phrases.ts";

/** A sentence quotes a line of up to this many plies in full. Of a longer one it quotes the start. */
const QUOTED_PLIES = 12;
/** A line with an underpromotion is quoted further, so that the reader sees it. */
const QUOTED_STUDY_PLIES = 16;
const OPENING_PLIES = 6;
/** More moves than this are not listed by name. */
const MOST_LISTED = 3;

/** The opponent's best move if the side to move could pass, and the result that the side to move would have then. */
export interface Threat {
  readonly san: string;
  readonly result: Result;
}

/** The first sentence on a position. `wasted` holds the wins that are proven to make no progress. */
export function positionVerdict(
  { situation, ideas }: Examination,
  threat: Threat | undefined,
  wasted: readonly string[],
): string {
  const { position, result, moves, line } = situation;
  const [mover, other] = [SIDE_NAMES[position.turn], SIDE_NAMES[opposite(position.turn)]];
  if (result === -1) return `${mover} loses against best play.`;
  const best = line[0]?.san;
  if (line[0]?.after.isCheckmate()) return `${mover} mates at once with ${best}.`;
  const useful = wasted.length > 0 ? onlyMoves(moves, result, wasted) : undefined;
  if (useful) return `${mover} wins, but only ${listed(useful)} ${useful.length > 1 ? "make" : "makes"} progress.`;
  const only = onlyMoves(moves, result);
  const [keeps, keep] = result === 1 ? ["wins", "win"] : ["holds the draw", "hold the draw"];
  const aim = threat?.san.endsWith("#") ? "mate" : threat?.result === 0 ? "draw" : "win";
  const danger = threat && `${other} threatens to ${aim} with ${threat.san}`;
  // The verdict leaves the moves to an idea that names them anyway.
  const words = ideas[0]?.text.split(/[ ,.:]+/) ?? [];
  if (only ? words.includes("only") && only.every((san) => words.includes(san)) : best && words.includes(best)) {
    return danger ? `${danger}, but ${mover} moves first and ${keeps}.` : `${mover} ${keeps}.`;
  }
  if (danger && only) return `${danger}, and only ${listed(only)} ${only.length > 1 ? keep : keeps} for ${mover}.`;
  if (danger) return `${danger}, but ${mover} ${keeps} with ${best}.`;
  if (only) return `${mover} ${keeps}, but only with ${listed(only, "or")}.`;
  if (result === 1) return `${mover} wins with ${best}.`;
  const lead = armyLead(position.board, position.turn);
  if (lead === 0) return "The position is a draw.";
  if (lead > 0) return `${mover} cannot win: the position is a draw.`;
  const hasOthers = moves.some((move) => move.result === 0 && move.san !== best);
  return `${mover} holds the draw${hasOthers ? ", for example" : ""} with ${best}.`;
}

/** The first sentence on a move that was tried. */
export function moveVerdict({ position, result, moves }: Situation, tried: MoveResult, wastesTime: boolean): string {
  const { san } = tried;
  if (tried.result === -1) {
    if (result === -1) return moves.length > 1 ? `${san} loses, as every move does.` : `${san} is forced, and loses.`;
    return result === 1 ? `${san} turns a win into a loss.` : `${san} loses.`;
  }
  if (tried.result !== result) return `${san} throws away the win.`;
  const other = SIDE_NAMES[opposite(position.turn)];
  if (wastesTime) return `${san} keeps the win but wastes time, as ${other} can force the game back to this position.`;
  const keeps = result === 1 ? "wins" : "holds the draw";
  return onlyMoves(moves, result)?.length === 1 ? `${san} is the only move that ${keeps}.` : `${san} ${keeps}.`;
}

/** Names the longest defence, if the tables count to mate and a losing move is mated sooner. */
export function longerDefence({ moves }: Situation, ranking: Ranking, tried: MoveResult): string | undefined {
  const movesToMate = (index: number): number => Math.abs(ranking.moves[index]?.value?.dtm ?? Number.NaN) / 2;
  const gained = movesToMate(0) - movesToMate(moves.indexOf(tried));
  const isLost = moves[0]?.result === -1;
  return isLost && gained > 0
    ? `${moves[0]?.san} would have put off the mate by ${counted(gained, "move")}.`
    : undefined;
}

/** All that can be said of a move where its result, or that of the position, is open. */
export function bareVerdict({ san, category, result }: MoveResult): string {
  const verb = result === 0 ? "draws" : category.endsWith("win") ? "wins" : "loses";
  return `${san} ${verb}${result === undefined ? ", unless the 50-move rule or a repetition intervenes" : ""}.`;
}

/** Says what should have been played in place of a mistake. A win that comes quickly is shown. */
export function betterMoves({ position, result, moves, line }: Situation, { steps, point }: Line): string {
  const only = onlyMoves(moves, result);
  const named = only ? `Only ${listed(only, "or")}` : steps[0]?.san;
  if (result !== 1) {
    // A capture that the right move allows too must not look like the reason why the mistake fails.
    const [reply, refutation] = [steps[1]?.move, line[1]?.move];
    const fallsAnyway = reply?.captured === "pawn" && reply.uci === refutation?.uci;
    return `${named} would have held the draw${fallsAnyway ? ", even though the pawn can be taken then too" : ""}.`;
  }
  const isQuick = point && steps.length > 1 && steps.length <= OPENING_PLIES;
  if (!isQuick) return `${named} would have won.`;
  const [moveText, isForced] = [writeLine(steps), hasNoChoice(opposite(position.turn), steps)];
  return `${named} would have won: ${isForced ? `after ${moveText}` : `play may go ${moveText}, when`} ${point.text}.`;
}

/** Whether the reader still has to be told a right move, because the first idea names none. */
export function lacksBetterMove({ situation: { result, moves }, ideas: [idea] }: Examination): boolean {
  return !idea || !moves.some((move) => move.result === result && namesMove(idea.text, move.san));
}

/** A pawn's move is written like a square, so it counts only where it is called right. */
function namesMove(text: string, san: string): boolean {
  return /^[a-h][1-8]$/.test(san) ? text.includes(`${san} was right`) : text.split(/[ ,.:]+/).includes(san);
}

/** The few moves that keep a result, where it is proven that there are others and that none of those does. */
function onlyMoves(moves: readonly MoveResult[], result: Result, except: readonly string[] = []): string[] | undefined {
  const keeping = moves.filter((move) => move.result === result && !except.includes(move.san)).map(({ san }) => san);
  const isProven = moves.every((move) => move.result !== undefined);
  const areFew = keeping.length > 0 && keeping.length <= MOST_LISTED && 2 * keeping.length <= moves.length;
  return isProven && areFew ? keeping : undefined;
}

/** The sentences that follow the verdict: the first idea, and the line. */
export function reasonOf({ situation, ideas, line }: Examination): string {
  // A line of one move says nothing new, unless that move is a mistake which no idea explains.
  const isObvious = line.steps.length === 1 && (ideas.length > 0 || !isMistake(situation));
  const [first, ...others] = ideas;
  // A reader who sees a pawn become a rook asks why, so that is explained even if it comes late in the line.
  const underpromotion = others.find(({ name }) => name === "underpromotion");
  const quoted = underpromotion ? QUOTED_STUDY_PLIES : QUOTED_PLIES;
  const shown = !isObvious && describeLine(line, quoted, situation);
  return sentences(first?.text ?? adviceOn(situation), shown, underpromotion?.text);
}

function describeLine({ steps, point, victim }: Line, quoted: number, { tried }: Situation): string | undefined {
  if (!point) return steps.length > 1 ? `Play may go ${writeLine(steps)}.` : undefined;
  if (steps.length <= quoted) {
    // "After" makes a loss sound inevitable, so it needs a line in which the victim has no way out.
    const hasLoss = point.kind === "game-over" || steps.some(({ move }) => move.captured);
    const isExample = hasLoss && !hasNoChoice(victim, steps.slice(tried ? 1 : 0));
    return isExample
      ? `Play may go ${writeLine(steps)}, when ${point.text}.`
      : `After ${writeLine(steps)} ${point.text}.`;
  }
  const later = counted(Math.ceil((steps.length - OPENING_PLIES) / 2), "move");
  return `Play may go ${writeLine(steps.slice(0, OPENING_PLIES))}, and ${later} later ${point.text}.`;
}

export function sentences(...parts: (string | undefined | false)[]): string {
  return parts.filter(Boolean).join(" ");
}
