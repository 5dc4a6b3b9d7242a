/**
 * Reads the games that databases export without cutting them into tokens, which is many times quicker.
 * A plain game starts with its Event tag, has one tag to a line and nothing unusual among its moves, and ends in a
 * result. The tokens would give the same tags and moves, and they are what reads every other game.
 */
import type { Tag } from "./tree.ts";

/** The rest of a tag's line after its name. The value has no escapes. */
const VALUE = String.raw` "[^"\\\r\n]*"\]\r?\n`;
const OTHER_TAGS = String.raw`(?:\[(?!Event |FEN )\w+${VALUE})*`;
const TAGS = String.raw`\[Event${VALUE}${OTHER_TAGS}(?:\[FEN${VALUE}${OTHER_TAGS})?`;

const COMMENT = String.raw`\{[^{}]*\}`;
/** V8 tests a class of few ranges several times faster, so the rarer signs are left to `CHECKED`. */
const SAFE = String.raw`[02-9A-Za-z. \r\n]*`;
/** A "1" must not number the moves from the start again, and a "-" must not be a result. */
const CHECKED = String.raw`(?<=[\w$])1|1(?=\d|\.\.)|[+#=!?()]|-O|\$\d|${COMMENT}`;
const MOVES = String.raw`\s*(?:${COMMENT}\s*)?(?:1\.)?${SAFE}(?:(?:${CHECKED})${SAFE})*`;
const RESULT = String.raw`(?<=\s)(?:1-0|0-1|1/2-1/2|\*)`;
const PLAIN_GAME = new RegExp(String.raw`${TAGS}${MOVES}${RESULT}[ \r\n]+(?=\[\w+ ")`, "y");

/** The offset of the next game's tags, if a plain game starts at this offset and that game follows it. */
export function plainGameEnd(text: string, start: number): number | undefined {
  PLAIN_GAME.lastIndex = start;
  return PLAIN_GAME.test(text) ? PLAIN_GAME.lastIndex : undefined;
}

/** The lines of a plain game's tags. */
export function plainHeader(text: string): string {
  let end = 0;
  while (text[end] === "[") end = text.indexOf("\n", end) + 1;
  return text.slice(0, end);
}

export function plainTags(text: string): Tag[] {
  const tags: Tag[] = [];
  for (let end = 0; text[end] === "["; ) {
    const open = text.indexOf('"', end);
    const close = text.indexOf('"', open + 1);
    tags.push([text.slice(end + 1, open - 1), text.slice(open + 1, close)]);
    end = text.indexOf("\n", close) + 1;
  }
  return tags;
}

const COMMENTS = new RegExp(COMMENT, "g");
/** Matches what is no move number, result, glyph or check mark. That includes numbers which cannot be a move's. */
const WORD = /[a-zA-Z=()][\w=.-]*|\d{4}| 0(?!-)/g;

/** The words between a plain game's tags and its result. They are its main line if each of them is a legal move. */
export function plainWords(text: string): string[] {
  const movetext = text.slice(plainHeader(text).length - 1);
  return (movetext.includes("{") ? movetext.replace(COMMENTS, " ") : movetext).match(WORD) ?? [];
}
