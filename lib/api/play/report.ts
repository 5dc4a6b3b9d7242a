/** What `/play` knows about a game once it has played and graded, and the wording that its formats share. */
import type { ExplainedReview } from "../../analysis/explain/blunder.ts";
import type { UngradedReason } from "../../analysis/move-review.ts";
import type { Game, Result } from "../../chess/game.ts";
import { moveNumber } from "../../chess/position.ts";
import type { GivenPgn } from "../../pgn/read-game.ts";
import type { StopReason } from "../../training/play/continue-game.ts";
import { counted } from "../../wording.ts";

export interface GameReport {
  readonly game: Game;
  readonly pgn: GivenPgn | undefined;
  /** The line that Lucena was asked to follow. */
  readonly line?: Game | undefined;
  /** How many of the moves came with the request. */
  readonly given: number;
  readonly stopped: StopReason;
  /** How the draw is held, where play stopped because of it. */
  readonly defence: { text: string; line: string[] } | undefined;
  readonly guessed: ReadonlySet<number>;
  readonly reviews: ReadonlyMap<number, ExplainedReview | UngradedReason>;
  readonly reviewedAll: boolean;
}

export function reviewAt({ reviews }: GameReport, ply: number): ExplainedReview | undefined {
  const review = reviews.get(ply);
  return typeof review === "object" ? review : undefined;
}

export function unreviewed({ game, reviews }: GameReport): { ply: number; san: string; reason: UngradedReason }[] {
  return game.moves.flatMap((_, index) => {
    const reason = reviews.get(index);
    return typeof reason === "string" ? [{ ply: index + 1, san: game.sanAt(index), reason }] : [];
  });
}

export function wasContinued({ game, pgn }: GameReport): boolean {
  return game.moves.length !== pgn?.plies;
}

/** A resignation or an agreed draw shows only in the PGN's own result, which stands until someone plays on. */
export function resultOf(report: GameReport): Result {
  const { game, pgn } = report;
  const declared = pgn?.result;
  return declared && !wasContinued(report) && game.position.hasDests() ? declared : game.result();
}

export function nameOfMove(game: Game, ply: number): string {
  return `${moveNumber(game.positionAt(ply))} ${game.sanAt(ply)}`;
}

/** Names the ungraded moves as ranges, because a whole opening is usually among them. */
export function describeUngraded(report: GameReport): string {
  const plies = new Set(report.reviewedAll ? unreviewed(report).map(({ ply }) => ply - 1) : []);
  const starts = [...plies].filter((ply) => !plies.has(ply - 1));
  const ends = [...plies].filter((ply) => !plies.has(ply + 1));
  const runs = starts.map((start, index) =>
    [...new Set([start, ends[index] as number])].map((ply) => nameOfMove(report.game, ply)).join(" to "),
  );
  return [runs.length > 0 && `Not graded: ${runs.join(", ")}.`, adviceToAskAgain(report)].filter(Boolean).join(" ");
}

const TEMPORARY_CAUSES: Partial<Record<UngradedReason, string>> = {
  time: "The request's time ran out",
  "tablebase-unavailable": "The tablebase could not be asked just now",
  "over-budget": "The service's budget is spent for now",
};

/** Empty unless some move lacks its grade for a temporary cause. */
export function adviceToAskAgain({ reviews }: GameReport): string {
  const causes = [...reviews.values()].flatMap(
    (review) => (typeof review === "string" && TEMPORARY_CAUSES[review]) || [],
  );
  if (causes.length === 0) return "";
  return `${causes[0]}: ask again to have ${counted(causes.length, "more move")} graded.`;
}
