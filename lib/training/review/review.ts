import { createContext } from "../../analysis/context.ts";
import type { Observer } from "../../analysis/observer.ts";
import type { Sources } from "../../analysis/sources.ts";
import type { Game } from "../../chess/game.ts";
import { type Bytes, decodeStream } from "../../decode.ts";
import { streamScoresheets } from "../../pgn/read-pgn.ts";
import { playAll, startOf } from "../../pgn/replay.ts";
import { lineAt, type Scoresheet } from "../../pgn/scoresheet.ts";
import { Problem } from "../../problem.ts";
import { annotatedPgn, type GameReview, gameReview } from "./answer.ts";
import { type Grading, gradeEnding, type Verdict } from "./grade-ending.ts";
import { patientAnalyser } from "./patience.ts";

/** PGN as text or bytes, whole or in pieces, such as a file's stream. */
export type PgnSource = Bytes | Iterable<Bytes> | AsyncIterable<Bytes>;

export interface ReviewOptions {
  /** Also find the moves that alone kept the result. That asks the server about more positions. */
  onlyMoves?: boolean | undefined;
  /** Give each game back annotated, in `pgn`. It implies `onlyMoves`. */
  annotate?: boolean | undefined;
  /** Take games without a `Variant` tag for Chess960. */
  chess960?: boolean | undefined;
  /** Ends the review, which then rejects. */
  signal?: AbortSignal | undefined;
  observer?: Observer | undefined;
  /** Hears of each wait for a source. The problem's `retryAfter` says for how long. */
  onWait?: ((cause: Problem) => void) | undefined;
}

export type Reviewed =
  | { readonly sheet: Scoresheet; readonly game: Game; readonly verdicts: ReadonlyMap<number, Verdict> }
  | { readonly sheet: Scoresheet; readonly problem: Problem; readonly line: number };

/** Reviews the games of one source after another, at one pace. */
export function reviewer(sources: Sources, options: ReviewOptions): (pgn: PgnSource) => AsyncGenerator<Reviewed> {
  const { signal, observer, onWait, chess960 } = options;
  const context = createContext({ timeLimitMs: Number.POSITIVE_INFINITY, signal, observer });
  const onlyMoves = Boolean(options.onlyMoves || options.annotate);
  const grading: Grading = { sources, context, onlyMoves, analyse: patientAnalyser(sources, context, onWait) };
  return async function* (pgn) {
    const pieces = typeof pgn === "string" || pgn instanceof Uint8Array ? [pgn] : pgn;
    for await (const sheet of streamScoresheets(decodeStream(pieces))) {
      signal?.throwIfAborted();
      const read = sheet.fault ?? replay(sheet, chess960);
      yield "problem" in read ? { sheet, ...read } : { sheet, game: read, verdicts: await gradeEnding(read, grading) };
    }
  };
}

function replay(sheet: Scoresheet, chess960: boolean | undefined): Game | { problem: Problem; line: number } {
  let game: Game | undefined;
  try {
    game = startOf(sheet, chess960);
    playAll(game, sheet.moves, "pgn");
    return game;
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    return { problem, line: lineAt(sheet, (game && sheet.offsets[game.moves.length]) ?? 0) };
  }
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
