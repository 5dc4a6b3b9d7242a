// Paints scenes into palette indexes, for PNG and GIF. A board has only a few kinds of square, so each kind is
// rasterised once as a tile and then copied.

import { makePiece } from "chessops/fen";
import { colorOfSquare, isFramed, placeOf, type Scene, zonesInLegend } from "../scene.ts";
import { type Palette, paletteOf, TRANSPARENT } from "./palette.ts";
import { cachedRaster, rasterise, rasteriseOpaque } from "./rasteriser.ts";
import {
  arrowShape,
  BOARD,
  CHECK_SHAPE,
  CROSS_SHAPE,
  frameShape,
  MARGIN,
  PIECE_OUTLINE,
  pieceShapes,
  SQUARE,
  svgDocument,
  zoneShape,
} from "./shapes.ts";

/** A rectangle of palette indexes, and where it lies in the picture. */
export interface Patch {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;
}

const ALL_PLACES = Array.from({ length: 64 }, (_, place) => place);

/** Paints scenes of one size and style. */
export class Canvas {
  readonly palette: Palette;
  /** The nine pixel positions at which files, and ranks, begin and end. */
  private readonly edges: readonly number[];
  /** Squares differ by a pixel where the size is no multiple of 8. All are drawn this large and cut to fit. */
  private readonly tileSide: number;

  constructor(scene: Scene) {
    const { size, theme } = scene;
    const margin = isFramed(scene) ? Math.round((size * MARGIN) / (BOARD + 2 * MARGIN)) : 0;
    const side = (size - 2 * margin) / 8;
    this.palette = paletteOf(theme);
    this.edges = Array.from({ length: 9 }, (_, line) => margin + Math.round(line * side));
    this.tileSide = Math.ceil(side);
  }

  paint(scene: Scene): Patch {
    const { size } = scene;
    const pixels = isFramed(scene) ? this.frame(scene).slice() : new Uint8Array(size * size);
    const patch = { left: 0, top: 0, width: size, height: size, pixels };
    for (const place of ALL_PLACES) this.paintSquare(patch, scene, place);
    if (scene.arrows.length > 0) this.paintArrows(patch, scene);
    return patch;
  }

  /** The smallest patch that turns one scene into the next. Its other pixels are transparent. */
  paintChange(previous: Scene, scene: Scene): Patch {
    if (previous.arrows.length + scene.arrows.length > 0) return this.paint(scene);
    const changed = ALL_PLACES.filter((place) => kindOfSquare(previous, place) !== kindOfSquare(scene, place));
    const patch = scene.markTurn ? this.changeOfFrame(previous, scene) : this.blank(changed.length > 0 ? changed : [0]);
    for (const place of changed) this.paintSquare(patch, scene, place);
    return patch;
  }

  private blank(places: readonly number[]): Patch {
    const area = this.around(places);
    return { ...area, pixels: new Uint8Array(area.width * area.height).fill(TRANSPARENT) };
  }

  private changeOfFrame(previous: Scene, scene: Scene): Patch {
    const [before, pixels] = [this.frame(previous), this.frame(scene).slice()];
    for (let at = 0; at < pixels.length; at++) if (pixels[at] === before[at]) pixels[at] = TRANSPARENT;
    return { left: 0, top: 0, width: scene.size, height: scene.size, pixels };
  }

  private around(places: readonly number[]): Omit<Patch, "pixels"> {
    const [columns, rows] = [places.map((place) => place % 8), places.map((place) => place >> 3)];
    const [left, top] = [this.edges[Math.min(...columns)]!, this.edges[Math.min(...rows)]!];
    return {
      left,
      top,
      width: this.edges[Math.max(...columns) + 1]! - left,
      height: this.edges[Math.max(...rows) + 1]! - top,
    };
  }

  private frame(scene: Scene): Uint8Array {
    const { size, flipped, theme, coordinates, markTurn, turn, zones } = scene;
    const legend = zones && `${turn} ${zonesInLegend(zones)}`;
    const viewBox = `${-MARGIN} ${-MARGIN} ${BOARD + 2 * MARGIN} ${BOARD + 2 * MARGIN}`;
    return cachedRaster(`frame ${size} ${flipped} ${theme.light} ${coordinates} ${markTurn && turn} ${legend}`, () =>
      rasteriseOpaque(svgDocument(size, size, viewBox, frameShape(scene)), this.palette),
    );
  }

  private paintSquare(patch: Patch, scene: Scene, place: number): void {
    const { tileSide, edges } = this;
    const tile = cachedRaster(`${tileSide} ${scene.theme.light} ${kindOfSquare(scene, place)}`, () =>
      rasteriseOpaque(
        svgDocument(tileSide, tileSide, `0 0 ${SQUARE} ${SQUARE}`, squareShape(scene, place)),
        this.palette,
      ),
    );
    const [left, top] = [edges[place % 8]!, edges[place >> 3]!];
    const [width, height] = [edges[(place % 8) + 1]! - left, edges[(place >> 3) + 1]! - top];
    const { pixels } = patch;
    for (let y = 0; y < height; y++) {
      const target = (top - patch.top + y) * patch.width + left - patch.left;
      pixels.set(tile.subarray(y * tileSide, y * tileSide + width), target);
    }
  }

  /** All arrows are rasterised together, so that many cost little more than one. */
  private paintArrows({ pixels, width: stride }: Patch, { arrows, flipped }: Scene): void {
    const { palette, edges } = this;
    const { left, top, width, height } = this.around(
      arrows.flatMap(({ from, to }) => [placeOf(from, flipped), placeOf(to, flipped)]),
    );
    const scale = BOARD / (edges[8]! - edges[0]!);
    const viewBox = [left - edges[0]!, top - edges[0]!, width, height].map((length) => length * scale).join(" ");
    const svg = svgDocument(width, height, viewBox, arrows.map((arrow) => arrowShape(arrow, flipped)).join(""));
    const rgba = rasterise(svg);
    for (let at = 0; at < rgba.length; at += 4) {
      if (rgba[at + 3] === 0) continue;
      const transparency = 1 - rgba[at + 3]! / 255;
      const target = (top + Math.floor(at / 4 / width)) * stride + left + ((at / 4) % width);
      const [red, green, blue] = palette.colors[pixels[target]!]!;
      pixels[target] = palette.nearest(
        rgba[at]! + red * transparency,
        rgba[at + 1]! + green * transparency,
        rgba[at + 2]! + blue * transparency,
      );
    }
  }
}

/** A key that is equal for squares that look alike. */
function kindOfSquare(scene: Scene, place: number): string {
  const square = placeOf(place, scene.flipped);
  const marks = (scene.check === square ? "+" : "") + (scene.crosses.includes(square) ? "x" : "");
  const piece = scene.board.get(square);
  return colorOfSquare(square, scene) + (piece ? makePiece(piece) : "") + marks + (scene.zones?.get(square) ?? "");
}

function squareShape(scene: Scene, place: number): string {
  const square = placeOf(place, scene.flipped);
  const piece = scene.board.get(square);
  const zone = scene.zones?.get(square);
  return [
    `<rect x="-1" y="-1" width="${SQUARE + 2}" height="${SQUARE + 2}" fill="${colorOfSquare(square, scene)}"/>`,
    scene.check === square ? CHECK_SHAPE : "",
    zone ? zoneShape(zone, piece !== undefined) : "",
    piece ? `<g ${PIECE_OUTLINE}>${pieceShapes()[makePiece(piece)]}</g>` : "",
    scene.crosses.includes(square) ? CROSS_SHAPE : "",
  ].join("");
}
