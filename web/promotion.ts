import type { Color } from "chessops/types";
import { roleToChar } from "chessops/util";
import { byId, element, fill } from "./dom.ts";
import { pieceIcon } from "./piece-icon.ts";
import { capitalised } from "./words.ts";

const dialog = byId<HTMLDialogElement>("promotion");

// The dialog's form fills it, so only the backdrop is the dialog itself.
dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());

/** The letter of the chosen piece, or nothing where the move is called off. */
export async function askPromotion(color: Color): Promise<string | undefined> {
  const choices = (["queen", "rook", "bishop", "knight"] as const).map((role) =>
    element("button", { value: roleToChar(role), ariaLabel: capitalised(role) }, pieceIcon({ color, role })),
  );
  fill("promotion-pieces", ...choices);
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue || undefined;
}
