import { writePgn } from "../../game/write-pgn.ts";
import { describeReview } from "../../play/review.ts";
import { describeOmissions, type GameReport, resultOf, wasContinued } from "./report.ts";

const GRADE_NAGS = { best: [], slower: [6], blunder: [4] };

export function asPgn(report: GameReport): string {
  const { game, sheet } = report;
  const annotations = new Map(sheet?.annotations);
  const annotate = (ply: number, comment: string, nags: number[] = []) => {
    const known = annotations.get(ply) ?? { comments: [], nags: [] };
    if (known.comments.some((text) => text.trim() === comment)) return;
    annotations.set(ply, { comments: [...known.comments, comment], nags: [...known.nags, ...nags] });
  };
  for (const [ply, review] of report.reviews) {
    if (typeof review === "object") annotate(ply + 1, describeReview(review), GRADE_NAGS[review.grade]);
  }
  const omitted = describeOmissions(report);
  if (omitted) annotate(game.moves.length, omitted);
  const tags = new Map(sheet?.tags);
  if (wasContinued(report))
    for (const outdated of ["Termination", "PlyCount", "CurrentPosition"]) tags.delete(outdated);
  return writePgn(game, { tags, annotations, result: resultOf(report) });
}
