/** Reads what the player has pasted or chosen: a FEN with or without moves, one game, or a list of games. */
import { readGameTree } from "../../lib/pgn/read-game.ts";
import { treeOf } from "../../lib/pgn/tree.ts";
import { gameInLink, inEitherVariant, lineOf, splitFenAndMoves } from "../chess/line.ts";
import { Failure } from "../failure.ts";
import { type ListedGame, listGames } from "../files/game-list.ts";
import { type Link, readLinks } from "../link.ts";
import { type AnalysisState, newAnalysis } from "./state.ts";

const PGN_SIGNS = /\[\s*(?!FEN)\w+\s+["“]|(?:^|[\s\]])\d+\.+\s*[a-hKQRBNO]/;
const FEN_SIGNS = /(?:(?:[/\\]|%2f).*){2}|^\W*start/is;
const STARTS_WITH_FEN = /^[^[{]{0,20}?(?:[1-8pnbrqk]+\/){7}/i;
const NOTHING = "That holds no position and no moves. Paste a FEN, a PGN or a link from this page.";

export function analysisOfPgn(pgn: string): AnalysisState {
  const tree = inEitherVariant(readGameTree, { pgn });
  const hasMoves = tree.root.children.length > 0;
  if (!hasMoves && !/\[\s*FEN/i.test(pgn)) throw new Failure(NOTHING);
  return newAnalysis(tree, { orientation: hasMoves ? "white" : undefined });
}

async function asPgn(text: string, signal: AbortSignal): Promise<AnalysisState | ListedGame[]> {
  const games = await listGames(text, signal);
  if (games.length === 0) throw new Failure(NOTHING);
  return games.length === 1 ? analysisOfPgn(text) : games;
}

function asFen(text: string): AnalysisState {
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
export async function readPasted(text: string, signal: AbortSignal): Promise<AnalysisState | ListedGame[]> {
  if (text.trim() === "") throw new Failure(NOTHING);
  const looksLikeFen = STARTS_WITH_FEN.test(text) || (!PGN_SIGNS.test(text) && FEN_SIGNS.test(text));
  const [likelier, other] = looksLikeFen ? [asFen, asPgn] : [asPgn, asFen];
  try {
    return await likelier(text, signal);
  } catch (error) {
    // Read as a PGN, a damaged FEN could pass for prose, and its moves would be played from the initial position.
    if (signal.aborted || STARTS_WITH_FEN.test(text)) throw error;
    try {
      return await other(text, signal);
    } catch {
      throw error;
    }
  }
}
