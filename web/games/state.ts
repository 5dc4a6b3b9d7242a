/**
 * The file and the report of My games. They are too large for the history and `localStorage`, so they are kept in
 * IndexedDB, from which they are read when the view is first opened.
 */
import { createStore, getMany, setMany } from "idb-keyval";
import type { GameFile } from "../files/game-list.ts";
import { createSlice } from "../state/store.ts";
import type { Report } from "./report.ts";

export interface MyGames {
  file?: GameFile;
  report?: Report;
  /** This is set once the browser has refused to store them. */
  unsaved?: boolean;
}

/** It is undefined until the stored values have been read. */
export const myGames = createSlice<MyGames | undefined>(undefined);

/** The 1 is the version of the format, which docs/my-games.md describes. */
const store = createStore("lucena/1/games", "items");

/** Another tab may have stored another file since, so a report is stored with the id of its own. */
let fileId: string | undefined;

export async function restore(): Promise<void> {
  const [file, report] = await attempt(() => getMany(["file", "report"], store), []);
  if (myGames.get()) return;
  fileId = file?.id;
  myGames.set({ file: file?.value, report: file && report?.id === fileId ? report?.value : undefined });
}

/** Without a file, it removes all that is stored. */
export function setFile(file: GameFile | undefined): void {
  fileId = String(Math.random());
  myGames.set({ file });
  save({ file, report: undefined });
}

export function setReport(report: Report): void {
  myGames.set({ ...myGames.get(), report });
  save({ report });
}

export function changeReport(changes: Partial<Report>): void {
  const report = myGames.get()?.report;
  if (report) setReport({ ...report, ...changes });
}

async function save(items: Omit<MyGames, "unsaved">): Promise<void> {
  const entries = Object.entries(items).map(([key, value]): [string, object] => [key, { id: fileId, value }]);
  const isSaved = await attempt(() => setMany(entries, store).then(() => true), false);
  if (!isSaved) myGames.set({ ...myGames.get(), unsaved: true });
}

/** A browser that forbids storage may throw at once or reject later. */
async function attempt<Value>(action: () => Promise<Value>, fallback: Value): Promise<Value> {
  try {
    return await action();
  } catch {
    return fallback;
  }
}
