/**
 * Unpacks and decodes a chosen file. With the character set detector this is over a megabyte of code,
 * so the build makes it a script of its own, which `load-file.ts` fetches when it is first needed.
 */
import { readText } from "../../lib/decode.ts";

export async function* textOf(file: File): AsyncGenerator<string> {
  yield* readText(new Uint8Array(await file.arrayBuffer()), { unit: "game" });
}
