import { isChess960 } from "../chess/chess960.ts";
import { fenOf } from "../chess/fen.ts";
import { INITIAL_FEN } from "../chess/pasted-fen.ts";
import { moveNumber } from "../chess/position.ts";
import type { Game, Result } from "./game.ts";
import type { Annotation } from "./scoresheet.ts";

export interface PgnNotes {
  tags: ReadonlyMap<string, string>;
  annotations: ReadonlyMap<number, Annotation>;
  result: Result;
}

const LINE_WIDTH = 79;
const REQUIRED_TAGS = { Event: "?", Site: "?", Date: "????.??.??", Round: "?", White: "?", Black: "?", Result: "*" };

/** These follow from the game, so stale values must not be carried over. */
const DERIVED_TAGS = /^(?:result|fen|setup|variant)$/i;

export function writePgn(game: Game, notes: PgnNotes): string {
  const tags = new Map(Object.entries(REQUIRED_TAGS));
  for (const [name, value] of notes.tags) if (!DERIVED_TAGS.test(name)) tags.set(name, value);
  tags.set("Result", notes.result);
  const fen = fenOf(game.start);
  if (fen !== INITIAL_FEN) tags.set("SetUp", "1").set("FEN", fen);
  if (isChess960(game.start)) tags.set("Variant", "Chess960");
  const header = [...tags].map(([name, value]) => `[${name} "${oneLine(value).replace(/["\\]/g, "\\$&")}"]\n`);
  return `${header.join("")}\n${wrap([...movetext(game, notes.annotations), notes.result])}\n`;
}

/** The numbered moves with their notes, in pieces that no line break may split. */
export function movetext(game: Game, annotations: ReadonlyMap<number, Annotation> = new Map()): string[] {
  const pieces = commentsOf(annotations.get(0));
  let interrupted = true;
  game.moves.forEach((_, ply) => {
    const san = game.sanAt(ply);
    const position = game.positionAt(ply);
    pieces.push(interrupted || position.turn === "white" ? `${moveNumber(position)} ${san}` : san);
    const annotation = annotations.get(ply + 1);
    interrupted = annotation !== undefined;
    for (const nag of new Set(annotation?.nags)) pieces.push(`$${nag}`);
    for (const comment of commentsOf(annotation)) pieces.push(comment);
  });
  return pieces;
}

/** PGN has no escape for a brace, and a comment that stays on one line can start no tag or escaped line. */
function commentsOf(annotation: Annotation | undefined): string[] {
  const texts =
    annotation?.comments.map((text) => oneLine(text).replaceAll("{", "(").replaceAll("}", ")").trim()) ?? [];
  return texts.filter(Boolean).map((text) => `{ ${text} }`);
}

function oneLine(text: string): string {
  return text.replace(/(?:[^ -~\xa0-\uffff]|[\u2028\u2029])+/g, " ");
}

export function wrap(pieces: readonly string[]): string {
  const lines: string[] = [];
  let line = "";
  for (const piece of pieces) {
    if (line && line.length + piece.length >= LINE_WIDTH) {
      lines.push(line);
      line = "";
    }
    line += line ? ` ${piece}` : piece;
  }
  return [...lines, line].join("\n");
}
