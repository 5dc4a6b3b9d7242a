// What the `tables` commands share in talking to the user: sizes, lists of names, progress, and the check for room.

import type { Ending } from "../../lib/chess/ending.ts";
import { spaceFor } from "../../lib/tablebase/files/folder-writer.ts";
import { type Store, totalSize } from "../../lib/tablebase/files/store.ts";
import { counted, sizeText } from "../../lib/wording.ts";
import { Failure } from "../failure.ts";
import { progressBar } from "../progress.ts";

const MAX_NAMED = 8;

export function someOf(names: readonly string[]): string {
  const rest = names.length - MAX_NAMED;
  return names.slice(0, MAX_NAMED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

export function printReady(endings: readonly Ending[], wereThere: boolean): void {
  const state = wereThere ? "already there" : "ready";
  console.log(`${counted(endings.length, "ending")} ${state}: ${someOf(endings.toReversed())}`);
}

/** Refuses before any work is done, if these files could not be written afterwards. */
export function requireRoom(store: Store, files: readonly { name: string; size: number }[]): void {
  if (!store.isLocal) return;
  const [folder] = store.roots;
  let reason: string;
  try {
    const { needed, free } = spaceFor(folder, files);
    if (needed <= free) return;
    reason = `That needs ${sizeText(needed)}, and ${folder} has ${sizeText(free)} free.`;
  } catch (error) {
    reason = `The folder ${folder} cannot be written to (${(error as NodeJS.ErrnoException).code}).`;
  }
  throw new Failure(`${reason} Name another folder with --tables.`);
}

/** Passes a file's bytes through, from the offset `start`, and moves the progress bar. */
export type Track = (chunks: AsyncIterable<Uint8Array>, start?: number) => AsyncIterable<Uint8Array>;

/** Works on one file after another, with one progress bar for the bytes of them all. */
export async function eachWithProgress<File extends { name: string; size: number }>(
  label: string,
  files: readonly File[],
  work: (file: File, track: Track) => Promise<void>,
): Promise<void> {
  const [bar, total, startedAt] = [progressBar(label), totalSize(files), Date.now()];
  let [finished, transferred] = [0, 0];
  for (const file of files) {
    await work(file, async function* (chunks, start = 0) {
      let done = finished + start;
      for await (const chunk of chunks) {
        done += chunk.length;
        transferred += chunk.length;
        const speed = Math.round((transferred * 1000) / (Date.now() - startedAt + 1));
        bar.show(done / total, `${sizeText(done)} of ${sizeText(total)}, ${sizeText(speed)}/s, ${file.name}`);
        yield chunk;
      }
    }).finally(bar.clear);
    finished += file.size;
  }
}
