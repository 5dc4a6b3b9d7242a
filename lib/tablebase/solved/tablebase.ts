// Makes a `Tablebase` of the tables that Lucena has solved itself: the embedded ones, and those of five pieces.

import type { Chess } from "chessops/chess";
import type { RequestContext } from "../../analysis/context.ts";
import { EMBEDDED_PIECES, fitsTables, SOLVED_PIECES, type Tablebase } from "../../analysis/tablebase.ts";
import { bestOf, type Value } from "../../analysis/value.ts";
import { ALL_MOVES, boardOf, type ProbeBoard, play, someMove } from "../board.ts";
import { folderStore } from "../files/folders.ts";
import type { Store } from "../files/store.ts";
import { type Code, type CodeLookup, decodeValue, isDraw, NO_CODE, probeCode } from "./code.ts";
import { TableReader } from "./reader.ts";

const MB = 2 ** 20;
/** All the embedded tables fit into this when they are unpacked. */
const EMBEDDED_MEMORY = { packedBytes: 4 * MB, unpackedBytes: 176 * MB };
const SOLVED_MEMORY = { packedBytes: 32 * MB, unpackedBytes: 32 * MB };

/** It never has to wait, so the readers of larger tables can ask it in the middle of a probe. */
export interface EmbeddedTablebase extends Tablebase {
  value(position: Chess, context: RequestContext): Value | undefined;
  boardValue(board: ProbeBoard, context: RequestContext): Value | undefined;
  boardCode(board: ProbeBoard, context: RequestContext): Code;
}

/** The tables of up to four pieces, which the build has solved into a folder. */
export function embeddedTablebase(folder: string): EmbeddedTablebase {
  const reader = new TableReader(folderStore([folder]), EMBEDDED_MEMORY);
  const covers = (position: Chess): boolean => fitsTables(position, EMBEDDED_PIECES);
  const probeNow = (board: ProbeBoard, context: RequestContext, run: () => number): number | undefined =>
    reader.probe(board, context, run) as number | undefined;
  const boardCode = (board: ProbeBoard, context: RequestContext): Code =>
    probeNow(board, context, () => probeCode(board, reader.lookUp)) ?? NO_CODE;
  const boardValue = (board: ProbeBoard, context: RequestContext): Value | undefined =>
    decodeValue(boardCode(board, context));
  return {
    source: "embedded",
    isLocal: true,
    ...probesOf(reader, covers, () => reader.lookUp),
    value: (position, context) => (covers(position) ? boardValue(boardOf(position), context) : undefined),
    boardValue,
    boardCode,
    drawingReplies(position, move, limit, context) {
      const next = play(boardOf(position), move);
      return probeNow(next, context, () => countDrawingMoves(next, limit, reader.lookUp)) ?? limit;
    },
  };
}

/** The tables of five pieces that `lucena tables solve` has put into a store. */
export function solvedTablebase(store: Store, embedded: EmbeddedTablebase): Tablebase {
  const reader = new TableReader(store, SOLVED_MEMORY);
  const covers = (position: Chess): boolean =>
    fitsTables(position, SOLVED_PIECES) && !fitsTables(position, EMBEDDED_PIECES);
  function lookupFor(context: RequestContext): CodeLookup {
    return (board) =>
      board.squares.length === SOLVED_PIECES ? reader.lookUp(board) : embedded.boardCode(board, context);
  }
  return { source: "solved", isLocal: store.isLocal, ...probesOf(reader, covers, lookupFor) };
}

function probesOf(
  reader: TableReader,
  covers: (position: Chess) => boolean,
  lookupFor: (context: RequestContext) => CodeLookup,
): Pick<Tablebase, "value" | "probeMoves"> {
  function ask<Found>(
    position: Chess,
    context: RequestContext,
    probe: (root: ProbeBoard, lookUp: CodeLookup) => Found,
  ): Found | undefined | Promise<Found | undefined> {
    if (!covers(position)) return undefined;
    const root = boardOf(position);
    return reader.probe(root, context, () => probe(root, lookupFor(context)));
  }
  return {
    value: (position, context) => ask(position, context, (root, lookUp) => decodeValue(probeCode(root, lookUp))),
    probeMoves: (position, moves, context) =>
      ask(position, context, (root, lookUp) => {
        const after = moves.map((move) => decodeValue(probeCode(play(root, move), lookUp)));
        // The moves prove the position's own value, which saves unpacking another block.
        return { own: after.includes(undefined) ? decodeValue(probeCode(root, lookUp)) : bestOf(moves, after), after };
      }),
  };
}

/** Counts the moves that keep a draw, up to a limit. */
function countDrawingMoves(board: ProbeBoard, limit: number, lookUp: CodeLookup): number {
  let count = 0;
  someMove(board, ALL_MOVES, (next) => isDraw(probeCode(next, lookUp)) && ++count >= limit);
  return Math.min(count, limit);
}
