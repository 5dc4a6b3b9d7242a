/**
 * A game as a tree of moves, with its variations, comments and glyphs. Every move in it has been checked.
 * Nodes hold no positions: `gameAt` replays the moves that lead to one.
 */
import type { Chess } from "chessops/chess";
import { Game, type Result } from "../chess/game.ts";
import type { Move } from "../chess/moves.ts";
import { moveNumber } from "../chess/position.ts";
import { sanOf } from "../chess/san.ts";

export type Tag = readonly [name: string, value: string];

export interface GameTree {
  /** The tags in their order. A name may occur twice. */
  tags: readonly Tag[];
  readonly root: RootNode;
  result: Result;
}

export interface RootNode {
  readonly parent: undefined;
  readonly start: Chess;
  /** The first child continues the line, and the others are variations. */
  children: MoveNode[];
  /** The comments before the first move. */
  comments: string[];
}

export interface MoveNode {
  readonly parent: GameNode;
  readonly move: Move;
  readonly san: string;
  /** The move's number as it is printed: "12." for White, "12..." for Black. */
  readonly number: string;
  /** The first child continues the line, and the others are variations. */
  children: MoveNode[];
  /** Comments that introduce the move, as at the start of a variation. */
  commentsBefore: string[];
  comments: string[];
  /** Numeric annotation glyphs, such as 4 for "??". */
  nags: number[];
}

/** The glyphs for "!" and "??". */
export const GOOD_MOVE_NAG = 1;
export const BLUNDER_NAG = 4;

export type GameNode = RootNode | MoveNode;

/** The tree of a game without variations or tags. */
export function treeOf(game: Game): GameTree {
  const root: RootNode = { parent: undefined, start: game.start, children: [], comments: [] };
  let node: GameNode = root;
  for (const [ply, move] of game.moves.entries()) node = appendMove(node, move, game.positionAt(ply));
  return { tags: [], root, result: "*" };
}

/** The child that plays a legal move. It is added if the node has no such child yet. */
export function addMove(node: GameNode, move: Move): MoveNode {
  return node.children.find((child) => child.move.uci === move.uci) ?? appendMove(node, move, gameAt(node).position);
}

/** Adds a new last child, for a caller that already has the node's position. */
export function appendMove(parent: GameNode, move: Move, position: Chess): MoveNode {
  const [san, number] = [sanOf(position, move), moveNumber(position)];
  const child: MoveNode = { parent, move, san, number, children: [], commentsBefore: [], comments: [], nags: [] };
  parent.children.push(child);
  return child;
}

/** The moves that follow a node when no variation is taken. */
export function mainline(node: GameNode): MoveNode[] {
  const line: MoveNode[] = [];
  for (let next = node.children[0]; next; next = next.children[0]) line.push(next);
  return line;
}

/** The moves from the root up to and including a node. */
export function pathTo(node: GameNode): MoveNode[] {
  const path: MoveNode[] = [];
  for (let step = node; step.parent; step = step.parent) path.push(step);
  return path.reverse();
}

/** The game that leads to a node, with the history that repetitions depend on. */
export function gameAt(node: GameNode): Game {
  const path = pathTo(node);
  const game = new Game(((path[0]?.parent ?? node) as RootNode).start);
  for (const { move } of path) game.play(move);
  return game;
}
