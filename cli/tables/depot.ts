import type { StoredFile } from "../../lib/tablebase/files/store.ts";

/** A file's bytes from an offset to its end. */
export type Source = (offset: number) => AsyncIterable<Uint8Array>;

/** A file that is to be saved. */
export interface NewFile {
  readonly name: string;
  readonly size: number;
  readonly sha256: string;
}

/** The tables' path as the commands use it. Where a `Store` reads pages, this reads and writes whole files. */
export interface Depot {
  /** All of the path, to show. */
  readonly name: string;
  /** Where new files go: the first folder, or the prefix. */
  readonly location: string;
  readonly isLocal: boolean;
  list(): Promise<StoredFile[]>;
  open(file: StoredFile): AsyncIterable<Uint8Array>;
  /** Fails where these would not fit. */
  requireRoom(files: readonly Omit<NewFile, "sha256">[]): void;
  /** The file appears whole and with the right checksum, or not at all. */
  save(file: NewFile, source: Source): Promise<void>;
  saveText(name: string, text: string): Promise<void>;
}

export async function readWhole(file: StoredFile, chunks: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const bytes = new Uint8Array(file.size);
  let filled = 0;
  for await (const chunk of chunks) {
    bytes.set(chunk, filled);
    filled += chunk.length;
  }
  return bytes;
}
