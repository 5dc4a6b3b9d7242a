/** The game in Analyse: its moves, and shortcuts to its blunders. */

import type { VNode } from "preact";
import { MOST_SYZYGY_PIECES } from "../../lib/analysis/tablebase.ts";
import { canonical, type Ending, endingOf, pieceCount } from "../../lib/chess/ending.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { type GameNode, gameAt, type MoveNode, pathTo } from "../../lib/pgn/tree.ts";
import { counted } from "../../lib/wording.ts";
import { nameOfEnding, numbered } from "../chess/wording.ts";
import { Button, FocusKeeper } from "../components/controls.tsx";
import { reveal } from "../components/layout.tsx";
import { MoveInput } from "../components/move-input.tsx";
import { MoveList } from "../components/move-list.tsx";
import { RequestStatus } from "../components/request.tsx";
import { detailsOf } from "../files/game-list.ts";
import { graded } from "../service/reviews.ts";
import { TablesOffer } from "../solve/offer.tsx";
import { reviewsRequest } from "./requests.ts";
import { type AnalysisState, forgetAnswers, goTo, lineThrough, playMove } from "./state.ts";

/** On a phone the shortcuts are far below the board. */
function jumpTo(node: GameNode, askedMove?: MoveNode): void {
  goTo(node, askedMove);
  reveal(document.getElementById("board"));
}

export function GameCard({ state }: { state: AnalysisState }): VNode {
  const { tree, node, reviews } = state;
  const line = lineThrough(node);
  const game = gameAt(line.at(-1) ?? node);
  const moves = line.map((move, ply) => ({
    move,
    review: reviews.get(move),
    ending: endingOf(game.positionAt(ply).board),
  }));
  const fewPieces = moves.filter(({ ending }) => pieceCount(ending) <= MOST_SYZYGY_PIECES);
  const firstGraded = fewPieces.find(({ review }) => graded(review))?.move;
  const blunders = line.filter((move) => graded(reviews.get(move))?.grade === "blunder");
  const uncovered = fewPieces.filter(({ review }) => review === "not-covered").map(({ ending }) => ending);
  const missing = fewPieces.findLast(({ review }) => review === "not-covered" || review === "tablebase-unavailable");
  const shownEnding = canonical(endingOf(gameAt(node).position.board));
  const isOfferedAbove = !state.verdicts.get(node)?.exact && missing && canonical(missing.ending) === shownEnding;
  const branch = pathTo(node).find((move) => move.parent.children[0] !== move);
  const summary =
    line.length > 0 && fewPieces.length === 0
      ? "Moves are graded once seven pieces are left."
      : summarise(moves.filter(({ review }) => graded(review)).length, blunders.length, uncovered);

  return (
    <FocusKeeper class="card">
      <p id="details" class="faint">
        {detailsOf(tree.tags) || undefined}
      </p>
      <MoveList
        root={tree.root}
        reviewOf={(move) => reviews.get(move)}
        current={node}
        onSelect={(move) => goTo(move)}
      />
      <div id="shortcuts" class="row chips">
        {branch && <Button onClick={() => goTo(branch.parent)}>Main line</Button>}
        {firstGraded && firstGraded !== line[0] && (
          <Button onClick={() => jumpTo(firstGraded.parent)}>Tables begin</Button>
        )}
        {blunders.map((move) => (
          <Button key={move} class="blunder" onClick={() => jumpTo(move.parent, move)}>
            {numbered(move)}??
          </Button>
        ))}
      </div>
      <p id="tally" class="faint">
        {summary || undefined}
      </p>
      {missing && !isOfferedAbove && (
        <TablesOffer ending={missing.ending} optional={missing.review !== "not-covered"} onReady={forgetAnswers} />
      )}
      <RequestStatus id="grading-request" request={reviewsRequest(state)} />
      <MoveInput fen={fenOf(gameAt(node).position)} onMove={playMove} />
    </FocusKeeper>
  );
}

/** `uncovered` has the ending of each move for which there is no table. */
function summarise(gradedMoves: number, blunders: number, uncovered: readonly Ending[]): string {
  const last = uncovered.at(-1);
  const sentences = [
    gradedMoves > 0 &&
      `${counted(gradedMoves, "move")} graded, ${blunders ? counted(blunders, "blunder") : "no blunder"}.`,
    last && `No tables for ${counted(uncovered.length, "move")}, the last in ${nameOfEnding(last)}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
