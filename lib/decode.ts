/**
 * Turns the bytes of a user's file into text, as a stream: `readText(stream)` unpacks and decodes.
 *
 * Databases are often joined from files in different character sets. So each game, or each line of a list, is decoded
 * by itself, in the character set that jschardet names. Plain ASCII needs no detector, and never loads it.
 * Nothing here uses Node, so that the page can read a dropped file in the same way.
 */
import { Problem, quote } from "./problem.ts";
import { joinBytes, MAGIC_BYTES, NEXT_FILE, unpack } from "./unpack.ts";

/** Text or a file's bytes, whole or in pieces. */
export type TextSource = string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

export interface ReadOptions {
  /** The character set, such as `windows-1250`. By default it is detected. */
  encoding?: string | undefined;
  /** What the file holds. By default games. */
  unit?: "game" | "line";
}

/**
 * The character sets that the detector chooses from: its names, and `TextDecoder`'s. Windows-1250 is left out, because
 * a name is too short to tell it from Windows-1252, which contains PGN's standard Latin-1.
 */
const ENCODINGS: Record<string, string> = {
  "utf-8": "utf-8",
  "utf-8-sig": "utf-8",
  "utf-16": "utf-16le",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  cp1251: "windows-1251",
  cp1252: "windows-1252",
};

/** Matches the end of a game or a line. A game ends before the next one's tags, which may follow a byte order mark. */
const UNIT_END = { game: /\n\r?\n(?=(?:ï»¿)?\[)|[\r\n](?=(?:ï»¿)?\[Event )/g, line: /[\r\n]/g };
/** Games without tags have no such end, so they are cut between two characters when this much has piled up. */
const LONGEST_UNIT = 256 * 1024;
const NOT_ASCII = /[^\0-\x7f]/;
const WORD = /[a-z\x80-\uffff]+/gi;
const NEWLINE = 0x0a;
const SPACE = 0x20;
/** This much of a file shows whether it is text. */
const START_BYTES = 4096;
const NOT_TEXT = "The file is not text. Lucena reads PGN and lists of FENs, plain or as .gz, .zip, .zst or .bz2.";

/** This gives one character for each byte, so that a regular expression can search the bytes. */
const BYTE_VIEW = new TextDecoder("latin1");
/** This is the quickest decoder. Only ASCII comes out of it as one character for each byte, with none replaced. */
const ASCII_VIEW = new TextDecoder("utf-8");

/** The text of a file, which may be compressed. It rejects with a `Problem` if the file is damaged or is not text. */
export async function* readText(source: TextSource, options: ReadOptions = {}): AsyncGenerator<string> {
  let file = new FileDecoder(options);
  for await (const piece of unpack(typeof source === "string" || source instanceof Uint8Array ? [source] : source)) {
    if (typeof piece === "string") yield (await file.end()) + piece;
    else if (piece !== NEXT_FILE) yield await file.push(piece);
    else {
      yield `${await file.end()}\n\n`;
      file = new FileDecoder(options);
    }
  }
  yield await file.end();
}

/** Decodes one file. It holds back the bytes of the game or line that has not ended yet. */
class FileDecoder {
  private held: Uint8Array = new Uint8Array();
  private atStart = true;
  private readonly unitEnd: RegExp;
  /** The decoder, where one character set holds for the whole file: the user named it, or it is UTF-16. */
  private wholeFile: TextDecoder | undefined;

  constructor({ encoding, unit = "game" }: ReadOptions) {
    this.unitEnd = UNIT_END[unit];
    if (encoding !== undefined) this.wholeFile = namedDecoder(encoding);
  }

  async push(piece: Uint8Array, isLast = false): Promise<string> {
    const bytes = joinBytes(this.held, piece);
    this.held = bytes;
    if (this.atStart) {
      // Whoever types or pipes a line of text waits for its answer, so that is enough to start with.
      const isLineOfText = bytes.length > MAGIC_BYTES && bytes.at(-1) === NEWLINE && !bytes.includes(0);
      if (bytes.length < START_BYTES && !isLineOfText && !isLast) return "";
      await this.inspectStart(bytes.subarray(0, START_BYTES));
    }
    if (!this.wholeFile) return this.decodeUnits(bytes, isLast);
    this.held = new Uint8Array();
    return decode(this.wholeFile, bytes, isLast);
  }

  async end(): Promise<string> {
    return this.held.length > 0 || this.wholeFile ? this.push(new Uint8Array(), true) : "";
  }

  /** Zero bytes among the others mean UTF-16, or no text at all. */
  private async inspectStart(start: Uint8Array): Promise<void> {
    this.atStart = false;
    if (!/\0[^\0]/.test(BYTE_VIEW.decode(start))) return;
    const encoding = await detect(start);
    if (!encoding) throw new Problem("malformed-request", NOT_TEXT);
    if (encoding.startsWith("utf-16")) this.wholeFile ??= new TextDecoder(encoding);
  }

  private async decodeUnits(bytes: Uint8Array, isLast: boolean): Promise<string> {
    const lines = bytes.subarray(0, bytes.lastIndexOf(NEWLINE) + 1);
    const ascii = ASCII_VIEW.decode(lines);
    if (!isLast && ascii !== "" && ascii.length === lines.length && !ascii.includes("\ufffd")) {
      this.held = bytes.subarray(lines.length);
      return ascii;
    }
    const view = BYTE_VIEW.decode(bytes);
    const ends = Array.from(view.matchAll(this.unitEnd), (match) => match.index + match[0].length);
    if (isLast) ends.push(bytes.length);
    else if (bytes.length - (ends.at(-1) ?? 0) > LONGEST_UNIT) {
      ends.push(bytes.findLastIndex((byte) => byte < 0x80) + 1 || bytes.length);
    }
    let text = "";
    let start = 0;
    for (const end of ends) {
      const unit = view.slice(start, end);
      text += NOT_ASCII.test(unit) ? await detectAndDecode(bytes.subarray(start, end), unit) : unit;
      start = end;
    }
    this.held = bytes.subarray(start);
    return text;
  }
}

/** The name for `TextDecoder`, or nothing if the bytes do not look like text. */
async function detect(bytes: Uint8Array): Promise<string | undefined> {
  const { chardet } = await import("jschardet");
  const { encoding } = chardet.detect(bytes, { includeEncodings: Object.keys(ENCODINGS), compatNames: false });
  // The detector has one name for UTF-16 with a byte order mark, and `TextDecoder` does not look at the mark.
  return encoding === "utf-16" && bytes[0] === 0xfe ? "utf-16be" : ENCODINGS[encoding ?? ""];
}

/** The detector is shown only the words that are not ASCII. It judges by language, and chess moves mislead it. */
async function detectAndDecode(bytes: Uint8Array, view: string): Promise<string> {
  const words = Array.from(view.matchAll(WORD)).filter(([word]) => NOT_ASCII.test(word));
  const sample = words.flatMap(({ 0: word, index }) => [...bytes.subarray(index, index + word.length), SPACE]);
  return decode(new TextDecoder((await detect(Uint8Array.from(sample))) ?? "utf-8"), bytes, true);
}

/** Without `stream`, Node 20 reads Windows-1252 as Latin-1, which has no Š or Ž. */
function decode(decoder: TextDecoder, bytes: Uint8Array, isLast: boolean): string {
  return decoder.decode(bytes, { stream: true }) + (isLast ? decoder.decode() : "");
}

function namedDecoder(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding);
  } catch {
    const detail = `"encoding" must name a character set, such as windows-1250 or utf-8, not ${quote(String(encoding))}.`;
    throw new Problem("invalid-parameter", detail, { parameter: "encoding" });
  }
}
