import type { Color } from "chessops/types";
import type { Goal, Session } from "./session.ts";
import { shownLine } from "./session.ts";

export interface Address {
  fen: string | undefined;
  moves: string | undefined;
  chess960: boolean;
  orientation: Color | undefined;
  /** Makes it an exercise. */
  goal: Goal | undefined;
  /** How many of the moves are on the board, where not all are. */
  ply: number | undefined;
}

/** The page writes the fragment, which may hold a game of any length. Links written by hand may use the query. */
export function readAddress({ hash, search }: { hash: string; search: string }): Address | undefined {
  const fields = [hash.slice(1), search]
    .map((part) => new URLSearchParams(part))
    .find((part) => part.get("fen") || part.get("moves"));
  if (!fields) return undefined;
  const ply = fields.get("ply") ?? "";
  return {
    fen: fields.get("fen") || undefined,
    moves: fields.get("moves") || undefined,
    chess960: fields.get("chess960") === "true",
    orientation: (["white", "black"] as const).find((side) => side === fields.get("orientation")),
    goal: (["win", "draw"] as const).find((goal) => goal === fields.get("goal")),
    ply: /^\d+$/.test(ply) ? Number(ply) : undefined,
  };
}

const fenField = (fen: string): string => `#fen=${fen.replaceAll(" ", "_")}`;

/** An exercise's address leaves the moves out, so that it can be passed on unsolved. */
export function addressOf(session: Session): string {
  if (session.mode === "edit") return location.hash;
  if (session.mode === "train") return `${fenField(session.task.fen)}&goal=${session.task.goal}`;
  const { fen, moves, chess960 } = shownLine(session).line;
  const played = moves.length > 0 ? `&moves=${moves.join(",")}` : "";
  const ply = session.ply < moves.length ? `&ply=${session.ply}` : "";
  return `${fenField(fen)}${chess960 ? "&chess960=true" : ""}${played}${ply}&orientation=${session.orientation}`;
}
