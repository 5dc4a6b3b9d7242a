/** Reads what the player has pasted or chosen: a FEN with or without moves, one game, or a list of games. */
import { readTags } from "../../lib/pgn/read.ts";
import { readGameTree } from "../../lib/pgn/read-game.ts";
import { splitGames } from "../../lib/pgn/split.ts";
import { type Tag, treeOf } from "../../lib/pgn/tree.ts";
import { gameInLink, inEitherVariant, lineOf, splitFenAndMoves } from "../chess/line.ts";
import { Failure } from "../failure.ts";
import { type Link, readLinks } from "../state/link.ts";
import { type Analysis, newAnalysis } from "./state.ts";

export interface ListedGame {
  players: string;
  /** The event, date and result, where they are known. */
  details: string;
  pgn: string;
}

const PGN_SIGNS = /\[\s*(?!FEN)\w+\s+["“]|(?:^|[\s\]])\d+\.+\s*[a-hKQRBNO]/;
const FEN_SIGNS = /(?:(?:[/\\]|%2f).*){2}|^\W*start/is;
const STARTS_WITH_FEN = /^[^[{]{0,20}?(?:[1-8pnbrqk]+\/){7}/i;
const NOTHING = "That holds no position and no moves. Paste a FEN, a PGN or a link from this page.";

/** PGN writes question marks for what is not known. */
function knownTag(tags: readonly Tag[], name: string): string | undefined {
  const [, value] = tags.find(([other]) => other === name) ?? [];
  return value?.replace(/\.?\?+|^\*$/g, "").trim() || undefined;
}

export function playersOf(tags: readonly Tag[]): string | undefined {
  const [white, black] = [knownTag(tags, "White"), knownTag(tags, "Black")];
  return white || black ? `${white ?? "White"} – ${black ?? "Black"}` : undefined;
}

export function detailsOf(tags: readonly Tag[]): string {
  return ["Event", "Date", "Result"].flatMap((name) => knownTag(tags, name) ?? []).join(" · ");
}

export function analysisOfPgn(pgn: string): Analysis {
  const tree = inEitherVariant(readGameTree, { pgn });
  const hasMoves = tree.root.children.length > 0;
  if (!hasMoves && !/\[\s*FEN/i.test(pgn)) throw new Failure(NOTHING);
  return newAnalysis(tree, { orientation: hasMoves ? "white" : undefined });
}

function asPgn(text: string): Analysis | ListedGame[] {
  const games = [...splitGames(text)];
  if (games.length === 0) throw new Failure(NOTHING);
  if (games.length === 1) return analysisOfPgn(text);
  return games.map((game, index) => {
    const tags = readTags(game);
    return { players: playersOf(tags) ?? `Game ${index + 1}`, details: detailsOf(tags), pgn: game.text };
  });
}

function asFen(text: string): Analysis {
  const game = gameInLink({ fen: text });
  const { fen, chess960 } = lineOf(game);
  const moves = game.moves.length > 0 && splitFenAndMoves(text)?.moves;
  // Only a PGN keeps the comments and variations of the moves that follow the FEN.
  if (moves && /[{(]/.test(moves)) return newAnalysis(readGameTree({ pgn: `[FEN "${fen}"] ${moves}`, chess960 }));
  return newAnalysis(treeOf(game));
}

/** The fields of the text, if it is a link. */
export function linksIn(text: string): Link[] {
  const [, search = "", hash = ""] = /^<?[^\s?#]*(\?[^\s#>]*)?(#[^\s>]*)?>?$/.exec(text.trim()) ?? [];
  return readLinks({ search, hash });
}

/** Text that is neither a FEN nor a PGN is refused with the error for the one that it looks like. */
export function readPasted(text: string): Analysis | ListedGame[] {
  if (text.trim() === "") throw new Failure(NOTHING);
  const looksLikeFen = STARTS_WITH_FEN.test(text) || (!PGN_SIGNS.test(text) && FEN_SIGNS.test(text));
  const [likelier, other] = looksLikeFen ? [asFen, asPgn] : [asPgn, asFen];
  try {
    return likelier(text);
  } catch (error) {
    // Read as a PGN, a damaged FEN could pass for prose, and its moves would be played from the initial position.
    if (STARTS_WITH_FEN.test(text)) throw error;
    try {
      return other(text);
    } catch {
      throw error;
    }
  }
}
