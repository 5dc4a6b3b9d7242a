import { progressBar } from "../progress.ts";
import { sizeText } from "./wording.ts";

export interface Gauge {
  /** Says how far into a file the work is. Bytes that were there before do not count towards the speed. */
  at(name: string, position: number, fresh: number): void;
  finish(size: number): void;
  clear(): void;
}

/** One bar for the bytes of many files, taken one after another. */
export function gaugeOf(label: string, total: number): Gauge {
  const bar = progressBar(label);
  const startedAt = Date.now();
  let [finished, moved] = [0, 0];
  return {
    at(name, position, fresh) {
      moved += fresh;
      const done = finished + position;
      const speed = (moved * 1000) / (Date.now() - startedAt + 1);
      bar.show(done / total, `${sizeText(done)} of ${sizeText(total)}, ${sizeText(Math.round(speed))}/s, ${name}`);
    },
    finish(size) {
      finished += size;
    },
    clear: bar.clear,
  };
}

/** Passes a file's bytes on, from `start`, and moves the bar. */
export async function* gauged(
  chunks: AsyncIterable<Uint8Array>,
  gauge: Gauge,
  name: string,
  start = 0,
): AsyncGenerator<Uint8Array> {
  let position = start;
  for await (const chunk of chunks) {
    position += chunk.length;
    gauge.at(name, position, chunk.length);
    yield chunk;
  }
}
