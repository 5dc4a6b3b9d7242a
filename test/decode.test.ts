import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { Zip, ZipDeflate, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { readText } from "../lib/decode.ts";
import { review } from "../lib/index.ts";

const gameOf = (name) => `[Event "Open"]\n[White "${name}"]\n[Black "B"]\n\n1. c4 {flank} e5 2. g3 *\n\n`;
const GAME = gameOf("A");

async function textOf(bytes, size = 1e6, options = {}) {
  const pieces = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
    bytes.subarray(n * size, (n + 1) * size),
  );
  let text = "";
  for await (const piece of readText(pieces, options)) text += piece;
  return text;
}

function encode(text, encoding) {
  if (encoding === "utf-8" || encoding === "utf-16le") return Buffer.from(text, encoding);
  if (encoding === "utf-16be") return Buffer.from(text, "utf-16le").swap16();
  const letters = new TextDecoder(encoding).decode(
    Uint8Array.from({ length: 256 }, (_, byte) => byte),
    { stream: true },
  );
  return Buffer.from([...text].map((letter) => letters.indexOf(letter)));
}

describe("character sets", () => {
  test.each([
    ["utf-8", "Dvořák ♞"],
    ["windows-1252", "Ibáñez, Ægir"],
    ["windows-1252", "Šulc d’Arc"],
    ["windows-1251", "Карпов, Анатолий"],
    ["utf-16le", "Dvořák ♞"],
    ["utf-16be", "Dvořák ♞"],
  ])("%s is read, however late its first accent and wherever the pieces end: %s", async (encoding, name) => {
    const text = `${GAME}{${"and then the other one is in the way ".repeat(40)}} [White "${name}"]\n`;
    for (const mark of encoding.startsWith("utf") ? ["", "\ufeff"] : [""]) {
      for (const size of [1, 7, 1e6]) expect(await textOf(encode(mark + text, encoding), size)).toBe(text);
    }
  });

  test.each(["Hübner", "Peña, José", "Ståhlberg", "½-½", "Ólafsson", "Иванов"])(
    "moves do not hide %s",
    async (name) => {
      const text = `[White "${name}"]\n\n${"1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 4. Qc2 O-O 5. a3 Bxc3+ 6. Qxc3 b6 ".repeat(8)}*`;
      expect(await textOf(encode(text, name === "Иванов" ? "windows-1251" : "windows-1252"))).toBe(text);
    },
  );

  test("Š and Ž are the bytes that Windows gives them", async () => {
    expect(await textOf(Buffer.from(gameOf("\x8aulc, \x8eilka"), "latin1"))).toBe(gameOf("Šulc, Žilka"));
  });

  test("joined files are read game by game, and a list line by line", async () => {
    const parts = [
      ["Hübner", "utf-8"],
      ["Sämisch", "windows-1252"],
      ["Таль, Михаил", "windows-1251"],
      ["Dvořák", "utf-8"],
    ];
    const line = (name) => `8/8/8/8/8/8/8/K6k w\t${name}\n`;
    for (const [unit, write] of [
      ["game", gameOf],
      ["game", (name) => gameOf(name).slice(0, -1)],
      ["line", line],
    ]) {
      const bytes = Buffer.concat(parts.map(([name, encoding]) => encode(write(name), encoding)));
      for (const size of [5, 1e6])
        expect(await textOf(bytes, size, { unit })).toBe(parts.map(([name]) => write(name)).join(""));
    }
  });

  test("games without tags are not held back to the end, nor cut inside a character", async () => {
    const text = "1. e4 {♞é} *\n".repeat(40_000);
    const pieces = [];
    const bytes = Buffer.from(text);
    for await (const piece of readText([bytes.subarray(0, 320_008), bytes.subarray(320_008)])) pieces.push(piece);
    expect([pieces[0].length > 0, pieces.join("") === text]).toEqual([true, true]);
  });

  test("the review takes an encoding, and refuses an unknown one", async () => {
    const bytes = encode(gameOf("Vančura"), "windows-1250");
    expect((await review(bytes, { encoding: "windows-1250" }).next()).value.tags.White).toBe("Vančura");
    await expect(review(bytes, { encoding: "klingon" }).next()).rejects.toMatchObject({ parameter: "encoding" });
  });

  test("a picture is not text, but a game padded with zeros is", async () => {
    await expect(textOf(readFileSync("docs/images/page.png"))).rejects.toThrow("not text");
    expect(await textOf(Buffer.from(GAME.padEnd(512, "\0")))).toContain(GAME);
  });
});

