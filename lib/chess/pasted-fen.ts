import { Problem } from "../problem.ts";

export const INITIAL_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

const LONGEST_FEN = 2000;
const CLEAN = /^([1-8pnbrqkPNBRQK/]{15,71}) ([wb]) ([-KQkq]{1,4}) (-|[a-h][36]) (\d+) (\d+)$/;
const LINK = /^\W*(?:https?:\/\/|[\w.-]+\.[a-z]{2,}\/)/i;
const OPENING = /^[\s"'`“”„‘’«[<(*]*(?:position\s+)?(?:(?:fen|epd)\b["']?\s*[:=]?)?[\s"'`“”„‘’«*]*/i;
const CLOSING = /[\s"'`“”‘’»\]>)*.,]+$/;
// Spelt out, because `\p{…}` loads Unicode's tables at every start.
const INVISIBLE = /[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]|\ufe0e|\ufe0f/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: old EPD files have stray ones
export const CONTROL = /[\x00-\x08\x0e-\x1f\x7f-\x9f]/g;
const FIGURINES = "♔♕♖♗♘♙♚♛♜♝♞♟";

export function malformedFen(cause: string): Problem {
  return new Problem("malformed-fen", `The FEN is malformed: ${cause}.`, { parameter: "fen" });
}

/** Undoes what word processors and web pages do to chess notation. */
export function plainNotation(text: string): string {
  return text
    .normalize("NFKC")
    .replace(INVISIBLE, "")
    .replace(/[‐-―−]/g, "-")
    .replace(/[♔-♟]/g, (figurine) => "KQRBNPkqrbnp".charAt(FIGURINES.indexOf(figurine)));
}

/** The fields of a FEN, freed of the quotes, label, tag or link that it was pasted in. */
export function fenFields(pasted: string): string[] {
  const clean = CLEAN.exec(pasted);
  if (clean) return clean.slice(1);
  const trimmed = pasted.trim();
  if (trimmed.length > LONGEST_FEN) throw malformedFen(`it has over ${LONGEST_FEN} characters`);
  const plain = plainNotation(trimmed);
  const text = (LINK.test(plain) ? fenInLink(plain) : plain)
    .replace(/%([0-7][\da-f])/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(CONTROL, " ")
    .replace(/\\(?=_)/g, "")
    .replace(/[_+]/g, " ")
    .replace(OPENING, "")
    .replace(CLOSING, "")
    .replace(/^start(?:pos)?\b/i, INITIAL_FEN)
    .replace(/\s*(?:\\\/|[/\\])(?:\s*(?=[1-8pnbrqk]+(?:[\s/\\]|$))(?!b(?:\s|$)|black))?/gi, "/")
    .replace(/^(\S+\s+\S+\s+)--(?=\s|\d|$)/, "$1- -")
    .replace(/^((?:\S+\s+){3}-)(?=\d)/, "$1 ")
    .replaceAll(";", " ; ")
    .trim();
  if (!text) throw malformedFen("it is empty");
  return text.split(/\s+/);
}

function fenInLink(link: string): string {
  if (/[?&#](?:moves?|pgn)=[^&]/i.test(link)) throw malformedFen('the link also holds moves, which belong in "moves"');
  const found = /[?&#]fen=([^&#]+)/i.exec(link) ?? /\/((?:[\dpnbrqk]+(?:\/|%2f)){2}[^?#]*)/i.exec(link);
  if (!found?.[1]) throw malformedFen("the link holds no FEN");
  return found[1];
}
