/** Writes a review into a game tree. The game's own notes stay, and annotating the result again adds nothing. */

import type { Chess } from "chessops/chess";
import type { ExplainedReview } from "../../analysis/explain/blunder.ts";
import { describeReview } from "../../analysis/grading.ts";
import type { Review, UngradedReason } from "../../analysis/move-review.ts";
import type { Game } from "../../chess/game.ts";
import { after, legalMoves } from "../../chess/moves.ts";
import { readMove } from "../../chess/read-move.ts";
import {
  appendMove,
  BLUNDER_NAG,
  type GameNode,
  type GameTree,
  GOOD_MOVE_NAG,
  type MoveNode,
  mainline,
} from "../../pgn/tree.ts";
import { plainComment } from "../../pgn/write.ts";

/** How a review of a file words each cause for leaving moves ungraded. */
export const CAUSES: Record<UngradedReason | "unproven", string> = {
  "not-covered": "no table covers the ending",
  "tablebase-unavailable": "the tablebase could not be asked",
  "over-budget": "the budget for asking is spent",
  time: "the time ran out",
  unproven: "a repetition or the 50-move rule leaves the result unproven",
  "null-move": "a null move passes the turn",
};

// The closing notes that `review` and `/play` write. They are matched in full, so that a user's similar comment stays.
const COUNT = `[\\d,]+ moves?, as (?:${Object.values(CAUSES).join("|")})`;
const MOVE = String.raw`\d+\.(?:\.\.)? (?:[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](?:=[QRBN])?|O-O(?:-O)?|--)[+#]?`;
const NOT_GRADED = `Not graded: (?:${COUNT}(?:; ${COUNT})*|${MOVE}(?:(?:, | to )${MOVE})*)\\.`;
const ASK_AGAIN = String.raw`The [^.:]+: ask again to have \d+ more moves? graded\.`;
const OWN_NOTE = new RegExp(`^(?:${NOT_GRADED}(?: ${ASK_AGAIN})?|${ASK_AGAIN})$`);

/** Marks the blunders and the only moves of the main line, which is `game`, and replaces the closing note. */
export function annotate(
  { root }: GameTree,
  game: Game,
  reviews: Iterable<[ply: number, review: ExplainedReview | string]>,
  closingNote: string,
): void {
  const moves = mainline(root);
  for (const node of [root, ...moves])
    node.comments = node.comments.filter((text) => !OWN_NOTE.test(plainComment(text)));
  for (const [ply, review] of reviews) {
    const node = moves[ply] as MoveNode;
    if (typeof review === "string") continue;
    if (review.grade === "blunder") markBlunder(node, game.positionAt(ply), review);
    else if (isOnlyMove(game, ply, review)) node.nags.push(GOOD_MOVE_NAG);
  }
  if (closingNote) (moves.at(-1) ?? root).comments.push(closingNote);
}

/** Whether the move alone kept the result, although there was a choice. */
export function isOnlyMove(game: Game, ply: number, { only }: Review): boolean {
  return only === true && legalMoves(game.positionAt(ply)).length > 1;
}

function markBlunder(node: MoveNode, before: Chess, review: ExplainedReview): void {
  const { parent } = node;
  const { line, reason, refutation = [] } = review;
  const hasComment = (comment: string): boolean => node.comments.some((text) => plainComment(text) === comment);
  const hasVariation = (first: string | undefined): boolean =>
    parent.children.some((other) => other !== node && other.san === first);
  node.nags.push(BLUNDER_NAG);
  if (!hasComment(describeReview(review))) {
    node.comments.push(describeReview(review));
    if (!hasVariation(line[0])) addVariation(parent, before, line);
  }
  // A variation that starts with the blunder itself is an earlier refutation, perhaps from other tables.
  if (!reason || hasComment(reason) || hasVariation(node.san)) return;
  node.comments.push(reason);
  if (refutation.length > 1) addVariation(parent, before, refutation);
}

function addVariation(parent: GameNode, start: Chess, sans: readonly string[]): void {
  let [last, position] = [parent, start];
  for (const san of sans) {
    const move = readMove(position, san.replace(/[+#]$/, ""), "pgn");
    [last, position] = [appendMove(last, move, position), after(position, move)];
  }
}
