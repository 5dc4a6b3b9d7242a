import type { StoredFile } from "../../lib/storage/store.ts";
import type { MirrorFile } from "./mirror.ts";

/** A file's bytes from an offset to its end. */
export type Source = (offset: number) => AsyncIterable<Uint8Array>;

/** The tables' path as the commands use it. Where a `Store` reads pages, this reads and writes whole files. */
export interface Shelf {
  /** All of the path, to show. */
  readonly name: string;
  /** Where new files go: the first folder, or the prefix. */
  readonly location: string;
  readonly isLocal: boolean;
  list(): Promise<StoredFile[]>;
  open(file: StoredFile): AsyncIterable<Uint8Array>;
  /** Fails where these would not fit. */
  requireRoom(files: readonly MirrorFile[]): void;
  /** The file appears whole and with the right checksum, or not at all. */
  save(file: MirrorFile, source: Source): Promise<void>;
  saveText(name: string, text: string): Promise<void>;
}
