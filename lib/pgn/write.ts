/** Writes a game tree in PGN's export format: the seven standard tags, the others by name, and lines under 80 columns. */

import { fenOf, INITIAL_FEN } from "../chess/fen.ts";
import type { Game } from "../chess/game.ts";
import { isChess960 } from "../chess/position.ts";
import { printable } from "../wording.ts";
import { nextToken } from "./tokens.ts";
import { type GameTree, type MoveNode, type RootNode, type Tag, treeOf } from "./tree.ts";

const LINE_WIDTH = 79;
const SEVEN_TAG_ROSTER = { Event: "?", Site: "?", Date: "????.??.??", Round: "?", White: "?", Black: "?", Result: "*" };

export function writePgn(tree: GameTree): string {
  const header = exportTags(tree).map(([name, value]) => `[${name} "${oneLine(value).replace(/["\\]/g, "\\$&")}"]\n`);
  return `${[...new Set(header)].join("")}\n${wrap([...movetext(tree.root), tree.result])}\n`;
}

/** The numbered moves of a game, in lines. */
export function writeMoves(game: Game): string {
  return wrap(movetext(treeOf(game).root));
}

/** The tags that follow from the game replace the given ones, which may be stale. */
function exportTags({ tags, root, result }: GameTree): Tag[] {
  const [fen, chess960] = [fenOf(root.start), isChess960(root.start)];
  const kept = tags.filter(([name, value]) =>
    /^result$/i.test(name)
      ? isForfeitOrRemark(value)
      : !/^(?:fen|setup)$/i.test(name) && !(chess960 && /^variant$/i.test(name)),
  );
  if (fen !== INITIAL_FEN || tags.some(([name]) => name === "FEN")) kept.push(["SetUp", "1"], ["FEN", fen]);
  if (chess960) kept.push(["Variant", "Chess960"]);
  const roster = Object.entries({ ...SEVEN_TAG_ROSTER, Result: result }).flatMap((fallback): Tag[] => {
    const given = kept.filter(([name]) => name === fallback[0]);
    return given.length > 0 ? given : [fallback];
  });
  const others = kept.filter(([name]) => !Object.hasOwn(SEVEN_TAG_ROSTER, name));
  return [...roster, ...others.sort(([a], [b]) => Number(a > b) - Number(a < b))];
}

/** Whether a Result tag says more than a standard result can, as "0-0", "+/-" and "1-0 ff" do. */
function isForfeitOrRemark(value: string): boolean {
  const token = nextToken(value, 0, false);
  if (!token || value === "?") return false;
  return token.kind !== "result" || token.text === "0-0" || token.end < value.trimEnd().length;
}

/** The moves with their comments and variations, in words that no line break may split. */
function movetext(root: RootNode): string[] {
  const words: string[] = [];
  writeComments(words, root.comments);
  writeLine(words, root.children[0]);
  return words;
}

function writeLine(words: string[], first: MoveNode | undefined): void {
  let afterLastMove = -1;
  for (let node = first; node; node = node.children[0]) {
    writeComments(words, node.commentsBefore);
    // Black's move is numbered only at the start of a line, or after a comment or variation.
    const hasNumber = words.length !== afterLastMove || !node.number.endsWith("...");
    words.push(hasNumber ? `${node.number} ${node.san}` : node.san);
    if (node.nags.length > 0) for (const nag of new Set(node.nags)) words.push(`$${nag}`);
    afterLastMove = words.length;
    writeComments(words, node.comments);
    if (node !== node.parent.children[0]) continue;
    for (const variation of node.parent.children.slice(1)) {
      words.push("(");
      writeLine(words, variation);
      words.push(")");
    }
  }
}

/** A comment is not split where the next line would start like a tag or a "%" escape, nor after a "[%command". */
function writeComments(words: string[], comments: readonly string[]): void {
  for (const comment of comments) {
    const plain = plainComment(comment);
    if (plain) for (const word of `{ ${plain} }`.split(/(?<!^\{|\[%\w{1,20}) (?!%|\[(?!%)|\}$)/)) words.push(word);
  }
}

/** A comment as it is written. PGN has no escape for braces, so they become parentheses. */
export function plainComment(text: string): string {
  return oneLine(text).replaceAll("{", "(").replaceAll("}", ")").replace(/ +/g, " ").trim();
}

function oneLine(text: string): string {
  return printable(text).replace(/[\t\r\n]+/g, " ");
}

export function wrap(words: readonly string[]): string {
  const lines: string[] = [];
  let current = "";
  for (const word of words) {
    if (current && current.length + word.length >= LINE_WIDTH) {
      lines.push(current);
      current = "";
    }
    current += current ? ` ${word}` : word;
  }
  return [...lines, current].join("\n");
}
