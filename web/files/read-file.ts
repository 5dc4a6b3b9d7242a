/**
 * Unpacks and decodes a chosen file. The build makes this a script of its own, which `load-file.ts` fetches when it is
 * first needed.
 */
import { readText } from "../../lib/decode.ts";

/** The file is decoded in pieces of this size, so that no step takes long. */
const PIECE_BYTES = 32 * 1024;

export async function* textOf(file: File): AsyncGenerator<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const pieces = Array.from({ length: Math.ceil(bytes.length / PIECE_BYTES) }, (_, index) =>
    bytes.subarray(index * PIECE_BYTES, (index + 1) * PIECE_BYTES),
  );
  yield* readText(pieces, { unit: "game" });
}
