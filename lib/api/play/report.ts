import { moveNumber } from "../../chess/position.ts";
import { type Game, RESULTS, type Result } from "../../game/game.ts";
import type { Scoresheet } from "../../game/scoresheet.ts";
import type { StopReason } from "../../play/continue-game.ts";
import type { Omission, Review } from "../../play/review.ts";

/** A game after the service has played and graded. */
export interface GameReport {
  readonly game: Game;
  readonly sheet: Scoresheet | undefined;
  /** How many of its moves came in. */
  readonly given: number;
  readonly stopped: StopReason;
  readonly guessed: ReadonlySet<number>;
  readonly reviews: ReadonlyMap<number, Review | Omission>;
  readonly reviewedAll: boolean;
}

export function reviewAt({ reviews }: GameReport, ply: number): Review | undefined {
  const review = reviews.get(ply);
  return typeof review === "object" ? review : undefined;
}

export function unreviewed({ game, reviews }: GameReport): { ply: number; san: string; reason: Omission }[] {
  return game.moves.flatMap((_, index) => {
    const reason = reviews.get(index);
    return typeof reason === "string" ? [{ ply: index + 1, san: game.sanAt(index), reason }] : [];
  });
}

export function wasContinued({ game, sheet }: GameReport): boolean {
  return game.moves.length !== sheet?.moves.length;
}

/** A resignation or an agreed draw shows only in the PGN's own result, which stands until someone plays on. */
export function resultOf(report: GameReport): Result {
  const { game, sheet } = report;
  const tagged = RESULTS.find((result) => result === sheet?.tags.get("Result"));
  const declared = [sheet?.result, tagged].find((result) => result && result !== "*");
  return declared && !wasContinued(report) && game.position.hasDests() ? declared : game.result();
}

export function nameOfMove(game: Game, ply: number): string {
  return `${moveNumber(game.positionAt(ply))} ${game.sanAt(ply)}`;
}

/** Names the ungraded moves in runs, as a game's opening is one long run. */
export function describeOmissions(report: GameReport): string {
  const plies = new Set(report.reviewedAll ? unreviewed(report).map(({ ply }) => ply - 1) : []);
  const starts = [...plies].filter((ply) => !plies.has(ply - 1));
  const ends = [...plies].filter((ply) => !plies.has(ply + 1));
  const runs = starts.map((start, index) =>
    [...new Set([start, ends[index] as number])].map((ply) => nameOfMove(report.game, ply)).join(" to "),
  );
  return runs.length > 0 ? `Not graded: ${runs.join(", ")}.` : "";
}
