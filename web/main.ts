import { readFen } from "../lib/chess/read-fen.ts";
import { markdownBoard } from "../lib/render/text.ts";
import { readAddress } from "./address.ts";
import { Refusal } from "./api.ts";
import { byId, element } from "./dom.ts";
import { ENDINGS } from "./endings.ts";
import { Trainer } from "./trainer.ts";

const trainer = new Trainer();

function openAddress(): void {
  const { fen, moves, orientation } = readAddress();
  trainer.setUp(fen || moves ? { fen, moves } : { fen: ENDINGS.Lucena }, orientation);
}

function onSubmit(id: string, action: () => void): void {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** Text with tags or numbered moves is a PGN, and so is text with no ranks in it. */
function isPgn(text: string): boolean {
  const hasRanks = /\/\w+\/|%2f|^\W*start/i.test(text);
  return !hasRanks || /\[\s*(?!FEN)\w+\s+"|(?:^|[\s\]])\d+\.+\s*[a-hKQRBNO]/.test(text);
}

function setUpPasted(): void {
  const text = byId<HTMLTextAreaElement>("position").value;
  const picker = byId("game-picker");
  const game = picker.hidden ? undefined : byId<HTMLInputElement>("game-number").valueAsNumber || undefined;
  trainer.setUp(isPgn(text) ? { pgn: text, game } : { fen: text }, undefined, (error) => {
    if (error instanceof Refusal && error.code === "ambiguous-game") picker.hidden = false;
  });
}

async function copy(what: string, text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    byId("notice").textContent = `${what} is on the clipboard.`;
  } catch {
    byId("error").textContent = "The browser did not allow copying.";
  }
}

function copyMarkdown(): void {
  if (!trainer.game) return;
  const style = { flipped: trainer.orientation === "black", pieces: "symbols", textPawn: false } as const;
  copy("The board", markdownBoard(readFen(trainer.game.fen).setup.board, style));
}

function copyImageLink(): void {
  const { game, orientation } = trainer;
  if (!game) return;
  const last = game.moves.at(-1);
  const query = `fen=${game.fen.replaceAll(" ", "_")}&orientation=${orientation}${last ? `&lastMove=${last.uci}` : ""}`;
  copy("The link", new URL(`board.png?${query}`, location.href).href);
}

byId("endings").append(
  ...Object.entries(ENDINGS).map(([name, fen]) =>
    element("button", { type: "button", onclick: () => trainer.setUp({ fen }) }, name),
  ),
);
onSubmit("position-form", setUpPasted);
onSubmit("move-form", () => {
  const input = byId<HTMLInputElement>("move");
  trainer.move(input.value);
  input.value = "";
});
byId("position").oninput = () => {
  byId("game-picker").hidden = true;
};
byId("take-back").onclick = () => trainer.takeBack();
byId("reply").onclick = () => trainer.letServiceMove();
byId("flip").onclick = () => trainer.flip();
byId("copy-markdown").onclick = copyMarkdown;
byId("copy-image").onclick = copyImageLink;
addEventListener("hashchange", openAddress);
openAddress();
