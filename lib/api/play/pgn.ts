import { writePgn } from "../../pgn/write-pgn.ts";
import { annotate } from "../../training/play/annotate.ts";
import { describeUngraded, type GameReport, resultOf, wasContinued } from "./report.ts";

export function asPgn(report: GameReport): string {
  const { game, sheet, reviews } = report;
  const annotations = annotate(game, sheet?.annotations, reviews, describeUngraded(report));
  const tags = new Map(sheet?.tags);
  if (wasContinued(report))
    for (const outdated of ["Termination", "PlyCount", "CurrentPosition"]) tags.delete(outdated);
  return writePgn(game, { tags, annotations, result: resultOf(report) });
}
