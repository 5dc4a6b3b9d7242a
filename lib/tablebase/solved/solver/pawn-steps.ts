import { forwardOf, isPawnHome, manOf, ROLE, sideOf } from "../../../chess/men.ts";
import { NO_CODE } from "../code.ts";
import { slotOn } from "../geometry.ts";
import { codeAt, type Lookup } from "../moves.ts";
import { BLACK_KING, manIn, type Placement, squareIn, withSquare } from "../placement.ts";
import { bestExit, EXITS } from "./exit.ts";
import type { Rows, Slice } from "./slices.ts";

/** Adds the pawn moves that stay within the ending to a slice's exits. `smaller` is for captures en passant. */
export function addPawnSteps(rows: Rows, slice: Slice, solved: ReadonlyMap<Placement, Slice>, smaller: Lookup): void {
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

function addDoubleSteps(rows: Rows, { entries }: Slice, target: Slice, slot: number, smaller: Lookup): void {
  const { material } = rows;
  const turn = sideOf(manIn(material, slot));
  const to = squareIn(target.pawns, slot);
  const passed = to ^ 8;
  const mayBeTaken = rows.pawnSlots.some(
    (other) =>
      manIn(material, other) === manOf(turn ^ 1, ROLE.pawn) && Math.abs(squareIn(target.pawns, other) - to) === 1,
  );
  let stored = NO_CODE;
  const lookup: Lookup = (next, placement, side) => (next === material ? stored : smaller(next, placement, side));
  for (let row = turn * rows.count; row < (turn + 1) * rows.count; row++) {
    const men = rows.placementOf(row, target.pawns);
    if (slotOn(material, withSquare(men, BLACK_KING, to), passed) >= 0) continue;
    for (let king = 0; king < 64; king++) {
      stored = target.entries[rows.passed(row) * 64 + king]!;
      if (king === passed || stored === NO_CODE) continue;
      const next = mayBeTaken ? codeAt({ material, placement: men | king, turn: turn ^ 1, passed }, lookup) : stored;
      entries[row * 64 + king] = bestExit(entries[row * 64 + king]!, EXITS[next]!);
    }
  }
}
