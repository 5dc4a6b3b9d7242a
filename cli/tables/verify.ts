import { Failure } from "../failure.ts";
import { keptChecksums, sha256Of } from "./checksums.ts";
import { needsFiles, type TableFile, tablesAmong } from "./formats.ts";
import { fewestToPull, inventoryOf } from "./inventory.ts";
import { metered, meterOf } from "./meter.ts";
import type { Shelf } from "./shelf.ts";
import { counted, pullCommand, sizeText, someOf, totalSize } from "./wording.ts";

/** Reads every table, and succeeds only where each has its checksum and its ending's other file. */
export async function verify(shelf: Shelf): Promise<void> {
  const files = await shelf.list();
  const tables = tablesAmong(files).filter(({ ending }) => needsFiles(ending));
  if (tables.length === 0) return console.log(`There are no tables to verify in ${shelf.name}`);
  const checksums = await keptChecksums(files, shelf);
  const listed = tables.filter(({ name }) => checksums.has(name));
  const unlisted = tables.filter(({ name }) => !checksums.has(name));
  const absent = inventoryOf(tables).lacking.filter(({ name }) => !tables.some((table) => table.name === name));

  const meter = meterOf("Verifying", totalSize(listed));
  const damaged: TableFile[] = [];
  for (const table of listed) {
    const fault = await sha256Of(metered(shelf.open(table), meter, table.name)).then(
      (sha256) => (sha256 === checksums.get(table.name) ? undefined : `Damaged: ${table.location}`),
      (error: Error) => {
        meter.clear();
        if (error instanceof Failure) throw error;
        return `Unreadable: ${table.location} (${error.message})`;
      },
    );
    meter.finish(table.size);
    if (!fault) continue;
    damaged.push(table);
    meter.clear();
    console.log(fault);
  }
  meter.clear();

  const sound = listed.filter((table) => !damaged.includes(table));
  if (absent.length > 0) console.log(`Missing: ${someOf(absent.map(({ name }) => name))}`);
  if (unlisted.length > 0) console.log(`No checksum is kept for ${someOf(unlisted.map(({ name }) => name))}`);
  console.log(`Sound: ${sound.length} of ${counted(tables.length, "file")}, ${sizeText(totalSize(sound))}`);
  const toPull = fewestToPull([...damaged, ...absent, ...unlisted].map(({ ending }) => ending));
  if (toPull.length === 0) return;
  throw new Failure(`${damaged.length > 0 ? "Delete the bad files, and run" : "Run"}: ${pullCommand(toPull)}`);
}
