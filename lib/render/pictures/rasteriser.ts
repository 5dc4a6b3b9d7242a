// Turns SVG into pixels with resvg, and caches the tiles and frames that boards are copied together from.

import { readFile } from "node:fs/promises";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { LRUCache } from "lru-cache";
import { assetPath } from "../../assets.ts";
import { once } from "../../once.ts";
import type { Palette } from "./palette.ts";

export const CACHED_BYTES = 32 * 1024 * 1024;
const ENTRY_OVERHEAD = 512;

/** The cache is bounded by bytes, because callers choose the sizes of the pictures. */
export const rasterCache = new LRUCache<string, Uint8Array>({
  maxSize: CACHED_BYTES,
  sizeCalculation: (pixels) => pixels.length + ENTRY_OVERHEAD,
});

/** Await this before rasterising. The WebAssembly build of resvg is used because it runs on any processor. */
export const rasteriserReady = once(() => initWasm(readFile(assetPath("pictures", "resvg.wasm"))));

export function cachedRaster(key: string, draw: () => Uint8Array): Uint8Array {
  const known = rasterCache.get(key);
  if (known) return known;
  const drawn = draw();
  rasterCache.set(key, drawn);
  return drawn;
}

/** Returns RGBA, with the colours premultiplied by alpha. */
export function rasterise(svg: string): Uint8Array {
  const document = new Resvg(svg, { font: { loadSystemFonts: false } });
  const image = document.render();
  const { pixels } = image;
  image.free();
  document.free();
  return pixels;
}

/** Returns palette indexes. The SVG must cover its whole area. */
export function rasteriseOpaque(svg: string, palette: Palette): Uint8Array {
  const rgba = rasterise(svg);
  const indexes = new Uint8Array(rgba.length / 4);
  for (let at = 0; at < rgba.length; at += 4)
    indexes[at / 4] = palette.nearest(rgba[at]!, rgba[at + 1]!, rgba[at + 2]!);
  return indexes;
}
