import { isAscii } from "node:buffer";

export type Bytes = Uint8Array | string;

/** Enough for chardet to go by, and little enough to take no time. */
const SAMPLE_BYTES = 16 * 1024;
const MOST_HELD_BYTES = 1024 * 1024;

/** PGN has too little prose to tell neighbouring code pages apart, so only these are taken from chardet. */
const EXPECTED = /^(?:UTF-|windows-125[12]|ISO-8859-1$)/;

/** Text from bytes in the character set that chardet names. It is asked, and loaded, only where ASCII ends. */
export async function* decodeStream(pieces: AsyncIterable<Bytes> | Iterable<Bytes>): AsyncGenerator<string> {
  let decoder: Decoder | undefined;
  let held = Buffer.alloc(0);
  let atStart = true;
  for await (const piece of pieces) {
    if (typeof piece === "string") yield piece;
    else if (decoder) yield decoder.write(Buffer.from(piece));
    else {
      held = Buffer.concat([held, piece]);
      if (isTooLittle(held, atStart)) continue;
      if (!isAscii(held) || (atStart && startsWide(held))) decoder = await decoderFor(held);
      yield decoder ? decoder.write(held) : held.toString();
      [held, atStart] = [Buffer.alloc(0), false];
    }
  }
  if (held.length > 0) {
    decoder = await decoderFor(Buffer.concat([held, Buffer.from("\n")]));
    yield decoder.write(held);
  }
  yield decoder?.end() ?? "";
}

export async function decodeText(bytes: Uint8Array): Promise<string> {
  let text = "";
  for await (const piece of decodeStream([bytes])) text += piece;
  return text;
}

/** Whether the bytes may end in half a character, or are too few to go by. */
function isTooLittle(bytes: Buffer, atStart: boolean): boolean {
  if (atStart && bytes.length < (startsWide(bytes) ? 32 : 4)) return true;
  return (bytes.at(-1) ?? 0) > 0x7f && bytes.length < MOST_HELD_BYTES;
}

/** UTF-16 without its mark would pass for ASCII, but for the zeros. */
function startsWide(bytes: Buffer): boolean {
  return bytes.subarray(0, 4).includes(0);
}

interface Decoder {
  write(bytes: Buffer): string;
  end(): string | undefined;
}

async function decoderFor(bytes: Buffer): Promise<Decoder> {
  const [chardet, iconv] = await Promise.all([import("chardet"), import("iconv-lite")]);
  const start = startsWide(bytes) ? 0 : Math.max(bytes.findIndex((byte) => byte > 0x7f) - 1024, 0);
  const names = chardet.default.analyse(bytes.subarray(start, start + SAMPLE_BYTES)).map(({ name }) => name);
  const best = names.find((name) => EXPECTED.test(name));
  // English comments can outvote a few accents, yet other text is next to never valid UTF-8.
  const name = !best?.startsWith("UTF-") && names.includes("UTF-8") ? "UTF-8" : best;
  // Windows-1252 is Latin-1 with more letters, which may come later in the file.
  return iconv.default.getDecoder(name === undefined || name === "ISO-8859-1" ? "windows-1252" : (name as "utf8"));
}
