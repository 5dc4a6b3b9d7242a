/** Reviews the games of a PGN file one after another: it replays each main line and grades its ending. */
import { createContext } from "../../analysis/context.ts";
import type { Observer } from "../../analysis/observer.ts";
import type { Sources } from "../../analysis/sources.ts";
import type { Game } from "../../chess/game.ts";
import { readText, type TextSource } from "../../decode.ts";
import { lineOf, playMoves, readMainline, readTags, startOf } from "../../pgn/read.ts";
import { type PgnGame, streamGames } from "../../pgn/split.ts";
import { Problem } from "../../problem.ts";
import { annotatedPgn, type GameReview, gameReview, type Reviewed } from "./answer.ts";
import { type GradingOptions, gradeEnding } from "./grade-ending.ts";
import { retryingAnalyser } from "./retry.ts";

/** PGN as text or bytes, whole or in pieces, such as a file's stream. The bytes may be compressed. */
export type PgnSource = TextSource;

export interface ReviewOptions {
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

export async function* review(
  pgn: PgnSource,
  sources: Sources,
  options: ReviewOptions = {},
): AsyncGenerator<GameReview> {
  if (typeof pgn !== "string" && !(Symbol.iterator in Object(pgn) || Symbol.asyncIterator in Object(pgn))) {
    throw new Problem("invalid-parameter", "The PGN must be text, bytes or a stream of them.", { parameter: "pgn" });
  }
  let number = 0;
  for await (const reviewed of reviewer(sources, options)(pgn)) {
    const answer = gameReview(++number, reviewed, Boolean(options.onlyMoves || options.annotate));
    yield options.annotate ? { ...answer, pgn: annotatedPgn(reviewed) } : answer;
  }
}

/** A function that reviews a file. Files that go through the same one share what is known of the server's outages. */
export function reviewer(sources: Sources, options: ReviewOptions): (pgn: PgnSource) => AsyncGenerator<Reviewed> {
  const { signal, observer, onWait, chess960, encoding } = options;
  const context = createContext({ timeLimitMs: Number.POSITIVE_INFINITY, signal, observer });
  const onlyMoves = Boolean(options.onlyMoves || options.annotate);
  const grading: GradingOptions = { sources, context, onlyMoves, analyse: retryingAnalyser(sources, context, onWait) };
  return async function* (source) {
    for await (const pgn of streamGames(readText(source, { encoding }))) {
      signal?.throwIfAborted();
      const { tags, game, error } = replay(pgn, chess960);
      yield { pgn, tags, game, error, verdicts: game ? await gradeEnding(game, grading) : new Map() };
    }
  };
}

function replay(pgn: PgnGame, chess960: boolean | undefined): Pick<Reviewed, "tags" | "game" | "error"> {
  const [tags, written] = [readTags(pgn), readMainline(pgn)];
  if (written.error) return { tags, game: undefined, error: written.error };
  let game: Game | undefined;
  try {
    game = startOf(tags, written, chess960);
    playMoves(game, written.moves, "pgn");
    return { tags, game, error: undefined };
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    const error = { problem, line: lineOf(pgn, game && written.moves[game.moves.length]) };
    return { tags, game: problem.code === "too-large" ? undefined : game, error };
  }
}
