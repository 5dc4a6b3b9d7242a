// The palette of PNG and GIF pictures. A board has few flat colours, and its smooth edges are blends of two of them. So
// one byte a pixel is enough, from a palette that is fixed for each theme.

import { ARROW_COLORS, MAP_THEME, type Theme, ZONE_COLORS } from "../scene.ts";
import { ARROW_OPACITY, CHECK_COLOR } from "./shapes.ts";

export type Rgb = [red: number, green: number, blue: number];

const BLACK: Rgb = [0, 0, 0];
const WHITE: Rgb = [255, 255, 255];

/** In a GIF frame this index marks a pixel that has not changed. No colour has it. */
export const TRANSPARENT = 255;

const rgb = (hex: string): Rgb => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)) as Rgb;
const mix = (from: Rgb, to: Rgb, share: number): Rgb =>
  from.map((value, index) => Math.round(value + (to[index]! - value) * share)) as Rgb;

/** The colours on the way from one to another, up to `reach` of the way, without the first. */
const ramp = (from: Rgb, to: Rgb, steps: number, reach = 1): Rgb[] =>
  Array.from({ length: steps }, (_, step) => mix(from, to, ((step + 1) / steps) * reach));

export class Palette {
  readonly colors: Rgb[];
  readonly bytes: Uint8Array;
  /** Caches the nearest colour's index plus one, by the top six bits of each channel. A 0 is not yet known. */
  private readonly nearestByBucket = new Uint8Array(1 << 18);

  constructor(theme: Theme) {
    const plain = [rgb(theme.light), rgb(theme.dark)];
    const { white, draw, black } = ZONE_COLORS;
    const isMap = theme === MAP_THEME;
    const zoned = [white, draw, black].flatMap(({ light, dark }) => [light, dark]);
    const tinted = (isMap ? zoned : [theme.lightMoved, theme.darkMoved]).map(rgb);
    const check = rgb(CHECK_COLOR);
    const flat = [...plain, ...tinted, BLACK, WHITE];
    const arrows = Object.values(ARROW_COLORS).map(rgb);
    const glow = [
      ...plain.flatMap((square) => ramp(square, check, 24)),
      ...ramp(check, BLACK, 5, 5 / 6),
      ...tinted.flatMap((square) => ramp(square, check, 4, 0.8)),
    ];
    this.colors = [
      ...flat,
      ...ramp(BLACK, WHITE, 14, 14 / 15),
      ...[...plain, ...tinted].flatMap((square) => [...ramp(square, BLACK, 9, 0.9), ...ramp(square, WHITE, 2, 2 / 3)]),
      // A map shows no check, which leaves room for its zones.
      ...(isMap ? [] : glow),
      ...arrows.flatMap((arrow) => [
        arrow,
        ...[...plain, BLACK, WHITE].flatMap((under) => ramp(under, arrow, 5, ARROW_OPACITY)),
        ...tinted.flatMap((under) => ramp(under, arrow, isMap ? 2 : 3, ARROW_OPACITY)),
      ]),
    ];
    this.bytes = Uint8Array.from(this.colors.flat());
    flat.forEach((color, index) => {
      this.nearestByBucket[bucketOf(...color)] = index + 1;
    });
  }

  nearest(red: number, green: number, blue: number): number {
    const bucket = bucketOf(red, green, blue);
    // Searching from the bucket's middle makes the result independent of what was drawn before.
    this.nearestByBucket[bucket] ||= this.search((red & ~3) + 2, (green & ~3) + 2, (blue & ~3) + 2) + 1;
    return this.nearestByBucket[bucket]! - 1;
  }

  private search(red: number, green: number, blue: number): number {
    const distances = this.colors.map(([r, g, b]) => 3 * (r - red) ** 2 + 4 * (g - green) ** 2 + 2 * (b - blue) ** 2);
    return distances.indexOf(Math.min(...distances));
  }
}

function bucketOf(red: number, green: number, blue: number): number {
  return ((red >> 2) << 12) | ((green >> 2) << 6) | (blue >> 2);
}

const palettes = new WeakMap<Theme, Palette>();

export function paletteOf(theme: Theme): Palette {
  const palette = palettes.get(theme) ?? new Palette(theme);
  palettes.set(theme, palette);
  return palette;
}
