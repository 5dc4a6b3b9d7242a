/** What the page and the terminal share in offering to solve an ending: what it costs, and the process that does it. */
import { type ChildProcess, fork, type IOType } from "node:child_process";
import { DIST } from "../lib/assets.ts";
import { type Ending, reachableFrom } from "../lib/chess/ending.ts";
import { readSettings } from "../lib/settings.ts";
import { openStore, parseTablesPath } from "../lib/tablebase/files/tables-path.ts";
import { fileNamesOf, needsFiles, SOLVED, SYZYGY, type TableFormat } from "../lib/tablebase/formats.ts";
import { estimateFor } from "../lib/tablebase/solved/solver/plan.ts";

export interface SolvingCost {
  readonly seconds: number;
  readonly diskBytes: number;
}

/** Returns nothing if the ending and all that it can turn into have their files already. */
export async function costToSolve(ending: Ending, tablesPath: string | undefined): Promise<SolvingCost | undefined> {
  const files = await openStore(parseTablesPath(tablesPath ?? readSettings().tablesPath)).list();
  const names = new Set(files.map(({ name }) => name));
  const lacks = (format: TableFormat) => (needed: Ending) =>
    fileNamesOf(needed, format).some((name) => !names.has(name));
  // The solver cannot read Syzygy files, so it also solves the endings that have only those.
  const unsolved = reachableFrom([ending]).filter(needsFiles).filter(lacks(SOLVED));
  if (!unsolved.some(lacks(SYZYGY))) return undefined;
  const { seconds, diskBytes } = estimateFor(unsolved);
  return { seconds, diskBytes };
}

/**
 * Runs `lucena tables solve`, which sends the fraction that is done as messages, and ends when this process does.
 * In a process of its own, the solver cannot take this one down by running out of memory.
 */
export function startSolver(
  ending: Ending,
  tablesPath: string | undefined,
  stdout: IOType,
  stderr: IOType,
): ChildProcess {
  const args = ["tables", "solve", ending, ...(tablesPath === undefined ? [] : [`--tables=${tablesPath}`])];
  return fork(new URL("cli/lucena.mjs", DIST), args, { execArgv: [], stdio: ["ignore", stdout, stderr, "ipc"] });
}
