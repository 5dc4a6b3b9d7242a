import { createInterface } from "node:readline";
import { type Ending, reachableFrom } from "../../lib/chess/ending.ts";
import type { StoredFile } from "../../lib/tablebase/files/store.ts";
import { EMBEDDED_PIECES } from "../../lib/tablebase/solved/tablebase.ts";
import { counted } from "../../lib/wording.ts";
import { EXIT, Failure } from "../failure.ts";
import { keepChecksums, sha256Of } from "./checksums.ts";
import type { Depot } from "./depot.ts";
import type { Patience } from "./download.ts";
import { fetchAll } from "./fetch-all.ts";
import { fileNamesOf, needsFiles, SYZYGY } from "./formats.ts";
import { gauged, gaugeOf } from "./gauge.ts";
import { type MirrorFile, openMirror } from "./mirror.ts";
import { sizeText, someOf, totalSize } from "./wording.ts";

export const ASK_ABOVE_BYTES = 10e9;

export interface PullOptions {
  readonly from: string;
  /** Whether a large download is agreed to already. */
  readonly yes: boolean;
  readonly patience: Patience;
}

/** Fetches the endings and all that they can turn into. A file that the mirror gets wrong does not stop the others. */
export async function pull(
  asked: readonly Ending[],
  depot: Depot,
  { from, yes, patience }: PullOptions,
): Promise<void> {
  const endings = reachableFrom(asked).filter(needsFiles);
  if (endings.length === 0)
    return console.log(`Endings of up to ${EMBEDDED_PIECES} pieces are built in. Nothing to pull.`);
  const present = await depot.list();
  const mirror = await openMirror(from, patience);
  const needed = endings.flatMap((ending) =>
    fileNamesOf(ending, SYZYGY).map((name) => ({ name, file: mirror.find(ending, name) })),
  );
  const offered = needed.flatMap(({ file }) => file ?? []);
  const lacking = needed.filter(({ name, file }) => !file && !present.some((own) => own.name === name));
  const faults = lacking.length > 0 ? [`The mirror does not list ${someOf(lacking.map(({ name }) => name))}.`] : [];

  const wanted = await notYetThere(offered, present, depot);
  if (wanted.length > 0) {
    console.log(`${counted(wanted.length, "file")}, ${sizeText(totalSize(wanted))}, to pull into ${depot.location}`);
    depot.requireRoom(wanted);
    if (!yes && totalSize(wanted) > ASK_ABOVE_BYTES) await requireConsent();
  }
  if (offered.length > 0) await keepChecksums(mirror.checksums, present, depot);
  faults.push(...(await fetchAll(wanted, depot, patience)));
  if (faults.length > 0) throw new Failure(faults.join("\n"), EXIT.unavailable);
  const ready = `${counted(endings.length, "ending")} ${wanted.length > 0 ? "ready" : "already there"}`;
  console.log(`${ready}: ${someOf(endings.toReversed())}`);
}

/** Reading files back from S3 costs money, so there the right size is enough. */
async function notYetThere(
  files: readonly MirrorFile[],
  present: readonly StoredFile[],
  depot: Depot,
): Promise<MirrorFile[]> {
  const copies = new Map(present.toReversed().map((copy) => [copy.name, copy]));
  const likely = files.flatMap((file) => {
    const copy = copies.get(file.name);
    return copy?.size === file.size ? [{ ...file, copy }] : [];
  });
  const sound = new Set(likely.map(({ name }) => name));
  const gauge = gaugeOf("Checking", totalSize(likely));
  try {
    for (const { name, size, sha256, copy } of depot.isLocal ? likely : []) {
      if ((await sha256Of(gauged(depot.open(copy), gauge, name))) !== sha256) sound.delete(name);
      gauge.finish(size);
    }
  } finally {
    gauge.clear();
  }
  return files.filter(({ name }) => !sound.has(name));
}

async function requireConsent(): Promise<void> {
  if (!process.stdin.isTTY) throw new Failure(`That is over ${sizeText(ASK_ABOVE_BYTES)}. Add --yes to go ahead.`);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string>((resolve) => {
    terminal.once("close", () => resolve("no")).question("Go ahead? [y/N] ", resolve);
  });
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new Failure("Nothing was pulled.");
}
