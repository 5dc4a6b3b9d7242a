import { button, byId, element, fill, onSubmit, reveal } from "../dom.ts";
import { cancelOpenings, type Errand, errands } from "../errand.ts";
import { Failure } from "../failure.ts";
import { counted } from "../rules.ts";
import { type Analysis, lineOnBoard, type Training } from "../session.ts";
import { open } from "../store.ts";
import { type ListedGame, readPasted } from "./pasted.ts";
import { fetchVerdicts } from "./verdicts.ts";

const MOST_LISTED = 50;
const MOST_MEGABYTES = 10;

/** The service has the last word on a position, so the game on the board stays until it has had it. */
export function openChecked(errand: Errand, read: () => Analysis | Training, replaces = false): void {
  cancelOpenings();
  errand.run("Opening…", "", async (signal) => {
    const next = read();
    await fetchVerdicts(lineOnBoard(next), signal).catch((error) => {
      // A service that is away has refused nothing, and the moves can be stepped through without it.
      if (signal.aborted || !(error instanceof Failure && error.passing)) throw error;
    });
    open(next, { replaces });
  });
}

function listGames(games: readonly ListedGame[]): void {
  const filter = byId<HTMLInputElement>("game-filter");
  const plain = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const show = (): void => {
    const words = plain(filter.value).split(/[\s,]+/);
    const found = games.filter(({ players, details }) =>
      words.every((word) => plain(`${players} ${details}`).includes(word)),
    );
    const items = found.slice(0, MOST_LISTED).map(({ players, details, read }) => {
      const choice = button(players, () => openChecked(errands.paste, read));
      choice.append(" ", element("small", {}, details));
      return element("li", {}, choice);
    });
    fill("games", ...items);
    byId("game-count").textContent =
      counted(found.length, "game") +
      (found.length > MOST_LISTED ? `, of which the first ${MOST_LISTED} are listed.` : ".");
  };
  filter.value = "";
  filter.oninput = show;
  show();
  byId("game-picker").hidden = false;
  reveal(byId("game-picker"));
}

function openText(text: string): void {
  errands.paste.attempt(() => {
    const pasted = readPasted(text);
    byId("game-picker").hidden = true;
    if (Array.isArray(pasted)) listGames(pasted);
    else openChecked(errands.paste, () => pasted);
  });
}

export function setUpOpener(): void {
  const [text, chooser] = [byId<HTMLTextAreaElement>("pasted"), byId<HTMLInputElement>("file")];
  onSubmit("paste-form", () => openText(text.value));
  byId("choose-file").onclick = () => chooser.click();
  chooser.onchange = () => {
    const file = chooser.files?.[0];
    chooser.value = "";
    if (!file) return;
    errands.paste.run("Reading the file…", "", async (signal) => {
      if (file.size > MOST_MEGABYTES * 1e6) throw new Failure(`The page opens files of up to ${MOST_MEGABYTES} MB.`);
      const content = await file.text();
      if (!signal.aborted) openText(content);
    });
  };
}
