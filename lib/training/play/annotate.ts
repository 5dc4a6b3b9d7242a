import { describeReview } from "../../analysis/grading.ts";
import type { Review } from "../../analysis/move-review.ts";
import type { Game } from "../../chess/game.ts";
import { legalMoves } from "../../chess/moves.ts";
import type { Annotation, Line } from "../../pgn/scoresheet.ts";
import { plainComment } from "../../pgn/write-moves.ts";

const [GOOD_MOVE, BLUNDER] = [1, 4];
const OWN_NOTE = /^Not graded: |: ask again to have \d+ more moves? graded\.$/;

/**
 * A game's own notes, with a glyph for each blunder and each only move, and a closing note on what has no grade.
 * Annotating the result again adds nothing.
 */
export function annotate(
  game: Game,
  own: ReadonlyMap<number, Annotation> | undefined,
  reviews: Iterable<[ply: number, review: Review | string]>,
  closingNote: string,
): Map<number, Annotation> {
  const annotations = new Map(own);
  const at = (ply: number): Annotation => {
    const { nags = [], remarks = [] } = annotations.get(ply) ?? {};
    const copy = { nags: [...nags], remarks: [...remarks] };
    annotations.set(ply, copy);
    return copy;
  };
  for (const [ply, review] of reviews) {
    if (typeof review === "string") continue;
    if (review.grade === "blunder") markBlunder(at(ply + 1), review);
    else if (isFind(game, ply, review)) at(ply + 1).nags.push(GOOD_MOVE);
  }
  const last = at(game.moves.length);
  last.remarks = last.remarks.filter((remark) => typeof remark !== "string" || !OWN_NOTE.test(plainComment(remark)));
  if (closingNote) last.remarks.push(closingNote);
  return annotations;
}

/** Whether the move alone kept the result, and there was a choice. */
export function isFind(game: Game, ply: number, { only }: Review): boolean {
  return only === true && legalMoves(game.positionAt(ply)).length > 1;
}

function markBlunder({ nags, remarks }: Annotation, review: Review): void {
  nags.push(BLUNDER);
  const comment = describeReview(review);
  if (remarks.some((remark) => typeof remark === "string" && plainComment(remark) === comment)) return;
  const bare = (san: string | undefined) => san?.replace(/[+#]$/, "");
  const isBetter = (remark: string | Line) =>
    typeof remark !== "string" && bare(remark.moves[0]) === bare(review.line[0]);
  const firstVariation = remarks.findIndex((remark) => typeof remark !== "string");
  remarks.splice(firstVariation < 0 ? remarks.length : firstVariation, 0, comment);
  if (!remarks.some(isBetter))
    remarks.push({ moves: review.line.map((san) => bare(san) as string), annotations: new Map() });
}
