/**
 * Works out what an analysis needs from the service: verdicts, reviews, explanations and maps. A request holds no more
 * of the game than its answer depends on, so a game's opening stays in the browser.
 */

import { MOST_SYZYGY_PIECES } from "../../lib/analysis/tablebase.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { sleep } from "../../lib/clock.ts";
import { type GameNode, gameAt, type MoveNode, pathTo } from "../../lib/pgn/tree.ts";
import { gameEnding } from "../../lib/training/review/game-ending.ts";
import { type Line, lineOf } from "../chess/line.ts";
import type { Request } from "../components/request.tsx";
import { codeOf, isRetryable } from "../failure.ts";
import { explain, nextMove, pieceMap } from "../service/api.ts";
import { fetchReviews, isPending, type MoveReview } from "../service/reviews.ts";
import { type AnalysisState, changeAnalysis, lineThrough, type Verdicts } from "./state.ts";

/** Positions that the player only steps through are not looked up. */
const LOOKUP_DELAY_MS = 120;

let treesSeen = 0;
const treeNumbers = new WeakMap<object, number>();

/** Two games may have the same moves, and the answer for one is stored with that one's nodes. */
function keyOf({ tree }: AnalysisState, node: GameNode): string {
  if (!treeNumbers.has(tree)) treeNumbers.set(tree, ++treesSeen);
  return `${treeNumbers.get(tree)} ${pathTo(node).map(({ move }) => move.uci)}`;
}

/** A node's position, and the moves before it that may count towards a repetition. */
const positionOf = (node: GameNode): Line => lineOf(gameAt(node).fork());

/** The tablebase server knows some positions with one more piece than any table file. */
const MOST_SERVER_PIECES = MOST_SYZYGY_PIECES + 1;

function store(node: GameNode, answer: Verdicts): void {
  changeAnalysis(({ verdicts }) => ({ verdicts: new Map(verdicts).set(node, answer) }));
}

export function verdictsRequest(state: AnalysisState): Request | undefined {
  const { node } = state;
  const game = gameAt(node);
  const known = state.verdicts.get(node);
  if (known?.exact || known?.uncovered || !game.position.hasDests()) return undefined;
  const line = positionOf(node);
  const request = { key: `${keyOf(state, node)} ${Boolean(known)}`, waiting: "Looking the position up…" };
  if (!known) {
    return {
      ...request,
      failed: "This position has no verdicts yet.",
      async run(signal) {
        await sleep(LOOKUP_DELAY_MS);
        store(node, await nextMove(line, signal));
      },
    };
  }
  if (game.position.board.occupied.size() > MOST_SERVER_PIECES) return undefined;
  // An estimate does not say whether tables are missing or only out of reach. Insisting on an exact answer does.
  return {
    ...request,
    failed: "This is only an estimate.",
    async run(signal) {
      try {
        store(node, await nextMove({ ...line, exact: true }, signal));
      } catch (error) {
        if (signal.aborted || codeOf(error) !== "not-covered") throw error;
        store(node, { ...known, uncovered: true });
      }
    },
  };
}

export function reviewsRequest(state: AnalysisState): Request | undefined {
  const nodes = lineThrough(state.node);
  if (!nodes.some((node) => isPending(state.reviews.get(node)))) return undefined;
  const last = nodes.at(-1) as GameNode;
  return {
    key: keyOf(state, last),
    waiting: "Grading the moves…",
    failed: "Some moves are not graded yet.",
    async run(signal) {
      // The ending starts after a capture, so no earlier position can be repeated in it.
      const ending = gameEnding(gameAt(last), MOST_SERVER_PIECES);
      const first = nodes.length - (ending?.moves.length ?? 0);
      const known = nodes.map((node) => state.reviews.get(node));
      storeReviews(
        nodes.slice(0, first),
        known.map((review) => (isPending(review) ? "not-covered" : review)),
      );
      if (!ending) return;
      await fetchReviews(lineOf(ending), known.slice(first), signal, (fetched) =>
        storeReviews(nodes.slice(first), fetched),
      );
    },
  };
}

function storeReviews(nodes: readonly MoveNode[], found: readonly MoveReview[]): void {
  const entries = nodes.map((node, index) => [node, found[index]] as const);
  changeAnalysis(({ reviews }) => ({ reviews: new Map([...reviews, ...entries]) }));
}

/** Whether the position's verdicts come from tables that the service has itself, so that more questions are cheap. */
export function hasLocalTables({ verdicts }: AnalysisState, node: GameNode): boolean {
  const known = verdicts.get(node);
  return Boolean(known?.exact && !known.reason && !["cache", "upstream"].includes(known.source));
}

/** Asks about the marked move if there is one, and else about the position on the board. */
export function explanationRequest(state: AnalysisState, marked: MoveNode | undefined): Request | undefined {
  if (marked ? state.moveExplanations.has(marked) : state.explanations.has(state.node)) return undefined;
  const node = marked?.parent ?? state.node;
  const line = positionOf(node);
  return {
    key: `${keyOf(state, node)} ${marked?.move.uci}`,
    waiting: "Looking for the reason…",
    failed: "There is no explanation yet.",
    async run(signal) {
      await sleep(LOOKUP_DELAY_MS);
      const answer = await explain({ ...line, try: marked?.move.uci }, signal);
      changeAnalysis(({ explanations, moveExplanations }) => ({
        explanations: new Map(explanations).set(node, answer),
        moveExplanations:
          marked && answer.tried ? new Map(moveExplanations).set(marked, answer.tried) : moveExplanations,
      }));
    },
  };
}

export function mapRequest({ node, map }: AnalysisState): Request | undefined {
  if (map?.node !== node || map.squares) return undefined;
  const fen = fenOf(gameAt(node).position);
  return {
    key: `${fen} ${map.square}`,
    waiting: "Drawing the map…",
    failed: "There is no map.",
    async run(signal) {
      const { squares } = await pieceMap({ fen, piece: map.square }, signal);
      changeAnalysis(() => ({ map: { ...map, squares } }));
    },
  };
}

/** Adds the first verdicts to a new analysis. It throws if the service refuses the position, before any game is replaced. */
export async function checked(state: AnalysisState, signal: AbortSignal): Promise<AnalysisState> {
  try {
    return { ...state, verdicts: new Map([[state.node, await nextMove(positionOf(state.node), signal)]]) };
  } catch (error) {
    // A service that is out of reach has refused nothing, and the moves can be stepped through without it.
    if (signal.aborted || !isRetryable(error)) throw error;
    return state;
  }
}
