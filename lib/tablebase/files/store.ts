export interface StoredFile {
  /** Without its folders, such as `KRPvKR.rtbw`. */
  readonly name: string;
  /** Its path or `s3://` URL. */
  readonly location: string;
  readonly size: number;
  /** Changes when the file is replaced. */
  readonly version: string;
}

/** Where table files lie: folders, or a prefix in S3. A local store answers at once, with no promise. */
export interface Store {
  readonly isLocal: boolean;
  /** Every file that is there now. */
  list(signal?: AbortSignal): StoredFile[] | Promise<StoredFile[]>;
  /** Fewer bytes come back only at the file's end. */
  read(file: StoredFile, offset: number, length: number, signal?: AbortSignal): Uint8Array | Promise<Uint8Array>;
}
