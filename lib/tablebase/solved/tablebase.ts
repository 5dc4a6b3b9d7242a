import type { Chess } from "chessops/chess";
import type { Square } from "chessops/types";
import type { RequestContext } from "../../analysis/context.ts";
import { fitsTables, type Source, type Tablebase } from "../../analysis/tablebase.ts";
import { bestOf, type Value } from "../../analysis/value.ts";
import { BLACK, manOf, ROLE, WHITE } from "../../chess/men.ts";
import type { Move } from "../../chess/moves.ts";
import { roleOn } from "../../chess/position.ts";
import { folderStore } from "../files/folders.ts";
import type { Store } from "../files/store.ts";
import { type Code, decodeValue, NO_CODE } from "./code.ts";
import { slotOn } from "./geometry.ts";
import { codeAt, countDrawingMoves, type Lookup, play, type TablePosition } from "./moves.ts";
import { BARE_KINGS, kingSlot, menIn, SLOTS, withMan, withSquare } from "./placement.ts";
import { TableReader } from "./reader.ts";

export const EMBEDDED_PIECES = 4;
export const SOLVED_PIECES = SLOTS;

const MB = 2 ** 20;
/** Unpacked, all the embedded tables fit into this. */
const EMBEDDED_MEMORY = { packedBytes: 4 * MB, unpackedBytes: 176 * MB };
const SOLVED_MEMORY = { packedBytes: 32 * MB, unpackedBytes: 32 * MB };

export interface EmbeddedTablebase extends Tablebase {
  value(position: Chess, context: RequestContext): Value | undefined;
  codeAt(position: TablePosition, context: RequestContext): Code;
}

/** The tables of up to four pieces, which the build has solved into a folder. */
export function embeddedTablebase(folder: string): EmbeddedTablebase {
  const reader = new TableReader(folderStore([folder]), EMBEDDED_MEMORY);
  const atOnce = <Found>({ material }: TablePosition, context: RequestContext, probe: () => Found) =>
    reader.consult(material, context, probe) as Found | undefined;
  const tablebase = tablebaseOn(
    reader,
    "embedded",
    true,
    (position) => fitsTables(position, EMBEDDED_PIECES),
    () => reader.lookUp,
  );
  return {
    ...tablebase,
    value: tablebase.value as EmbeddedTablebase["value"],
    codeAt: (position, context) => atOnce(position, context, () => codeAt(position, reader.lookUp)) ?? NO_CODE,
    drawingReplies(position, move, limit, context) {
      const next = afterMove(tablePosition(position), move);
      return atOnce(next, context, () => countDrawingMoves(next, limit, reader.lookUp)) ?? limit;
    },
  };
}

/** The tables of five pieces that `lucena tables solve` has put into a store. */
export function solvedTablebase(store: Store, embedded: EmbeddedTablebase): Tablebase {
  const reader = new TableReader(store, SOLVED_MEMORY);
  const holds = (position: Chess) => fitsTables(position, SOLVED_PIECES) && !fitsTables(position, EMBEDDED_PIECES);
  return tablebaseOn(
    reader,
    "solved",
    store.isLocal,
    holds,
    (context) => (material, placement, turn) =>
      menIn(material) === SOLVED_PIECES
        ? reader.lookUp(material, placement, turn)
        : embedded.codeAt({ material, placement, turn, passed: -1 }, context),
  );
}

function tablebaseOn(
  reader: TableReader,
  source: Source,
  isLocal: boolean,
  holds: (position: Chess) => boolean,
  lookupFor: (context: RequestContext) => Lookup,
): Tablebase {
  function ask<Found>(position: Chess, context: RequestContext, probe: (root: TablePosition, lookup: Lookup) => Found) {
    if (!holds(position)) return undefined;
    const root = tablePosition(position);
    return reader.consult(root.material, context, () => probe(root, lookupFor(context)));
  }
  return {
    source,
    isLocal,
    value: (position, context) => ask(position, context, (root, lookup) => decodeValue(codeAt(root, lookup))),
    probeMoves: (position, moves, context) =>
      ask(position, context, (root, lookup) => {
        const after = moves.map((move) => decodeValue(codeAt(afterMove(root, move), lookup)));
        // The moves prove the position's own value, which saves unpacking another block.
        return { own: after.includes(undefined) ? decodeValue(codeAt(root, lookup)) : bestOf(moves, after), after };
      }),
  };
}

function tablePosition({ board, turn, epSquare }: Chess): TablePosition {
  let material = BARE_KINGS;
  let placement = 0;
  for (let left = board.occupied, nextSlot = 1; left.nonEmpty(); left = left.withoutFirst()) {
    const square = left.first() as Square;
    const side = board.white.has(square) ? WHITE : BLACK;
    const role = roleOn(board, square);
    const slot = role === "king" ? kingSlot(side) : nextSlot++;
    material = withMan(material, slot, manOf(side, ROLE[role]));
    placement = withSquare(placement, slot, square);
  }
  return { material, placement, turn: turn === "white" ? WHITE : BLACK, passed: epSquare ?? -1 };
}

function afterMove(position: TablePosition, { from, to, promotion }: Move): TablePosition {
  return play(position, slotOn(position.material, position.placement, from), to, promotion ? ROLE[promotion] : 0);
}
