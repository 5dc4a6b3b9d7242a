/**
 * Unpacks gzip, zip, Zstandard and bzip2 as a stream. A file is known by its first bytes, so a pipe works too.
 * Each library is loaded when it is needed. None uses Node, so that the page can unpack a dropped file.
 */
import { Problem } from "./problem.ts";

/** Stands between two files of a zip archive. */
export const NEXT_FILE = Symbol("next file");
export type Unpacked = Uint8Array | typeof NEXT_FILE;

/** Takes the packed bytes in order. It passes on what it unpacks before it returns, and throws on damage. */
type Unpacker = (bytes: Uint8Array, isLast: boolean) => void;
type Emit = (unpacked: Unpacked) => void;

const FORMATS = [
  { name: "gzip", magic: /^1f8b/, open: gzip },
  { name: "zip", magic: /^504b(?:0304|0506)/, open: zip },
  // Lichess's files start with a skippable frame, which has a magic number of its own.
  { name: "Zstandard", magic: /^(?:28b52ffd|5.2a4d18)/, open: zstandard },
  { name: "bzip2", magic: /^425a683/, open: bzip2 },
];

export const MAGIC_BYTES = 4;

/** An unpacker gets little at a time, because all that it makes of those bytes is held at once. */
const STEP_BYTES = 8 * 1024;

/** The contents of a file. Text, and bytes that are not packed, pass through. */
export async function* unpack(
  pieces: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>,
): AsyncGenerator<string | Unpacked> {
  const ready: Unpacked[] = [];
  /** Holds the first bytes until there are enough of them to tell the format. */
  let start: Uint8Array | undefined = new Uint8Array();
  let unpacker: Unpacker | undefined;
  for await (let piece of pieces) {
    if (start && typeof piece !== "string") {
      piece = start = joinBytes(start, piece);
      if (start.length < MAGIC_BYTES) continue;
      unpacker = await unpackerFor(start, (unpacked) => ready.push(unpacked));
      start = undefined;
    }
    if (!unpacker || typeof piece === "string") yield piece;
    else for (let at = 0; at < piece.length; at += STEP_BYTES) yield* step(piece.subarray(at, at + STEP_BYTES), false);
  }
  if (start) yield start;
  else yield* step(new Uint8Array(), true);

  /** What was unpacked before a damaged place is still given out. */
  function* step(bytes: Uint8Array, isLast: boolean): Generator<Unpacked> {
    try {
      unpacker?.(bytes, isLast);
    } finally {
      yield* ready.splice(0);
    }
  }
}

export function joinBytes(first: Uint8Array, second: Uint8Array): Uint8Array {
  const joined = new Uint8Array(first.length + second.length);
  joined.set(first);
  joined.set(second, first.length);
  return joined;
}

async function unpackerFor(start: Uint8Array, emit: Emit): Promise<Unpacker | undefined> {
  const hex = Array.from(start.subarray(0, MAGIC_BYTES), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const format = FORMATS.find(({ magic }) => magic.test(hex));
  if (!format) return undefined;
  const push = await format.open(emit);
  return (bytes, isLast) => {
    try {
      push(bytes, isLast);
    } catch (error) {
      if (error instanceof Problem) throw error;
      const causes = format.name === "zip" ? "damaged, cut short or encrypted" : "damaged or cut short";
      throw new Problem("malformed-request", `The ${format.name} file cannot be unpacked: it is ${causes}.`);
    }
  };
}

async function gzip(emit: Emit): Promise<Unpacker> {
  const stream = new (await import("fflate/browser")).Gunzip((bytes) => emit(bytes));
  return (bytes, isLast) => stream.push(bytes, isLast);
}

async function zstandard(emit: Emit): Promise<Unpacker> {
  const stream = new (await import("fzstd")).Decompress((bytes) => emit(bytes));
  return (bytes, isLast) => stream.push(bytes, isLast);
}

async function bzip2(emit: Emit): Promise<Unpacker> {
  // This build of the package brings its own streams, where the main one takes Node's.
  const stream = (await import("unbzip2-stream/dist/unbzip2-stream.min.js")).default();
  stream.on("data", emit);
  return (bytes, isLast) => (isLast ? stream.end() : stream.write(bytes));
}

/** `zip` names what it reads from a pipe "-". */
const CHESS_FILE = /\.(?:pgn|fen|epd|txt|csv|tsv)$|^-$/i;
/** macOS adds a "._" file of attributes for each file. */
const OTHER_FILE = /(?:^|\/)(?:\._|read_?me|licen[cs]e)[^/]*$/i;

async function zip(emit: Emit): Promise<Unpacker> {
  const { Unzip, UnzipInflate } = await import("fflate/browser");
  let started = 0;
  let finished = 0;
  const archive = new Unzip((file) => {
    if (!CHESS_FILE.test(file.name) || OTHER_FILE.test(file.name)) return;
    if (started++ > 0) emit(NEXT_FILE);
    file.ondata = (error, bytes, isLast) => {
      if (error) throw error;
      if (isLast) finished++;
      emit(bytes);
    };
    file.start();
  });
  archive.register(UnzipInflate);
  return (bytes, isLast) => {
    archive.push(bytes, isLast);
    if (isLast && finished < started) throw new Error("The archive ends inside a file.");
    if (isLast && started === 0) throw new Problem("malformed-request", "The zip file holds no .pgn or text file.");
  };
}
