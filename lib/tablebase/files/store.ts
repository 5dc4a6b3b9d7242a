// The interface to wherever table files are stored. `folders.ts` and `s3.ts` implement it.

export interface StoredFile {
  /** The name without its folders, such as `KRPvKR.rtbw`. */
  readonly name: string;
  /** The path or the `s3://` URL. */
  readonly location: string;
  readonly size: number;
  /** This changes when the file is replaced. */
  readonly version: string;
}

export interface NewFile {
  readonly name: string;
  readonly size: number;
  readonly sha256: string;
  /** Supplies the content from an offset on, so that a store can finish an interrupted write. */
  bytesFrom(offset: number): AsyncIterable<Uint8Array>;
}

export interface Store {
  /** The folders, or the one `s3://` URL. New files go into the first. */
  readonly roots: readonly [string, ...string[]];
  /** A local store lists and reads at once, without a promise. */
  readonly isLocal: boolean;
  /** Lists every file. Where two have the same name, the first is the one to use. */
  list(signal?: AbortSignal): StoredFile[] | Promise<StoredFile[]>;
  /** Returns fewer than `length` bytes only at the end of the file. */
  read(file: StoredFile, offset: number, length: number, signal?: AbortSignal): Uint8Array | Promise<Uint8Array>;
  /** The file appears whole and with the right checksum, or not at all. The code that writes is loaded on demand. */
  write(file: NewFile): Promise<void>;
}

/** The bytes of a new file are not the promised ones, so none of them are worth keeping. */
export class WrongContentError extends Error {}

const CHUNK_BYTES = 8 * 2 ** 20;

/** Reads a whole file, a few megabytes at a time. */
export async function* chunksOf(store: Store, file: StoredFile): AsyncGenerator<Uint8Array> {
  for (let offset = 0; offset < file.size; offset += CHUNK_BYTES) yield await store.read(file, offset, CHUNK_BYTES);
}

export function totalSize(files: readonly { size: number }[]): number {
  return files.reduce((sum, { size }) => sum + size, 0);
}
