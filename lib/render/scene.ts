// A scene is everything that a picture of a board shows. SVG, PNG and GIF are all drawn from it.

import type { Board } from "chessops/board";
import type { Color, Square } from "chessops/types";

export interface Theme {
  readonly light: string;
  readonly dark: string;
  readonly lightMoved: string;
  readonly darkMoved: string;
}

export const THEMES = {
  "lichess-brown": { light: "#f0d9b5", dark: "#b58863", lightMoved: "#cdd26a", darkMoved: "#aaa23a" },
  "lichess-blue": { light: "#dee3e6", dark: "#8ca2ad", lightMoved: "#c3d889", darkMoved: "#92b167" },
  wikipedia: { light: "#ffce9e", dark: "#d18b47", lightMoved: "#cdd16a", darkMoved: "#aaa23b" },
} satisfies Record<string, Theme>;

/** On a map, a square's zone says who wins. It is `unclear` where a table cannot tell a win from a 50-move draw. */
export type Zone = Color | "draw" | "unclear";
export type Zones = ReadonlyMap<Square, Zone>;

export const ZONE_NAMES: Record<Zone, string> = {
  white: "White wins",
  draw: "draw",
  black: "Black wins",
  unclear: "unclear",
};

/** Blue, yellow and red differ for most colour-blind readers, and these shades also differ in grey. */
export const ZONE_COLORS: Record<Zone, Pick<Theme, "light" | "dark">> = {
  white: { light: "#8fc1ea", dark: "#76addc" },
  draw: { light: "#fbf0c0", dark: "#eedf9f" },
  black: { light: "#dd8560", dark: "#cd714b" },
  unclear: { light: "#ffffff", dark: "#d9d9d9" },
};

/** On a map, the squares without a result are grey. */
export const MAP_THEME: Theme = { ...THEMES["lichess-brown"], ...ZONE_COLORS.unclear };

export function zonesInLegend(zones: Zones): Zone[] {
  return ["white", "draw", "black", ...([...zones.values()].includes("unclear") ? ["unclear" as const] : [])];
}

/** These colours are bright enough to show over a black piece. */
export const ARROW_COLORS = { G: "#1f9d37", B: "#2b6fe0", R: "#e0392f", Y: "#f2a100" };

/** An arrow from a square to itself is drawn as a circle. */
export interface Arrow {
  readonly color: keyof typeof ARROW_COLORS;
  readonly from: Square;
  readonly to: Square;
}

export interface Scene {
  readonly board: Board;
  readonly turn: Color;
  readonly flipped: boolean;
  /** Width and height in pixels. */
  readonly size: number;
  readonly coordinates: boolean;
  readonly markTurn: boolean;
  readonly theme: Theme;
  readonly lastMove: readonly Square[];
  readonly check: Square | undefined;
  readonly arrows: readonly Arrow[];
  readonly crosses: readonly Square[];
  /** A scene with zones is a map. Its legend takes the place of the upper file labels. */
  readonly zones: Zones | undefined;
}

/** Whether the board has a margin around it. */
export function isFramed({ coordinates, markTurn }: Scene): boolean {
  return coordinates || markTurn;
}

/** A square's place in the picture, counted in reading order. The same function turns a place back into its square. */
export function placeOf(square: Square, flipped: boolean): number {
  return square ^ (flipped ? 7 : 56);
}

export function colorOfSquare(square: Square, { theme, lastMove, zones }: Scene): string {
  const isLight = (square + (square >> 3)) % 2 === 1;
  const zone = zones?.get(square);
  if (zone) return ZONE_COLORS[zone][isLight ? "light" : "dark"];
  if (lastMove.includes(square)) return isLight ? theme.lightMoved : theme.darkMoved;
  return isLight ? theme.light : theme.dark;
}
