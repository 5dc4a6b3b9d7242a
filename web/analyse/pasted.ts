import { readAddress } from "../address.ts";
import { Failure } from "../failure.ts";
import { gamesIn, readLine } from "../rules.ts";
import type { Analysis, Training } from "../session.ts";
import { newAnalysis, sessionAt } from "../start.ts";

export interface ListedGame {
  players: string;
  /** The event, date and result, where they are known. */
  details: string;
  read(): Analysis;
}

const PGN_SIGNS = /\[\s*(?!FEN)\w+\s+["“]|(?:^|[\s\]])\d+\.+\s*[a-hKQRBNO]/;
const FEN_SIGNS = /(?:(?:[/\\]|%2f).*){2}|^\W*start/is;
const NOTHING = "That holds no position and no moves. Paste a FEN, a PGN or a link from this page.";

function listGames(pgn: string): ListedGame[] {
  return gamesIn(pgn).map((tags, index) => {
    const known = (name: string): string | undefined =>
      tags
        .get(name)
        ?.replace(/\.?\?+/g, "")
        .trim() || undefined;
    const [white, black] = [known("White"), known("Black")];
    const players = white || black ? `${white ?? "White"} – ${black ?? "Black"}` : undefined;
    return {
      players: players ?? `Game ${index + 1}`,
      details: ["Event", "Date", "Result"].map(known).filter(Boolean).join(" · "),
      read(): Analysis {
        const line = readLine({ pgn, game: index + 1 });
        if (line.moves.length === 0 && !/\[\s*FEN/i.test(pgn)) throw new Failure(NOTHING);
        return newAnalysis(line, { title: players, orientation: line.moves.length > 0 ? "white" : undefined });
      },
    };
  });
}

function asPgn(text: string): Analysis | ListedGame[] {
  const games = listGames(text);
  if (!games[0]) throw new Failure(NOTHING);
  return games.length > 1 ? games : games[0].read();
}

/** Engines write the moves after the FEN. */
function asFen(text: string): Analysis {
  const [fen, moves] = text.split(/\smoves\s/);
  return newAnalysis(readLine({ fen, moves }));
}

/** Reads a link, a FEN or a PGN. Text that could be either of the last two is refused as the one that it looks like. */
export function readPasted(text: string): Analysis | Training | ListedGame[] {
  if (text.trim() === "") throw new Failure(NOTHING);
  const [, search = "", hash = ""] = /^\s*<?[^\s?#]*(\?[^\s#>]*)?(#[^\s>]*)?>?\s*$/.exec(text) ?? [];
  const address = readAddress({ search, hash });
  if (address) return sessionAt(address);
  const [likelier, other] = FEN_SIGNS.test(text) && !PGN_SIGNS.test(text) ? [asFen, asPgn] : [asPgn, asFen];
  try {
    return likelier(text);
  } catch (refusal) {
    try {
      return other(text);
    } catch {
      throw refusal;
    }
  }
}
