/** Reviews a batch of games and writes their output. The main thread and the worker threads all do this. */
import type { GameReview } from "../../lib/training/review/answer.ts";
import { gameReviewer, type ReviewOptions, type SelectedGame } from "../../lib/training/review/review.ts";
import { localSources } from "../client.ts";

export const FORMATS = ["text", "json", "pgn"] as const;

/** These are plain data, so that a worker thread can be started with them. */
export interface ReviewSettings extends Pick<ReviewOptions, "onlyMoves" | "chess960"> {
  readonly format: (typeof FORMATS)[number];
  readonly tables: string | undefined;
}

export interface Batch {
  readonly games: readonly SelectedGame[];
  /** If there are several files: the name of this one, and how many games the earlier ones hold. */
  readonly file: { readonly name: string; readonly gamesBefore: number } | undefined;
}

export type PlacedReview = GameReview & { file?: string; gameInFile?: number };

export interface BatchResult {
  /** The games as JSON Lines or PGN. The text format has no output here, because its report comes at the end. */
  readonly output: string;
  /** The games that are broken or have an ending. The others add nothing to the report. */
  readonly reviews: readonly PlacedReview[];
}

export type BatchReviewer = (batch: Batch) => Promise<BatchResult>;

export function batchReviewer(
  { format, tables, ...settings }: ReviewSettings,
  hooks: Pick<ReviewOptions, "observer" | "onWait" | "signal">,
): BatchReviewer {
  const reviewGame = gameReviewer(localSources(tables), { ...settings, ...hooks, annotate: format === "pgn" });
  return async ({ games, file }) => {
    let output = "";
    const reviews: PlacedReview[] = [];
    for (const game of games) {
      const review: PlacedReview = await reviewGame(game);
      if (file)
        Object.assign(review, { game: file.gamesBefore + game.number, file: file.name, gameInFile: game.number });
      if (format !== "text") output += review.pgn ?? `${JSON.stringify(review)}\n`;
      if (review.error || review.graded || review.ungraded) reviews.push(review);
    }
    return { output, reviews };
  };
}
