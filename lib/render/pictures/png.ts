// Draws a scene as a PNG with a palette. The format is written here, because the packages that write palettes compress
// in JavaScript, four times slower than zlib. See https://www.w3.org/TR/png/.

import { crc32, deflateSync } from "node:zlib";
import type { Scene } from "../scene.ts";
import { Canvas } from "./canvas.ts";
import { rasteriserReady } from "./rasteriser.ts";

const SIGNATURE = Buffer.from("\x89PNG\r\n\x1a\n", "latin1");
const EIGHT_BIT_INDEXED = [8, 3, 0, 0, 0];

export async function drawPng(scene: Scene): Promise<Uint8Array> {
  await rasteriserReady();
  const canvas = new Canvas(scene);
  const { width, height, pixels } = canvas.paint(scene);
  // Each line starts with its filter, and 0 is none.
  const lines = new Uint8Array((width + 1) * height);
  for (let y = 0; y < height; y++) lines.set(pixels.subarray(y * width, (y + 1) * width), y * (width + 1) + 1);
  return Buffer.concat([
    SIGNATURE,
    ...chunk("IHDR", Buffer.concat([word(width), word(height), Buffer.from(EIGHT_BIT_INDEXED)])),
    ...chunk("PLTE", canvas.palette.bytes),
    ...chunk("IDAT", deflateSync(lines, { level: 2 })),
    ...chunk("IEND", Buffer.alloc(0)),
  ]);
}

function chunk(type: string, data: Uint8Array): Uint8Array[] {
  const body = Buffer.concat([Buffer.from(type), data]);
  return [word(data.length), body, word(crc32(body))];
}

function word(value: number): Uint8Array {
  const bytes = Buffer.allocUnsafe(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
