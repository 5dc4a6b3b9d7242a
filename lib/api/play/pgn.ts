/** The answer of `/play` as an annotated PGN. */
import { readTree } from "../../pgn/read.ts";
import { treeOf } from "../../pgn/tree.ts";
import { writePgn } from "../../pgn/write.ts";
import { annotate } from "../../training/play/annotate.ts";
import { describeUngraded, type GameReport, resultOf, wasContinued } from "./report.ts";

/** Tags that describe how the game ended, which no longer hold once it has gone on. */
const ENDING_TAGS = /^(?:Result|Termination|PlyCount|CurrentPosition)$/i;

export function asPgn(report: GameReport): string {
  const { game, pgn, reviews } = report;
  const tree = pgn ? readTree(pgn, game) : treeOf(game);
  annotate(tree, game, reviews, describeUngraded(report));
  const tags = wasContinued(report) ? tree.tags.filter(([name]) => !ENDING_TAGS.test(name)) : tree.tags;
  return writePgn({ ...tree, tags, result: resultOf(report) });
}
