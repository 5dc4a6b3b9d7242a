import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Chess } from "chessops/chess";
import { parseFen } from "chessops/fen";
import { afterAll } from "vitest";
import { createContext } from "../../lib/analysis/context.ts";
import { assetPath } from "../../lib/assets.ts";
import { legalMoves } from "../../lib/chess/moves.ts";
import { folderStore } from "../../lib/tablebase/files/folders.ts";
import { embeddedTablebase } from "../../lib/tablebase/solved/tablebase.ts";
import { syzygyTablebase } from "../../lib/tablebase/syzygy/tablebase.ts";

const embedded = embeddedTablebase(assetPath("tables"));

/** The true value of a position of up to 4 pieces. */
export const truth = (position) => embedded.value(position, createContext());

export const positionOf = (fen) => Chess.fromSetup(parseFen(fen).unwrap()).unwrap();

const root = mkdtempSync(join(tmpdir(), "lucena-syzygy-"));
afterAll(() => rmSync(root, { recursive: true }));

export const scratchFolder = () => mkdtempSync(join(root, "tables-"));

/** A reader that keeps its warnings. */
export function reading(store, { smaller = embedded.boardValue, memoryBytes } = {}) {
  const tablebase = syzygyTablebase(typeof store === "string" ? folderStore([store]) : store, smaller, { memoryBytes });
  const warnings = [];
  const observer = { warn: (message, cause) => warnings.push(`${message}: ${cause}`), record() {} };
  const context = { observer, timeLeft: () => 60_000 };
  return {
    warnings,
    probeMoves: (position, limits) => tablebase.probeMoves(position, legalMoves(position), { ...context, ...limits }),
    value: (position) => tablebase.value(position, context),
  };
}

/** Folders as a store that must be waited for. `before` runs ahead of each request, and may stall or throw. */
export function slowStore(...folders) {
  const local = folderStore(folders);
  const store = {
    isLocal: false,
    lists: 0,
    reads: 0,
    bytes: 0,
    before: async () => {},
    async list(signal) {
      store.lists++;
      await store.before(signal);
      return local.list();
    },
    async read(file, offset, length, signal) {
      store.reads++;
      store.bytes += length;
      await store.before(signal);
      return local.read(file, offset, length);
    },
  };
  return store;
}

/** Whether a value from the files says the same as the true one, as exactly as it claims to. */
export function agrees(found, exact) {
  if (found?.outcome !== exact.outcome) return false;
  if (exact.outcome === "draw") return true;
  const short = exact.dtz.plies - found.dtz.plies;
  return (short === 0 || (short === 1 && found.dtz.precision === "rounded")) && (found.dtm === 0) === (exact.dtm === 0);
}
