// `lucena tables verify`: reads every table, and fails if one is damaged or lacks the other file of its ending.

import { chunksOf, type Store, totalSize } from "../../lib/tablebase/files/store.ts";
import { fileNamesOf, SOLVED, type TableFile, tablesAmong } from "../../lib/tablebase/formats.ts";
import { counted, sizeText } from "../../lib/wording.ts";
import { Failure } from "../failure.ts";
import { isSound, readChecksums } from "./checksums.ts";
import { commandFor, coverageOf } from "./list.ts";
import { eachWithProgress, someOf } from "./report.ts";

export async function verify(store: Store): Promise<void> {
  const files = await store.list();
  const tables = tablesAmong(files);
  if (tables.length === 0) return console.log(`There are no tables to verify in ${store.roots.join(", ")}`);

  const checksums = await readChecksums(store, files);
  const bad = new Map<TableFile, string>();
  await eachWithProgress("Verifying", tables, async (table, track) => {
    try {
      if (!(await isSound(table, track(chunksOf(store, table)), checksums)))
        bad.set(table, `Damaged: ${table.location}`);
    } catch (error) {
      // A failure of S3 says nothing about the file.
      if (!store.isLocal) throw error;
      bad.set(table, `Unreadable: ${table.location} (${(error as Error).message})`);
    }
  });

  const sound = tables.filter((table) => !bad.has(table));
  const absent = coverageOf(tables).lacking.filter(({ name }) => !tables.some((table) => table.name === name));
  for (const line of bad.values()) console.log(line);
  if (absent.length > 0) console.log(`Missing: ${someOf(absent.map(({ name }) => name))}`);
  console.log(`Sound: ${sound.length} of ${counted(tables.length, "file")}, ${sizeText(totalSize(sound))}`);

  const commands = (["pull", "solve"] as const).flatMap((action) => {
    const endings = [...bad.keys(), ...absent]
      .filter(({ ending, name }) => fileNamesOf(ending, SOLVED).includes(name) === (action === "solve"))
      .map(({ ending }) => ending);
    return endings.length > 0 ? commandFor(action, endings) : [];
  });
  if (commands.length > 0) {
    throw new Failure(`${bad.size > 0 ? "Delete the bad files, and run" : "Run"}: ${commands.join(" && ")}`);
  }
}
