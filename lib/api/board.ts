// Draws the board for any operation, as text or as a picture, from the parameters that the operations share.

import type { Setup } from "chessops/setup";
import type { Color, Square } from "chessops/types";
import { parseSquare } from "chessops/util";
import type { Game } from "../chess/game.ts";
import { LIMITS } from "../limits.ts";
import { once } from "../once.ts";
import { Problem } from "../problem.ts";
import { type Arrow, MAP_THEME, type Scene, THEMES, type Zones } from "../render/scene.ts";
import { TEXT_BOARDS, type TextFormat, type TextStyle } from "../render/text.ts";
import type { Parsed } from "./parameter.ts";
import type { BOARD } from "./parameters.ts";

export type BoardOptions = Parsed<typeof BOARD>;
export type PictureFormat = "svg" | "png" | "gif";

/** A position, or a setup that need not be legal. */
type Drawable = Pick<Setup, "board" | "turn">;

/** What a picture shows: a position and, where there is one, the game that led to it. */
export interface Subject {
  readonly position: Drawable;
  readonly game?: Game | undefined;
  readonly arrow?: Arrow | undefined;
  /** Makes the picture a map. */
  readonly zones?: Zones | undefined;
}

// The picture code is loaded on demand, so a request for text never waits for it.
const svg = once(() => import("../render/pictures/svg.ts"));
const png = once(() => import("../render/pictures/png.ts"));
const gif = once(() => import("../render/pictures/gif.ts"));

export function isPicture(format: string): format is PictureFormat {
  return format === "svg" || format === "png" || format === "gif";
}

export function isFlipped(orientation: unknown, turn: Color): boolean {
  return (orientation === "turn" ? turn : orientation) === "black";
}

export function textStyle({ orientation, pieces, textPawn }: BoardOptions, { turn }: Drawable): TextStyle {
  return { flipped: isFlipped(orientation, turn), pieces, textPawn };
}

export function drawText(format: TextFormat, position: Drawable, options: BoardOptions): string {
  return TEXT_BOARDS[format](position.board, textStyle(options, position));
}

export async function drawPicture(format: PictureFormat, subject: Subject, options: BoardOptions): Promise<Uint8Array> {
  const scene = sceneOf(subject, options);
  if (format === "svg") return Buffer.from((await svg()).drawSvg(scene), "latin1");
  const { game } = subject;
  const plies = format === "gif" ? (game?.moves.length ?? 0) : 0;
  checkFrames(plies);
  if (format === "png") return (await png()).drawPng(scene);
  const earlier = game?.moves.map((_, ply) => {
    const { board, turn } = game.positionAt(ply);
    return { ...scene, board, turn, ...marksOfPlay(game, ply), arrows: [], crosses: [] };
  });
  return (await gif()).drawGif([...(earlier ?? []), scene], options.delay);
}

export function checkFrames(plies: number): void {
  if (plies < LIMITS.frames) return;
  throw new Problem("too-large", `The animation would have ${plies + 1} frames, and the limit is ${LIMITS.frames}.`, {
    parameter: "format",
  });
}

function sceneOf({ position, game, arrow, zones }: Subject, options: BoardOptions): Scene {
  const played = game && marksOfPlay(game, game.moves.length);
  const arrows = itemsOf("arrows", options.arrows).map(readArrow);
  return {
    board: position.board,
    turn: position.turn,
    flipped: isFlipped(options.orientation, position.turn),
    size: options.size,
    coordinates: options.coordinates,
    markTurn: options.markTurn,
    theme: zones ? MAP_THEME : THEMES[options.colors],
    lastMove: options.lastMove ? squaresIn(options.lastMove) : (played?.lastMove ?? []),
    check: options.check ? squaresIn(options.check)[0] : played?.check,
    arrows: arrow ? [...arrows, arrow] : arrows,
    crosses: itemsOf("squares", options.squares).flatMap(squaresIn),
    zones,
  };
}

function marksOfPlay(game: Game, ply: number): Pick<Scene, "lastMove" | "check"> {
  const position = game.positionAt(ply);
  const move = game.moves[ply - 1];
  return {
    lastMove: move ? [move.from, move.to] : [],
    check: position.isCheck() ? position.board.kingOf(position.turn) : undefined,
  };
}

function itemsOf(parameter: string, list: string | string[] | undefined): string[] {
  const items = list === undefined ? [] : (String(list).match(/\w+/g) ?? []);
  if (items.length <= LIMITS.marks) return items;
  throw new Problem("too-large", `"${parameter}" may hold ${LIMITS.marks} marks at most.`, { parameter });
}

function squaresIn(text: string): Square[] {
  return (text.toLowerCase().match(/[a-h][1-8]/g) ?? []).map((name) => parseSquare(name) as Square);
}

function readArrow(text: string): Arrow {
  const [from, to = from] = squaresIn(text) as [Square, Square?];
  return { color: text.length % 2 === 1 ? (text.charAt(0).toUpperCase() as Arrow["color"]) : "G", from, to };
}
