// Opens one Syzygy file and reads what it stores for a board. probe.ts turns that into the board's true value.
//
// Results and distances are plain numbers here, because a probe compares hundreds of them. NaN stands for one that is
// not known, because a file or one of its pages is missing.

import type { ProbeBoard } from "../board.ts";
import { type PagedFile, TableFileError } from "../files/page-cache.ts";
import type { Store, StoredFile } from "../files/store.ts";
import { ChecksumVerifier } from "./checksum.ts";
import { decompress } from "./decompress.ts";
import { Flag, type Header, MOST_HEADER_BYTES, readHeader, type Subtable } from "./header.ts";

/** The result for the side to move at clock 0, from `LOSS` to `WIN`, with 0 for a draw. The opponent's is its negative. */
export type Wdl = number;

export const LOSS = -2;
export const CURSED_WIN = 1;
export const WIN = 2;

/** A DTZ. One that may be a ply short has `ROUNDED` added, so that `Math.min` and `Math.max` keep track of that. */
export type Plies = number;

export const ROUNDED = 0.5;

/** The DTZ of a position whose best move is a capture or pawn move. No position with that result has a lower one. */
export const zeroingDtz = (wdl: Wdl): Plies => (Math.abs(wdl) === WIN ? 1 : 101);

/** An index up to this size is fetched with the header, which saves each later probe two round trips. */
const SMALL_INDEX_BYTES = 2 ** 20;

/** A local file up to this size is tested against its checksum when it is first used. A larger one would take too long. */
export const MOST_VERIFIED_BYTES = 32 * 2 ** 20;
const READ_BYTES = 2 ** 20;

/** A file that is replaced becomes a new object, so it is verified again. */
const verifiedFiles = new WeakSet<StoredFile>();

/** Returns nothing while a page of the header is missing. */
export function openTable(store: Store, file: PagedFile): Table | undefined {
  const { stored } = file;
  const bytes = file.bytes(0, Math.min(stored.size, MOST_HEADER_BYTES));
  if (!bytes) return undefined;
  try {
    const header = readHeader(bytes, stored);
    if (header.indexEnd <= SMALL_INDEX_BYTES) file.prefetch(0, header.indexEnd);
    if (store.isLocal && stored.size <= MOST_VERIFIED_BYTES && !verifiedFiles.has(stored)) verify(store, stored);
    return new Table(file, header, verifiedFiles.has(stored));
  } catch (error) {
    throw asDamage(file, error);
  }
}

function verify(store: Store, file: StoredFile): void {
  const verifier = new ChecksumVerifier(file.size);
  try {
    for (let at = 0; at < file.size; at += READ_BYTES) verifier.update(store.read(file, at, READ_BYTES) as Uint8Array);
  } catch (error) {
    throw new TableFileError([file], "unreadable", (error as Error).message);
  }
  if (!verifier.isSound()) throw new RangeError("it fails its checksum");
  verifiedFiles.add(file);
}

function asDamage(file: PagedFile, error: unknown): unknown {
  return error instanceof RangeError ? new TableFileError([file.stored], "damaged", error.message) : error;
}

export class Table {
  /** An estimate of its size once all its decoders are built. */
  readonly memoryBytes: number;

  constructor(
    readonly file: PagedFile,
    private readonly header: Header,
    /** Whether the whole file has passed its checksum. */
    readonly isVerified: boolean,
  ) {
    this.memoryBytes = 3 * header.length + 8192 * header.subtables.flat().length;
  }

  storedWdl(board: ProbeBoard): Wdl {
    const swap = this.swapFor(board);
    const stored = this.read(this.subtablesFor(board, swap)[board.turn ^ swap]!, board, swap);
    if (stored > WIN - LOSS) throw asDamage(this.file, new RangeError("a result is invalid"));
    return LOSS + stored;
  }

  /** Returns nothing where the file holds the other side to move, and infinity where its value stands for no distance. */
  storedDtz(board: ProbeBoard, wdl: Wdl): Plies | undefined {
    const swap = this.swapFor(board);
    const subtable = this.subtablesFor(board, swap)[0]!;
    const { flags, dtzMaps } = subtable;
    if (!this.header.isSymmetric && (flags & Flag.blackToMove) !== (board.turn ^ swap)) return undefined;
    const stored = this.read(subtable, board, swap);
    if (Number.isNaN(stored)) return stored;
    const isCursed = Math.abs(wdl) === CURSED_WIN;
    const distance = dtzMaps ? (dtzMaps[(isCursed ? 2 : 0) + (wdl < 0 ? 1 : 0)]![stored] ?? Infinity) : stored;
    // Unless its flags say otherwise, a file counts whole moves.
    const isExact = !isCursed && flags & (wdl > 0 ? Flag.exactWins : Flag.exactLosses);
    return zeroingDtz(wdl) + (isExact ? distance : 2 * distance + ROUNDED);
  }

  /** Returns 1 where the colours must be swapped. A symmetric file holds only White to move. */
  private swapFor({ material, turn }: ProbeBoard): number {
    return this.header.isSymmetric ? turn : Number(material !== this.header.material);
  }

  private subtablesFor({ squares }: ProbeBoard, swap: number): readonly Subtable[] {
    const { subtables } = this.header;
    return subtables[subtables[0]![0]!.encoding.pawnFileOf(squares, swap)]!;
  }

  private read({ encoding, values }: Subtable, board: ProbeBoard, swap: number): number {
    if (typeof values === "number") return values;
    try {
      return decompress(this.file, values, encoding.indexOf(board.squares, swap));
    } catch (error) {
      throw asDamage(this.file, error);
    }
  }
}
