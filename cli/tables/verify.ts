import { EXTENSION } from "../../lib/tablebase/solved/layout.ts";
import { Directory } from "../../lib/tablebase/solved/table-file.ts";
import { counted } from "../../lib/wording.ts";
import { Failure } from "../failure.ts";
import { keptChecksums, sha256Of } from "./checksums.ts";
import { type Depot, readWhole } from "./depot.ts";
import { needsFiles, SOLVED, type TableFile, tablesAmong } from "./formats.ts";
import { gauged, gaugeOf } from "./gauge.ts";
import { fewestToPull, inventoryOf } from "./inventory.ts";
import { commandFor, sizeText, someOf, totalSize } from "./wording.ts";

/** Reads every table, and succeeds only where each has its checksum and its ending's other file. */
export async function verify(depot: Depot): Promise<void> {
  const files = await depot.list();
  const tables = tablesAmong(files).filter(({ ending }) => needsFiles(ending));
  if (tables.length === 0) return console.log(`There are no tables to verify in ${depot.name}`);
  const checksums = await keptChecksums(files, depot);
  const isCheckable = ({ name, format }: TableFile) => format === SOLVED || checksums.has(name);
  const listed = tables.filter(isCheckable);
  const unlisted = tables.filter((table) => !isCheckable(table));
  const absent = inventoryOf(tables).lacking.filter(({ name }) => !tables.some((table) => table.name === name));

  const gauge = gaugeOf("Verifying", totalSize(listed));
  const isSound = async (table: TableFile) => {
    const chunks = gauged(depot.open(table), gauge, table.name);
    return table.format === SOLVED
      ? isSoundSolved(table, chunks)
      : (await sha256Of(chunks)) === checksums.get(table.name);
  };
  const damaged: TableFile[] = [];
  for (const table of listed) {
    const fault = await isSound(table).then(
      (sound) => (sound ? undefined : `Damaged: ${table.location}`),
      (error: Error) => {
        gauge.clear();
        if (error instanceof Failure) throw error;
        return `Unreadable: ${table.location} (${error.message})`;
      },
    );
    gauge.finish(table.size);
    if (!fault) continue;
    damaged.push(table);
    gauge.clear();
    console.log(fault);
  }
  gauge.clear();

  const sound = listed.filter((table) => !damaged.includes(table));
  if (absent.length > 0) console.log(`Missing: ${someOf(absent.map(({ name }) => name))}`);
  if (unlisted.length > 0) console.log(`No checksum is kept for ${someOf(unlisted.map(({ name }) => name))}`);
  console.log(`Sound: ${sound.length} of ${counted(tables.length, "file")}, ${sizeText(totalSize(sound))}`);
  const unsound = [...damaged, ...absent, ...unlisted];
  const commands = (["pull", "solve"] as const).flatMap((action) => {
    const files = unsound.filter(({ name }) => name.endsWith(EXTENSION) === (action === "solve"));
    return files.length > 0 ? commandFor(action, fewestToPull(files.map(({ ending }) => ending))) : [];
  });
  if (commands.length === 0) return;
  throw new Failure(`${damaged.length > 0 ? "Delete the bad files, and run" : "Run"}: ${commands.join(" && ")}`);
}

/** A solved table carries its own checksums. */
export async function isSoundSolved(table: TableFile, chunks: AsyncIterable<Uint8Array>): Promise<boolean> {
  const bytes = await readWhole(table, chunks);
  try {
    const directory = new Directory(table.ending, bytes, bytes.length);
    for (let block = 0; block < directory.blockCount; block++) {
      const { offset, length } = directory.spanOf(block);
      directory.check(block, bytes.subarray(offset, offset + length));
    }
    return true;
  } catch {
    return false;
  }
}