describe("compressed files", () => {
  const GAMES = Array.from({ length: 4000 }, (_, number) => gameOf(number % 100 ? number ** 3 : "Réti")).join("");
  const plain = Buffer.from(GAMES);
  const skippableFrame = Buffer.from("502a4d180400000001020304", "hex");

  /** A Zstandard frame of uncompressed blocks, so that the test needs no compressor. */
  function zstandardFrame(bytes) {
    const parts = [Buffer.from("28b52ffd0058", "hex")];
    for (let start = 0; start < bytes.length; start += 1e5) {
      const block = bytes.subarray(start, start + 1e5);
      const header = Buffer.alloc(3);
      header.writeUIntLE(block.length * 8 + Number(start + 1e5 >= bytes.length), 0, 3);
      parts.push(header, block);
    }
    return Buffer.concat(parts);
  }

  /** A zip that gives each file's size only after its data, as one that was written to a pipe does. */
  function streamedZip(bytes) {
    const parts = [];
    const zip = new Zip((_, part) => parts.push(part));
    const file = new ZipDeflate("games.pgn");
    zip.add(file);
    file.push(bytes, true);
    zip.end();
    return Buffer.concat(parts);
  }

  const halves = [plain.subarray(0, 100_001), plain.subarray(100_001)];
  const BZIP2_GAME = Buffer.from(
    "425a68393141592653599d93fc380000125f80001050113e003200808a2bed450a200054500984698000080a01a68f51ea0c8f5322d86644d278472a9690155745db549c9583b022b84c5c2f9b1fd4aa3d3e7436df45b3738bd745dc914e14242764ff0e00",
    "hex",
  );

  describe.each([
    ["gzip", Buffer.concat(halves.map((half) => gzipSync(half))), GAMES],
    ["zip", zipSync({ "games.pgn": plain }), GAMES],
    ["zip", streamedZip(plain), GAMES],
    ["Zstandard", Buffer.concat(halves.flatMap((half) => [skippableFrame, zstandardFrame(half)])), GAMES],
    ["bzip2", Buffer.concat([BZIP2_GAME, BZIP2_GAME]), GAME + GAME],
  ])("%s", (format, packed, text) => {
    test.each([packed.length > 1e5 ? 1001 : 3, 1e6])("is unpacked from pieces of %i bytes", async (size) => {
      expect((await textOf(packed, size)) === text).toBe(true);
    });

    test("is refused when it is cut short", async () => {
      await expect(textOf(packed.subarray(0, packed.length * 0.7))).rejects.toThrow(`The ${format} file cannot be`);
    });
  });

  test("a zip's games are read file by file, without its other files", async () => {
    const files = {
      "ReadMe.txt": Buffer.from("Play 1. e4"),
      "a/one.PGN": Buffer.from(gameOf("Réti").trim(), "latin1"),
      "__MACOSX/a/._one.PGN": Buffer.from([0, 5, 22, 7]),
      "one.cbv": Buffer.from([0, 1, 2]),
      "two.pgn": encode(`\ufeff${gameOf("Dvořák")}`, "utf-16le"),
    };
    expect(await textOf(zipSync(files))).toBe(gameOf("Réti") + gameOf("Dvořák"));
    await expect(textOf(zipSync({ "one.cbv": files["one.cbv"] }))).rejects.toThrow("holds no .pgn");
  });
});
