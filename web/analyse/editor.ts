import { COLORS, ROLES } from "chessops/types";
import { showDraft, type Tool } from "../board.ts";
import { button, byId, fill } from "../dom.ts";
import { cancelOpenings, errands } from "../errand.ts";
import { showHeading, showMessage } from "../panel.ts";
import { pieceIcon } from "../piece-icon.ts";
import { positionAfter, readLine } from "../rules.ts";
import { type Analysis, type Editing, lineOnBoard } from "../session.ts";
import { newAnalysis } from "../start.ts";
import { open, session, update } from "../store.ts";
import { capitalised } from "../words.ts";
import { openChecked } from "./opener.ts";

const KINGS = "4k3/8/8/8/8/8/8/4K3";
const INITIAL = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
const PIECES = COLORS.map((color) => ROLES.toReversed().map((role) => ({ color, role })));

let tool: Tool = "move";

function change(changes: Partial<Editing>): void {
  cancelOpenings();
  update({ ...(session() as Editing), ...changes }, "soon");
}

/** Those rights whose king and rook stand at home. */
function possibleRights(placement: string): string {
  const ranks = placement.replace(/\d/g, (count) => ".".repeat(Number(count))).split("/");
  const homes = { K: /K..R$/, Q: /^R...K/, k: /k..r$/, q: /^r...k/ };
  return Object.entries(homes)
    .flatMap(([right, home]) => (home.test(ranks.at(right < "a" ? -1 : 0) ?? "") ? right : []))
    .join("");
}

function finish(): void {
  const { placement, turn, castling, orientation } = session() as Editing;
  const fen = `${placement} ${turn.charAt(0)} ${(castling && possibleRights(placement)) || "-"}`;
  openChecked(errands.next, () => newAnalysis(readLine({ fen }), { orientation }), true);
}

function toolButton(offered: Tool): HTMLElement {
  const name = typeof offered === "string" ? offered : `${offered.color} ${offered.role}`;
  const choose = (): void => {
    tool = tool === offered ? "move" : offered;
    change({});
  };
  const choice = button("", choose, { ariaLabel: capitalised(name), ariaPressed: String(tool === offered) });
  choice.append(typeof offered === "string" ? capitalised(offered) : pieceIcon(offered));
  return choice;
}

export function showEditor({ placement, orientation, turn, castling }: Editing): void {
  const [white = [], black = []] = PIECES;
  showHeading("Set up a position", "Choose a piece, then its squares.");
  showDraft(placement, orientation, tool, (moved) => change({ placement: moved }));
  showMessage({ tone: "plain", headline: "", detail: "" });
  fill("tools", ...[...white, "move" as const, ...black, "erase" as const].map(toolButton));
  fill(
    "actions",
    button("Done", finish, { className: "primary" }),
    button("Cancel", () => history.back()),
  );
  fill("note");
  byId<HTMLInputElement>(`turn-${turn}`).checked = true;
  byId<HTMLInputElement>("castling").checked = castling;
  byId("castling-field").hidden = possibleRights(placement) === "";
}

export function setUpEditor(): void {
  byId("edit").onclick = () => {
    const analysis = session() as Analysis;
    const { fen, turn } = positionAfter(lineOnBoard(analysis));
    const [placement = KINGS, , rights] = fen.split(" ");
    tool = "move";
    open({ mode: "edit", orientation: analysis.orientation, placement, turn, castling: rights !== "-" });
  };
  for (const turn of COLORS) byId(`turn-${turn}`).onchange = () => change({ turn });
  byId("castling").onchange = () => change({ castling: byId<HTMLInputElement>("castling").checked });
  byId("clear").onclick = () => change({ placement: KINGS });
  byId("initial").onclick = () => change({ placement: INITIAL, turn: "white", castling: true });
}
