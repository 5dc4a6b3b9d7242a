// Solves one ending, given the files of the endings that it turns into. Every thread of the team runs this.
//
// The ending is cut into slices (slices.ts). Every position of a slice first gets the value of its best capture or pawn
// move (exits.ts). A backward search then solves the slice (retrograde.ts). Its codes are put into the order of the
// file, and each block is compressed as soon as no later slice needs it (new-tables.ts).

import type { Ending } from "../../../chess/ending.ts";
import { BLACK, type Side, WHITE } from "../../../chess/men.ts";
import type { Placement } from "../placement.ts";
import { Exits, type ReadFile } from "./exits.ts";
import { NewTables } from "./new-tables.ts";
import { materialToSolve } from "./plan.ts";
import { Retrograde } from "./retrograde.ts";
import { Rows, Slice, wavesOf } from "./slices.ts";
import { Team, teamMemory } from "./team.ts";

/** Where a thread gets the files that it needs, and where it leaves the blocks that it has packed. */
export interface SolverFiles {
  readonly read: ReadFile;
  deliver(block: number, packed: Uint8Array<ArrayBuffer>): void;
}

/** A stage writes some sides of some slices into the tables. The one that writes White's side solves them first. */
interface Stage {
  readonly slices: readonly Placement[];
  readonly turns: readonly Side[];
}

/** This is enough for a thread to solve a small slice by itself. */
const SMALL_SLICE_BYTES = 2 ** 22;
/** A job that finds exits or writes codes has at most this many rows. */
const JOB_ROWS = 4096;

export async function solve(ending: Ending, team: Team, files: SolverFiles): Promise<void> {
  const rows = new Rows(materialToSolve(ending));
  team.used = 0;
  const exits = new Exits(rows, team, files.read);
  await exits.loadConversions();

  const sliceTeam = rows.isLarge ? team : new Team(teamMemory(1, SMALL_SLICE_BYTES));
  const slice = new Slice(rows, sliceTeam);
  const usedBeforeSearch = team.used;
  const retrograde = new Retrograde(rows, slice, sliceTeam);
  // Without pawns, the only search is over before the first block is opened, so the blocks can have its memory.
  if (rows.pawnSlots.length === 0) team.used = usedBeforeSearch;

  const stages = stagesOf(rows);
  const uses = stages.map(({ slices, turns }) => {
    const halves = (sides: readonly Side[]) => slices.flatMap((pawns) => sides.map((turn) => ({ pawns, turn })));
    return [...halves(turns), ...halves([WHITE, BLACK]).flatMap((half) => exits.stepTargets(half))];
  });
  const tables = new NewTables(rows, uses, team);
  exits.addSteps(tables.tables);

  const jobRows = Math.min(JOB_ROWS, rows.partSize);
  function solveSlice(pawns: Placement): void {
    sliceTeam.each((rows.count * 2) / jobRows, (job) =>
      exits.visit(pawns, job * jobRows, jobRows, (row, found) => retrograde.setExits(row, found)),
    );
    retrograde.solve(pawns);
  }
  function write(pawns: Placement, turn: Side): void {
    sliceTeam.each(rows.count / jobRows, (job) =>
      rows.visit(turn * rows.count + job * jobRows, jobRows, turn ^ 1, (row) => tables.writeRow(slice, pawns, row)),
    );
  }

  for (const [stage, { slices, turns }] of stages.entries()) {
    if (rows.isLarge && turns.includes(WHITE)) solveSlice(slices[0]!);
    tables.open(stage);
    if (rows.isLarge) write(slices[0]!, turns[0]!);
    else {
      team.each(slices.length, (job) => {
        solveSlice(slices[job]!);
        for (const turn of turns) write(slices[job]!, turn);
      });
    }
    tables.close(stage, files.deliver);
  }
}

/** The threads share out a wave of small slices. A large slice is written one side at a time, which takes less memory. */
function stagesOf(rows: Rows): Stage[] {
  const waves = wavesOf(rows);
  if (!rows.isLarge) return waves.map((slices) => ({ slices, turns: [WHITE, BLACK] }));
  return waves.flat().flatMap((pawns) => [WHITE, BLACK].map((turn) => ({ slices: [pawns], turns: [turn] })));
}
