// The parameters that several operations share: the position, the look of a board and the engine's strength.

import * as v from "valibot";
import { STRONGEST_LEVEL } from "../analysis/sources.ts";
import { LIMITS } from "../limits.ts";
import type { GameInput } from "../pgn/read-game.ts";
import { Problem } from "../problem.ts";
import { THEMES } from "../render/scene.ts";
import { PIECE_STYLES } from "../render/text.ts";
import { choice, count, flag, listOf, type Parameter, pattern, text } from "./parameter.ts";

export const BOARD_FORMATS = ["markdown", "text", "chat", "json", "svg", "png", "gif"] as const;
const SQUARE = "[a-hA-H][1-8]";

const moves: Parameter<string | string[], undefined> = {
  schema: v.union([v.string(), v.array(v.string())]),
  description: "Moves to play first, in SAN or UCI. Move numbers are allowed.",
  expects: "text or an array of moves",
  fallback: undefined,
  list: true,
};

export const POSITION = {
  fen: text("The position. Missing fields mean White to move, no castling and fresh clocks."),
  moves,
  pgn: { ...text("A game in PGN, in place of fen."), anyLength: true as const },
  game: count(1, 1_000_000_000, undefined, "Which game of the PGN, where it holds several."),
  chess960: flag("Play by Chess960's rules, in which KQkq names the outermost rooks."),
};

const TEXT_STYLE = {
  pieces: choice(PIECE_STYLES, "symbols", "How Markdown and chat draw pieces. Use inverted on a dark theme."),
  textPawn: flag("Keep phones from drawing the solid pawn as an emoji."),
};

const orientation = choice(["white", "black", "turn"], "white", "The side at the bottom.");

export const PICTURE = {
  orientation,
  size: { ...count(16, LIMITS.pixels, 360, "A picture's width and height in pixels."), limit: LIMITS.pixels },
  lastMove: pattern(
    `${SQUARE}${SQUARE}[qrbnQRBN]?`,
    "a move in UCI, such as e2e4",
    "The move to highlight. By default the game's last.",
  ),
  check: pattern(SQUARE, "a square, such as e8", "The square that glows red. By default the game's checked king."),
  arrows: listOf(
    `[GBRYgbry]?(?:${SQUARE}){1,2}`,
    "arrows such as Ge2e4,Bh7",
    "Arrows in G, B, R or Y. One square is a circle.",
  ),
  squares: listOf(SQUARE, "squares such as a3,c3", "Squares to mark with a cross."),
  coordinates: flag("Give a picture a margin with the files and ranks."),
  markTurn: flag("Give a picture a margin with a disc for the side to move."),
  colors: choice(
    Object.keys(THEMES) as (keyof typeof THEMES)[],
    "lichess-brown",
    "The colours of a picture's squares.",
  ),
};

const delay = count(20, 10_000, 800, "Milliseconds between the frames of a GIF.");

export const BOARD = { ...TEXT_STYLE, ...PICTURE, delay };

export const STRENGTH = {
  exact: flag("Never fall back on the engine."),
  level: count(
    0,
    STRONGEST_LEVEL,
    STRONGEST_LEVEL as number,
    "The engine's strength. Tablebase play is always perfect.",
  ),
};

export function requirePosition({ fen, moves, pgn }: GameInput): void {
  if (fen !== undefined || moves !== undefined || pgn !== undefined) return;
  throw new Problem("missing-position", 'There is no position: give "fen", "moves" or "pgn".', { parameter: "fen" });
}
