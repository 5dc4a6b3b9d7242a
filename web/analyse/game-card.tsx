/** The game in Analyse: its moves, the buttons and keys that step through them, and shortcuts to its blunders. */

import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { canonical, type Ending, endingOf, pieceCount } from "../../lib/chess/ending.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { type GameNode, gameAt, mainline, pathTo } from "../../lib/pgn/tree.ts";
import { counted } from "../../lib/wording.ts";
import { MOST_PIECES, nameOfEnding, numbered } from "../chess/wording.ts";
import { Button, FocusKeeper } from "../components/controls.tsx";
import { reveal } from "../components/layout.tsx";
import { MoveInput } from "../components/move-input.tsx";
import { MoveList } from "../components/move-list.tsx";
import { RequestStatus } from "../components/request.tsx";
import { graded } from "../service/reviews.ts";
import { TablesOffer } from "../solve/offer.tsx";
import { detailsOf } from "./pasted.ts";
import { reviewsRequest } from "./requests.ts";
import { type Analysis, forgetAnswers, goTo, lineThrough, playMove } from "./state.ts";

export function Steps({ state: { tree, node } }: { state: Analysis }): VNode {
  const steps = [
    { key: "Home", label: "First position", sign: "«", target: node.parent && tree.root },
    { key: "ArrowLeft", label: "Previous move", sign: "‹", target: node.parent },
    { key: "ArrowRight", label: "Next move", sign: "›", target: node.children[0] },
    { key: "End", label: "Last position", sign: "»", target: mainline(node).at(-1) },
  ];
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const { target, altKey, ctrlKey, metaKey, shiftKey } = event;
      const step = steps.find(({ key }) => key === event.key);
      const typing =
        (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) && target.value !== "";
      if (!step || typing || altKey || ctrlKey || metaKey || shiftKey || document.querySelector("dialog")) return;
      event.preventDefault();
      if (step.target) goTo(step.target);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  return (
    <div id="steps" class="row even">
      {steps.map(({ label, sign, target }) => (
        <Button key={label} aria-label={label} disabled={!target} onClick={() => goTo(target as GameNode)}>
          {sign}
        </Button>
      ))}
    </div>
  );
}

/** On a phone the shortcuts are far below the board. */
function jumpTo(node: GameNode): void {
  goTo(node);
  reveal(document.getElementById("board"));
}

export function GameCard({ state }: { state: Analysis }): VNode {
  const { tree, node, reviews } = state;
  const line = lineThrough(node);
  const game = gameAt(line.at(-1) ?? node);
  const moves = line.map((move, ply) => ({
    move,
    review: reviews.get(move),
    ending: endingOf(game.positionAt(ply).board),
  }));
  const fewPieces = moves.filter(({ ending }) => pieceCount(ending) <= MOST_PIECES);
  const firstGraded = fewPieces.find(({ review }) => graded(review))?.move;
  const blunders = line.filter((move) => graded(reviews.get(move))?.grade === "blunder");
  const uncovered = fewPieces.filter(({ review }) => review === "not-covered").map(({ ending }) => ending);
  const missing = uncovered.at(-1);
  const shownEnding = canonical(endingOf(gameAt(node).position.board));
  const isOfferedAbove = state.verdicts.get(node)?.uncovered && missing && canonical(missing) === shownEnding;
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
      <MoveList root={tree.root} reviewOf={(move) => reviews.get(move)} current={node} onSelect={goTo} />
      <div id="shortcuts" class="row chips">
        {branch && <Button onClick={() => goTo(branch.parent)}>Main line</Button>}
        {firstGraded && firstGraded !== line[0] && (
          <Button onClick={() => jumpTo(firstGraded.parent)}>Tables begin</Button>
        )}
        {blunders.map((move) => (
          <Button key={move} class="blunder" onClick={() => jumpTo(move.parent)}>
            {numbered(move)}??
          </Button>
        ))}
      </div>
      <p id="tally" class="faint">
        {summary || undefined}
      </p>
      {missing && !isOfferedAbove && <TablesOffer ending={missing} onReady={forgetAnswers} />}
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
