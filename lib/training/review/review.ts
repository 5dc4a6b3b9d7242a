/** Reviews the games of a PGN file one after another: it replays each main line and grades its ending. */
import { COLORS, type Color } from "chessops/types";
import { createContext } from "../../analysis/context.ts";
import type { Observer } from "../../analysis/observer.ts";
import type { Sources } from "../../analysis/sources.ts";
import { readText, type TextSource } from "../../decode.ts";
import { plainHeader } from "../../pgn/plain-game.ts";
import { readTags } from "../../pgn/read.ts";
import { type PgnGame, streamBatches } from "../../pgn/split.ts";
import { Problem } from "../../problem.ts";
import { annotatedPgn, type GameReview, gameReview } from "./answer.ts";
import { type GradingOptions, gradeEnding } from "./grade-ending.ts";
import { mayMention, nameMatcher, plainName, sidesOf } from "./player.ts";
import { replay, replayToEnding } from "./replay.ts";
import { retryingAnalyser } from "./retry.ts";

/** PGN as text or bytes, whole or in pieces, such as a file's stream. The bytes may be compressed. */
export type PgnSource = TextSource;

export interface ReviewOptions {
  /** Review only the games and moves of the players whose names contain this, whatever the letter case and accents. */
  player?: string | undefined;
  /** Also find the moves that alone kept the result. That asks the server about more positions. */
  onlyMoves?: boolean | undefined;
  /** Give each game back annotated, in `pgn`. It implies `onlyMoves`. */
  annotate?: boolean | undefined;
  /** Read games without a `Variant` tag as Chess960. */
  chess960?: boolean | undefined;
  /** The character set of the bytes, such as `windows-1250`. By default it is detected. */
  encoding?: string | undefined;
  /** Ends the review, which then rejects. */
  signal?: AbortSignal | undefined;
  observer?: Observer | undefined;
  /** Called before each wait for a source. The problem's `retryAfter` says how many seconds it lasts. */
  onWait?: ((cause: Problem) => void) | undefined;
}

/** A game to review, with its number in the file and the sides whose moves are graded. */
export interface SelectedGame {
  readonly number: number;
  readonly pgn: PgnGame;
  readonly sides: readonly Color[];
}

export async function* review(
  pgn: PgnSource,
  sources: Sources,
  options: ReviewOptions = {},
): AsyncGenerator<GameReview> {
  if (typeof pgn !== "string" && !(Symbol.iterator in Object(pgn) || Symbol.asyncIterator in Object(pgn))) {
    throw new Problem("invalid-parameter", "The PGN must be text, bytes or a stream of them.", { parameter: "pgn" });
  }
  const reviewGame = gameReviewer(sources, options);
  for await (const { games } of selectGames(pgn, options)) for (const game of games) yield await reviewGame(game);
}

/** Reads a file in batches. Each has the games to review, and says how many games have been read so far. */
export async function* selectGames(
  source: PgnSource,
  { player, encoding, signal }: ReviewOptions,
): AsyncGenerator<{ games: SelectedGame[]; gamesRead: number }> {
  const sidesIn = player === undefined ? () => COLORS : sidesOfPlayer(player);
  let number = 0;
  for await (const batch of streamBatches(readText(source, { encoding }))) {
    signal?.throwIfAborted();
    const games: SelectedGame[] = [];
    for (const pgn of batch) {
      const sides = sidesIn(pgn);
      number++;
      if (sides.length > 0) games.push({ number, pgn, sides });
    }
    yield { games, gamesRead: number };
  }
}

function sidesOfPlayer(player: string): (pgn: PgnGame) => readonly Color[] {
  if (typeof player !== "string" || plainName(player) === "") {
    throw new Problem("invalid-parameter", '"player" must be a name, or a part of one.', { parameter: "player" });
  }
  const [mention, isPlayer] = [mayMention(player), nameMatcher(player)];
  return (pgn) =>
    mention.test(pgn.isPlain ? plainHeader(pgn.text) : pgn.text) ? sidesOf(readTags(pgn), isPlayer) : [];
}

/** A function that reviews a game. Games that go through the same one share what is known of the server's outages. */
export function gameReviewer(sources: Sources, options: ReviewOptions): (game: SelectedGame) => Promise<GameReview> {
  const { signal, observer, onWait, chess960, annotate } = options;
  const onlyMoves = Boolean(options.onlyMoves || annotate);
  const context = {
    ...createContext({ timeLimitMs: Number.POSITIVE_INFINITY, signal, observer }),
    resultsOnly: !onlyMoves,
  };
  const grading: GradingOptions = { sources, context, onlyMoves, analyse: retryingAnalyser(sources, context, onWait) };
  return async ({ number, pgn, sides }) => {
    signal?.throwIfAborted();
    const tags = readTags(pgn);
    const { game, skippedPlies, error } =
      (!annotate && replayToEnding(pgn, tags, chess960)) || replay(pgn, tags, chess960);
    const verdicts = game?.moves.length ? await gradeEnding(game, grading, sides) : new Map();
    const reviewed = { pgn, tags, game, skippedPlies, error, verdicts };
    const answer = gameReview(number, reviewed, onlyMoves);
    return annotate ? { ...answer, pgn: annotatedPgn(reviewed) } : answer;
  };
}
