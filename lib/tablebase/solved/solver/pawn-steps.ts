// Finds the exits that keep the material: pawn pushes. Their values come from slices that are already solved.

import { forwardOf, isPawnHome, manOf, ROLE, sideOf } from "../../../chess/men.ts";
import { type CodeLookup, NO_CODE, probeCode } from "../code.ts";
import { manIn, type Placement, slotsOf, squareIn, unpackBoard, WHITE_KING, withSquare } from "../placement.ts";
import { bestExit, EXITS } from "./exit.ts";
import type { Rows, Slice } from "./slices.ts";

/** `smaller` gives the codes after captures en passant. */
export function addPawnSteps(
  rows: Rows,
  slice: Slice,
  solved: ReadonlyMap<Placement, Slice>,
  smaller: CodeLookup,
): void {
  for (const slot of rows.pawnSlots) {
    const turn = sideOf(manIn(rows.material, slot));
    const from = squareIn(slice.pawns, slot);
    const stepped = (steps: number) => solved.get(withSquare(slice.pawns, slot, from + steps * forwardOf(turn)));
    const single = stepped(1);
    if (!single) continue;
    const half = rows.count * 64;
    addAll(slice.entries.subarray(turn * half, (turn + 1) * half), single.entries.subarray((turn ^ 1) * half));
    const double = isPawnHome(from, turn) && stepped(2);
    if (double) addDoubleSteps(rows, slice, double, slot, smaller);
  }
}

/** Where a man stands in the pawn's way, the position after the step is illegal, and so gives no exit. */
function addAll(exits: Uint16Array, next: Uint16Array): void {
  for (let at = 0; at < exits.length; at++) exits[at] = bestExit(exits[at]!, EXITS[next[at]!]!);
}

function addDoubleSteps(rows: Rows, { entries }: Slice, target: Slice, slot: number, smaller: CodeLookup): void {
  const { material } = rows;
  const turn = sideOf(manIn(material, slot));
  const to = squareIn(target.pawns, slot);
  const epSquare = to ^ 8;
  const mayBeTaken = rows.pawnSlots.some(
    (other) =>
      manIn(material, other) === manOf(turn ^ 1, ROLE.pawn) && Math.abs(squareIn(target.pawns, other) - to) === 1,
  );
  let stored = NO_CODE;
  const lookUp: CodeLookup = (board) => (board.epSquare === epSquare ? stored : smaller(board));
  const slots = [WHITE_KING, ...slotsOf(material)];
  for (let row = turn * rows.count; row < (turn + 1) * rows.count; row++) {
    const men = rows.placementOf(row, target.pawns);
    if (slots.some((other) => squareIn(men, other) === epSquare)) continue;
    for (let king = 0; king < 64; king++) {
      stored = target.entries[rows.withOtherTurn(row) * 64 + king]!;
      if (king === epSquare || stored === NO_CODE) continue;
      const next = mayBeTaken ? probeCode(unpackBoard(material, men | king, turn ^ 1, epSquare), lookUp) : stored;
      entries[row * 64 + king] = bestExit(entries[row * 64 + king]!, EXITS[next]!);
    }
  }
}
