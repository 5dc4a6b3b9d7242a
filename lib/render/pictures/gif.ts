// Draws a game as an animated GIF.

import { GIFEncoder } from "gifenc/dist/gifenc.esm.js";
import { LIMITS } from "../../limits.ts";
import { Problem } from "../../problem.ts";
import type { Scene } from "../scene.ts";
import { Canvas } from "./canvas.ts";
import { TRANSPARENT } from "./palette.ts";
import { rasteriserReady } from "./rasteriser.ts";

const REST_MS = 4000;
/**
 * An animation that cannot fit is refused early. After the sample, each frame still to come is expected to take at
 * least this fraction of the smallest frame so far.
 */
const SAMPLE_FRAMES = 8;
const FORECAST_MARGIN = 1 / 2;
const KEEP_FRAME = 1;
/** A frame's position is stored this many bytes into it, after the control extension and a separator. */
const POSITION_OFFSET = 9;

/** The animation loops, and rests on its last scene. Every frame but the first holds only the squares that changed. */
export async function drawGif(scenes: readonly Scene[], delayMs: number): Promise<Uint8Array> {
  await rasteriserReady();
  const canvas = new Canvas(scenes[0] as Scene);
  const gif = GIFEncoder();
  let smallestFrame = Number.POSITIVE_INFINITY;
  scenes.forEach((scene, index) => {
    const previous = scenes[index - 1];
    const { left, top, width, height, pixels } = previous ? canvas.paintChange(previous, scene) : canvas.paint(scene);
    const start = gif.bytesView().length;
    gif.writeFrame(pixels, width, height, {
      palette: previous ? undefined : canvas.palette.colors,
      delay: index === scenes.length - 1 ? delayMs + REST_MS : delayMs,
      dispose: KEEP_FRAME,
      transparent: previous !== undefined,
      transparentIndex: TRANSPARENT,
    });
    // gifenc puts every frame in the top left corner.
    if (previous) gif.bytesView().set([left & 255, left >> 8, top & 255, top >> 8], start + POSITION_OFFSET);
    const bytes = gif.bytesView().length;
    smallestFrame = Math.min(smallestFrame, bytes - start);
    const leastToCome = index < SAMPLE_FRAMES ? 0 : (scenes.length - 1 - index) * smallestFrame * FORECAST_MARGIN;
    if (bytes + leastToCome < LIMITS.replyBytes) return;
    throw new Problem("too-large", 'The animation would be over 1 MB: ask for a smaller "size" or fewer moves.', {
      parameter: "size",
    });
  });
  gif.finish();
  return gif.bytes();
}
