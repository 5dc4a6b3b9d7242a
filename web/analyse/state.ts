/** Analyse's slice of the state: a game tree, the node on the board, and what the service has said about the nodes. */
import type { Color } from "chessops/types";
import { COLORS } from "chessops/types";
import { gradeMove } from "../../lib/analysis/grading.ts";
import type { ExplainAnswer } from "../../lib/api/explain/answer.ts";
import type { NextMoveAnswer } from "../../lib/api/next-move/answer.ts";
import { isChess960 } from "../../lib/chess/position.ts";
import { readGameTree } from "../../lib/pgn/read-game.ts";
import {
  addMove,
  type GameNode,
  type GameTree,
  gameAt,
  type MoveNode,
  mainline,
  pathTo,
  treeOf,
} from "../../lib/pgn/tree.ts";
import { writePgn } from "../../lib/pgn/write.ts";
import { gameInLink, lineOf, linkOf, readNextMove } from "../chess/line.ts";
import type { ResultMap } from "../components/map.tsx";
import { type Link, oneOf } from "../link.ts";
import type { MoveReview } from "../service/reviews.ts";
import { createSlice } from "../state/store.ts";
import type { Draft } from "./draft.ts";

export interface Verdicts extends NextMoveAnswer {
  /** True if no table holds the position, so that asking again would bring nothing better. */
  uncovered?: boolean;
}

export type Explanation = Pick<ExplainAnswer, "text" | "ideas" | "line">;

/** What the service has said about a game's positions and moves. */
interface Answers {
  verdicts: ReadonlyMap<GameNode, Verdicts>;
  reviews: ReadonlyMap<MoveNode, MoveReview>;
  explanations: ReadonlyMap<GameNode, ExplainAnswer>;
  moveExplanations: ReadonlyMap<MoveNode, Explanation>;
}

const NO_ANSWERS: Answers = {
  verdicts: new Map(),
  reviews: new Map(),
  explanations: new Map(),
  moveExplanations: new Map(),
};

export interface AnalysisState extends Answers {
  /** Moves are added to the tree in place, and none is ever removed. */
  tree: GameTree;
  /** The position on the board. */
  node: GameNode;
  orientation: Color;
  /** The move that the player asked about by its shortcut. The board then shows the position before it. */
  askedMove?: MoveNode;
  /** The position whose explanation the player asked for, where it needs the tablebase server. */
  explainAt?: GameNode;
  /** The piece whose map the player picked, and the map once it has arrived. */
  map?: { node: GameNode; square: string; squares?: ResultMap };
  /** True while this only mirrors an exercise. The Analyse tab may then replace it with the latest exercise. */
  mirrorsExercise?: boolean;
  /** The position that is being set up by hand, while the editor is open. */
  draft?: Draft;
}

export const analysis = createSlice<AnalysisState | undefined>(undefined);

/** Changes the latest state, which may be newer than the one that the caller rendered. */
export function changeAnalysis(change: (state: AnalysisState) => Partial<AnalysisState>): void {
  const state = analysis.get();
  if (state) analysis.set({ ...state, ...change(state) });
}

/** By default it shows the end of the main line, from the side that is to move there. */
export function newAnalysis(tree: GameTree, options: { ply?: number; orientation?: Color } = {}): AnalysisState {
  const nodes = [tree.root, ...mainline(tree.root)];
  const end = nodes.at(-1) as GameNode;
  const orientation = options.orientation ?? gameAt(end).position.turn;
  return { tree, node: nodes[options.ply ?? -1] ?? end, orientation, ...NO_ANSWERS };
}

/** New tables may improve any answer, so all are fetched again. */
export const forgetAnswers = (): void => changeAnalysis(() => NO_ANSWERS);

/** The moves that lead to a node, and those that follow it. */
export const lineThrough = (node: GameNode): MoveNode[] => [...pathTo(node), ...mainline(node)];

export const goTo = (node: GameNode, askedMove?: MoveNode): void => changeAnalysis(() => ({ node, askedMove }));

/** A move that leaves the known lines starts a variation. If the verdicts are at hand, grading it takes no request. */
export function playMove(written: string): void {
  changeAnalysis(({ node, verdicts, reviews }) => {
    const child = addMove(node, readNextMove(gameAt(node), written));
    const known = verdicts.get(node);
    const review = reviews.get(child) ?? (known && gradeMove(known, child.move.uci));
    return { node: child, reviews: new Map(reviews).set(child, review), mirrorsExercise: false };
  });
}

/** Adds a line to the game, and shows the first of its moves that the game did not have. */
export function playLine(from: GameNode, line: readonly string[]): void {
  let node = from;
  let firstNew: GameNode | undefined;
  for (const san of line) {
    const known = [...node.children];
    const child = addMove(node, readNextMove(gameAt(node), san));
    if (!known.includes(child)) firstNew ??= child;
    node = child;
  }
  changeAnalysis(() => ({ node: firstNew ?? node, mirrorsExercise: false }));
}

export function fromLink(link: Link): AnalysisState | undefined {
  if (!link.fen && !link.moves) return undefined;
  const options = { ply: Number(link.ply), orientation: oneOf(COLORS, link.orientation) };
  return { ...newAnalysis(treeOf(gameInLink(link)), options), mirrorsExercise: link.from === "exercise" };
}

/** A link holds the line on show, without the variations. */
export function toLink({ node, orientation }: AnalysisState): Link {
  const following = mainline(node);
  const ply = following.length > 0 ? String(pathTo(node).length) : undefined;
  return { ...linkOf(lineOf(gameAt(following.at(-1) ?? node))), ply, orientation };
}

/** An analysis as plain data. Nodes are known by their place in `allNodes`. Verdicts are fetched again. */
interface Saved extends Pick<AnalysisState, "orientation" | "mirrorsExercise" | "draft"> {
  pgn: string;
  chess960: boolean;
  node: number;
  reviews: MoveReview[];
}

function allNodes({ root }: GameTree): GameNode[] {
  const nodes: GameNode[] = [root];
  for (const node of nodes) nodes.push(...node.children);
  return nodes;
}

export function save({ tree, node, reviews, orientation, mirrorsExercise, draft }: AnalysisState): Saved {
  const nodes = allNodes(tree);
  return {
    pgn: writePgn(tree),
    chess960: isChess960(tree.root.start),
    node: nodes.indexOf(node),
    reviews: nodes.map((each) => each.parent && reviews.get(each)),
    orientation,
    mirrorsExercise,
    draft,
  };
}

export function restore(saved: unknown): AnalysisState {
  const { pgn, chess960, node, reviews, ...rest } = saved as Saved;
  const tree = readGameTree({ pgn, chess960 });
  const nodes = allNodes(tree);
  const reviewed = new Map(nodes.flatMap((each, index) => (each.parent ? [[each, reviews[index]] as const] : [])));
  return { ...rest, tree, node: nodes[node] ?? tree.root, ...NO_ANSWERS, reviews: reviewed };
}
