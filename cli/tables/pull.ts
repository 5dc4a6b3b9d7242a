// `lucena tables pull`: downloads the Syzygy files that a store lacks.

import type { Ending } from "../../lib/chess/ending.ts";
import { chunksOf, type NewFile, type Store, totalSize, WrongContentError } from "../../lib/tablebase/files/store.ts";
import { fileNamesOf, firstCopies, SYZYGY, type TableFile, tablesAmong } from "../../lib/tablebase/formats.ts";
import { counted, sizeText } from "../../lib/wording.ts";
import { EXIT, Failure } from "../failure.ts";
import { confirm } from "../prompt.ts";
import { type Checksums, isSound, readChecksums, saveChecksums } from "./checksums.ts";
import { openMirror, RefusedFile } from "./mirror.ts";
import { eachWithProgress, printReady, requireRoom, someOf } from "./report.ts";

export const ASK_ABOVE_BYTES = 10e9;

/** A shell reports this exit code for a command that Ctrl-C ended. */
const INTERRUPTED = 130;

export interface PullOptions {
  /** The mirror's URL. */
  readonly from: string;
  /** Whether the user has already agreed to a large download. */
  readonly yes?: boolean;
}

/** A file that the mirror lacks or gets wrong is reported at the end, and does not stop the others. */
export async function pull(endings: readonly Ending[], store: Store, { from, yes }: PullOptions): Promise<void> {
  const interruption = new AbortController();
  const mirror = await openMirror(from, interruption.signal);
  const files = await store.list();
  const [present, saved] = [firstCopies(tablesAmong(files)), await readChecksums(store, files)];
  const needed = endings.flatMap((ending) =>
    fileNamesOf(ending, SYZYGY).map((name) => ({ name, file: mirror.find(ending, name) })),
  );
  const offered = needed.flatMap(({ file }) => file ?? []);
  const unlisted = needed.filter(({ name, file }) => !file && !present.has(name)).map(({ name }) => name);

  const wanted = await missingOrDamaged(offered, present, store, mirror.checksums);
  if (wanted.length > 0) {
    console.log(`${counted(wanted.length, "file")}, ${sizeText(totalSize(wanted))}, to pull into ${store.roots[0]}`);
    requireRoom(store, wanted);
    if (!yes && totalSize(wanted) > ASK_ABOVE_BYTES) await requireConsent();
  }
  if (offered.length > 0 && [...mirror.checksums].some(([name, hash]) => saved.get(name) !== hash)) {
    await saveChecksums(store, new Map([...saved, ...mirror.checksums]));
  }
  const errors = await downloadAll(wanted, store, interruption);
  if (unlisted.length > 0) errors.unshift(`The mirror does not list ${someOf(unlisted)}.`);
  if (errors.length > 0) throw new Failure(errors.join("\n"), EXIT.unavailable);
  printReady(endings, wanted.length === 0);
}

async function missingOrDamaged(
  offered: readonly NewFile[],
  present: ReadonlyMap<string, TableFile>,
  store: Store,
  checksums: Checksums,
): Promise<NewFile[]> {
  const damaged = new Set<string>();
  // Reading a file back from S3 costs money, so there a file of the mirror's size is trusted.
  const toCheck = offered.flatMap(({ name, size }) => {
    const copy = present.get(name);
    return copy && (store.isLocal || copy.size !== size) ? [copy] : [];
  });
  await eachWithProgress("Checking", toCheck, async (copy, track) => {
    if (!(await isSound(copy, track(chunksOf(store, copy)), checksums))) damaged.add(copy.name);
  });
  return offered.filter(({ name }) => !present.has(name) || damaged.has(name));
}

/** Downloads one file at a time, which is kind to the mirror. Returns a message for each file that failed. */
async function downloadAll(files: readonly NewFile[], store: Store, interruption: AbortController): Promise<string[]> {
  const errors: string[] = [];
  // Exiting at once would leave the parts of an upload in S3, unseen but paid for. A second signal does end it at once.
  const interrupt = () => interruption.abort(new Failure("Stopped.", INTERRUPTED));
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  try {
    await eachWithProgress("Pulling", files, (file, track) =>
      store.write({ ...file, bytesFrom: (offset) => track(file.bytesFrom(offset), offset) }).catch((error: unknown) => {
        if (!(error instanceof WrongContentError || error instanceof RefusedFile)) throw error;
        errors.push(error.message);
      }),
    );
    return errors;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    throw new Failure([...errors, `${error.message} Pull again to go on.`].join("\n"), error.exitCode);
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  }
}

async function requireConsent(): Promise<void> {
  if (!process.stdin.isTTY) throw new Failure(`That is over ${sizeText(ASK_ABOVE_BYTES)}. Add --yes to go ahead.`);
  if (!(await confirm("Go ahead?"))) throw new Failure("Nothing was pulled.");
}
