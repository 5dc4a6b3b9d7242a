/** A player's report as plain data: the endings of their games, and what the service has found in them so far. */
import { COLORS, type Color } from "chessops/types";
import type { EndingReview } from "../../lib/api/review/answer.ts";
import { type Ending, endingOf } from "../../lib/chess/ending.ts";
import { moveNumber } from "../../lib/chess/position.ts";
import { readTags } from "../../lib/pgn/read.ts";
import { type PgnGame, splitGames } from "../../lib/pgn/split.ts";
import { type Blunder, ChanceTally, describeGame, type EndingRecord } from "../../lib/training/review/findings.ts";
import { gameEnding } from "../../lib/training/review/game-ending.ts";
import { replay as replayPgn, replayToEnding } from "../../lib/training/review/replay.ts";
import { exerciseOfBlunder, type SetExercise } from "../../lib/training/sets/set.ts";
import { type Line, lineOf, replay } from "../chess/line.ts";
import type { ListedGame } from "../files/game-list.ts";
import { pauseIfDue } from "../files/pause.ts";
import type { Player } from "./players.ts";

export interface PlayedEnding {
  game: ListedGame;
  /** The players, the event and the date. */
  caption: string;
  sides: Color[];
  /** How many plies of the game come before the ending. */
  firstPly: number;
  /** This is all that the service is told about the game. */
  line: Line;
  /** Whether an illegal move comes after the ending's moves. */
  isBroken: boolean;
  review?: EndingReview;
  /** Whether the tablebase server had a part in the review. */
  askedServer?: boolean;
}

export interface Report {
  player: Player;
  /** It is missing until the player's games have been replayed. */
  endings?: readonly PlayedEnding[];
  /** How many of the games are broken or of another variant. Their legal moves are still graded. */
  broken?: number;
  /** Names the first few of those games, each with what is wrong in it. */
  faults?: readonly string[];
  hasServer?: boolean;
  /** Whether the user has asked for the tablebase server's grades. */
  wantsServer?: boolean;
}

const NAMED_FAULTS = 10;

export async function findEndings(
  games: readonly ListedGame[],
  { spellings }: Player,
  signal: AbortSignal,
): Promise<Pick<Report, "endings" | "broken" | "faults">> {
  const names = new Set<string | undefined>(spellings);
  const endings: PlayedEnding[] = [];
  const faults: string[] = [];
  for (const game of games) {
    const sides = COLORS.filter((side) => names.has(game[side]));
    if (sides.length === 0) continue;
    const pgn = splitGames(game.pgn).next().value as PgnGame;
    const tags = readTags(pgn);
    const { game: played, skippedPlies, error } = replayToEnding(pgn, tags, false) ?? replayPgn(pgn, tags, false);
    const ending = played && gameEnding(played);
    const caption = describeGame(Object.fromEntries(tags));
    if (ending) {
      const firstPly = skippedPlies + played.moves.length - ending.moves.length;
      endings.push({ game, caption, sides, firstPly, line: lineOf(ending), isBroken: error !== undefined });
    }
    if (error) faults.push(`${caption}: ${error.problem.detail}`);
    await pauseIfDue(signal);
  }
  return { endings, broken: faults.length, faults: faults.slice(0, NAMED_FAULTS) };
}

export const uncoveredMoves = ({ review }: PlayedEnding): number =>
  Object.values(review?.uncovered ?? {}).reduce((sum, moves) => sum + moves, 0);

/** Whether the tablebase server could grade more of the ending. */
export const awaitsServer = (ending: PlayedEnding): boolean => !ending.askedServer && uncoveredMoves(ending) > 0;

/** One of the player's blunders, with all that the view shows and offers for it. */
export interface Finding {
  key: string;
  source: PlayedEnding;
  blunder: Blunder;
  /** Such as "61." or "61...". */
  number: string;
  /** It is missing where the position alone has no proven result. */
  exercise: SetExercise | undefined;
}

export interface EndingFindings extends EndingRecord {
  findings: Finding[];
}

/** The player's record and blunders in each ending. The endings with the most misses come first. */
export function findingsByEnding(endings: readonly PlayedEnding[]): EndingFindings[] {
  const tally = new ChanceTally();
  const findings = new Map<Ending, Finding[]>();
  for (const [index, source] of endings.entries()) {
    const isPlayers = ({ side }: { side: Color }): boolean => source.sides.includes(side);
    tally.add(source.review?.chances.filter(isPlayers) ?? []);
    for (const blunder of source.review?.blunders.filter(isPlayers) ?? []) {
      const { start } = replay({ ...source.line, fen: blunder.fen, moves: [] });
      const ending = endingOf(start.board, start.turn);
      const exercise = exerciseOfBlunder(blunder, source.caption);
      const found = findings.get(ending) ?? [];
      found.push({ key: `${index} ${blunder.ply}`, source, blunder, number: moveNumber(start), exercise });
      findings.set(ending, found);
    }
  }
  return tally.records().map((record) => ({ ...record, findings: findings.get(record.ending) ?? [] }));
}
