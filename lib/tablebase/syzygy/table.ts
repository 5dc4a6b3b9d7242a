import { type PagedFile, TableFileError } from "../files/page-cache.ts";
import type { Store, StoredFile } from "../files/store.ts";
import { storedValue } from "./blocks.ts";
import type { Board } from "./board.ts";
import { ChecksumVerifier } from "./checksum.ts";
import { Flag, type Header, LONGEST_HEADER, type Part, readHeader } from "./header.ts";
import { edgeDistance } from "./leaders.ts";
import { CURSED_WIN, LOSS, type Plies, ROUNDED, type Wdl, WIN, zeroingPlies } from "./score.ts";

/** An index up to this size is fetched with the header, which saves each later probe two round trips. */
const SMALL_INDEX_BYTES = 2 ** 20;

/** A local file up to this size is tested against its checksum when it is first used. */
export const MOST_VERIFIED_BYTES = 32 * 2 ** 20;
const READ_BYTES = 2 ** 20;

/** A file that is replaced becomes a new object, so it is verified again. */
const verifiedFiles = new WeakSet<StoredFile>();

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

/** Nothing while a page is missing. */
export function openTable(store: Store, file: PagedFile): Table | undefined {
  const bytes = file.bytes(0, Math.min(file.stored.size, LONGEST_HEADER));
  if (!bytes) return undefined;
  try {
    const header = readHeader(bytes, file.stored);
    if (header.indexEnd <= SMALL_INDEX_BYTES) file.prefetch(0, header.indexEnd);
    if (store.isLocal && file.stored.size <= MOST_VERIFIED_BYTES && !verifiedFiles.has(file.stored))
      verify(store, file.stored);
    return new Table(file, header, verifiedFiles.has(file.stored));
  } catch (error) {
    throw blame(file, error);
  }
}

function blame(file: PagedFile, error: unknown): unknown {
  return error instanceof RangeError ? new TableFileError([file.stored], "damaged", error.message) : error;
}

/** What one file stores, which is not yet a position's value: see `Prober`. A value is NaN while a page is missing. */
export class Table {
  /** With all its codebooks built. */
  readonly memoryBytes: number;

  constructor(
    readonly file: PagedFile,
    private readonly header: Header,
    readonly isVerified: boolean,
  ) {
    this.memoryBytes = 3 * header.length + 8192 * header.parts.flat().length;
  }

  wdl(board: Board): Wdl {
    const swap = this.swapFor(board);
    const stored = this.read(this.partsFor(board, swap)[board.turn ^ swap]!, board, swap);
    if (stored > WIN - LOSS) throw blame(this.file, new RangeError("a result is invalid"));
    return LOSS + stored;
  }

  /** Nothing where the file holds the other side to move. Infinite where what is stored stands for no distance. */
  dtz(board: Board, wdl: Wdl): Plies | undefined {
    const swap = this.swapFor(board);
    const part = this.partsFor(board, swap)[0]!;
    const { flags, maps } = part;
    if (!this.header.isSymmetric && (flags & Flag.blackToMove) !== (board.turn ^ swap)) return undefined;
    const stored = this.read(part, board, swap);
    if (Number.isNaN(stored)) return stored;
    const isCursed = Math.abs(wdl) === CURSED_WIN;
    const distance = maps ? (maps[(isCursed ? 2 : 0) + (wdl < 0 ? 1 : 0)]![stored] ?? Infinity) : stored;
    const isExact = !isCursed && flags & (wdl > 0 ? Flag.exactWins : Flag.exactLosses);
    return zeroingPlies(wdl) + (isExact ? distance : 2 * distance + ROUNDED);
  }

  /** Where the armies are alike, only White to move is stored. */
  private swapFor({ material, turn }: Board): number {
    return this.header.isSymmetric ? turn : Number(material !== this.header.material);
  }

  private partsFor({ squares }: Board, swap: number): readonly Part[] {
    const { parts } = this.header;
    const { hasPawns, leaders, slots } = parts[0]![0]!.numbering;
    if (!hasPawns) return parts[0]!;
    let pawnFile = 3;
    for (let at = 0; at < leaders; at++) pawnFile = Math.min(pawnFile, edgeDistance(squares[slots[swap]![at]!]!));
    return parts[pawnFile]!;
  }

  private read({ numbering, values }: Part, board: Board, swap: number): number {
    if (typeof values === "number") return values;
    try {
      return storedValue(this.file, values, numbering.indexOf(board.squares, swap));
    } catch (error) {
      throw blame(this.file, error);
    }
  }
}
