import { isChess960 } from "../chess/chess960.ts";
import { fenOf } from "../chess/fen.ts";
import type { Game, Result } from "../chess/game.ts";
import { INITIAL_FEN } from "../chess/pasted-fen.ts";
import type { Annotation } from "./scoresheet.ts";
import { movetext, oneLine, wrap } from "./write-moves.ts";

export interface PgnNotes {
  tags: ReadonlyMap<string, string>;
  annotations: ReadonlyMap<number, Annotation>;
  result: Result;
}

const ROSTER = { Event: "?", Site: "?", Date: "????.??.??", Round: "?", White: "?", Black: "?", Result: "*" };

/** These follow from the game, so stale values must not be carried over. */
const DERIVED_TAGS = /^(?:result|fen|setup)$/i;

/** One game in PGN's export format: the seven tags of the roster, the others by name, and lines of under 80 columns. */
export function writePgn(game: Game, notes: PgnNotes): string {
  const chess960 = isChess960(game.start);
  const kept = [...notes.tags].filter(([name]) => !DERIVED_TAGS.test(name) && !(chess960 && /^variant$/i.test(name)));
  const tags = new Map([...Object.entries(ROSTER), ...kept]).set("Result", notes.result);
  const fen = fenOf(game.start);
  if (fen !== INITIAL_FEN || notes.tags.has("FEN")) tags.set("SetUp", "1").set("FEN", fen);
  if (chess960) tags.set("Variant", "Chess960");
  const names = [...Object.keys(ROSTER), ...[...tags.keys()].filter((name) => !Object.hasOwn(ROSTER, name)).sort()];
  const header = names.map((name) => `[${name} "${oneLine(tags.get(name) ?? "").replace(/["\\]/g, "\\$&")}"]\n`);
  return `${header.join("")}\n${wrap([...movetext(game, notes.annotations), notes.result])}\n`;
}
