// Lets URLs that were written for web-boardimage work on /board.svg and /board.png.
// See https://github.com/niklasf/web-boardimage for its parameters.

import { isFen } from "../chess/fen.ts";

const SMALLEST_SIZE = 16;

/** A value that Lucena accepts keeps its meaning. Any other gets the meaning that web-boardimage gives it. */
export function fromBoardImage(name: string, value: string): string {
  switch (name) {
    case "coordinates":
      if (value === "") return "true";
      return /^\w+$/.test(value) && !/^(?:true|1|yes|on)$/i.test(value) ? "false" : value;
    case "orientation":
      return /^\s*(?:black|turn)\s*$/i.test(value) ? value : "white";
    case "lastMove":
      // A null move marks nothing, and a drop marks one square.
      return value === "0000" ? "" : value.replace(/^[pnbrqk]@(..)$/i, "$1$1").replace(/^(.{4})[kp]$/, "$1");
    case "size":
      return /^-?\d+$/.test(value) && Number(value) < SMALLEST_SIZE ? String(SMALLEST_SIZE) : value;
    case "fen":
      return isFen(value) ? value : boardOf(value);
    default:
      return value;
  }
}

/** The board alone, without a variant's pockets, promotion marks or counters. */
function boardOf(fen: string): string {
  const [placement = ""] = fen.replaceAll("~", "").split(/[ _[]/);
  const board = placement.split("/").slice(0, 8).join("/");
  return isFen(board) ? board : fen;
}
