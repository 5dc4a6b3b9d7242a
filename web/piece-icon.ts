import type { Piece } from "@lichess-org/chessground/types";
import { element } from "./dom.ts";

/** A piece as the board draws it, for a button. */
export function pieceIcon({ color, role }: Piece): HTMLElement {
  const piece = Object.assign(document.createElement("piece"), { className: `${color} ${role}` });
  return element("span", { className: "cg-wrap" }, piece);
}
