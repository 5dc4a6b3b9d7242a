import { type Address, readAddress } from "./address.ts";
import { byId } from "./dom.ts";
import { errands } from "./errand.ts";
import { Failure } from "./failure.ts";
import type { Analysis, Session, Training } from "./session.ts";
import { sessionAt } from "./start.ts";
import { open, savedSession, session } from "./store.ts";
import { analyseTraining } from "./train/actions.ts";
import { drawExercise, firstTraining } from "./train/next.ts";
import { progress } from "./train/progress.ts";

/** The latest game of each mode, to which its tab returns. */
const latest: { train?: Training; analyse?: Analysis } = {};

export function showMode(shown: Session): void {
  if (shown.mode === "train") latest.train = shown;
  if (shown.mode === "analyse") latest.analyse = shown;
  for (const part of document.querySelectorAll<HTMLElement>("[data-modes]")) {
    part.hidden = !part.dataset.modes?.includes(shown.mode);
  }
  byId("train-tab").ariaCurrent = String(shown.mode === "train");
  byId("analyse-tab").ariaCurrent = String(shown.mode !== "train");
}

/** A link that was cut short in its last move still has all the others. */
function salvage(address: Address): Session | undefined {
  try {
    return sessionAt({ ...address, moves: address.moves?.replace(/[^,]*$/, "") });
  } catch {
    return undefined;
  }
}

function openLink(address: Address): void {
  try {
    open(sessionAt(address), { replaces: true });
  } catch (error) {
    const rest = salvage(address);
    open(rest ?? firstTraining(), { replaces: true });
    const instead = rest ? "its last move is left out" : "here is an exercise instead";
    const cause = error instanceof Failure ? error.message : "";
    errands.next.fail(new Failure(`That link is cut short or damaged, so ${instead}. ${cause}`));
  }
}

function openEntry(): void {
  const [saved, address] = [savedSession(), readAddress(location)];
  if (saved) open(saved, { replaces: true });
  else if (address) openLink(address);
  else {
    const first = firstTraining();
    open(first, { replaces: true });
    if (!first.repeated && progress.resultOf(first.task)) drawExercise(errands.next);
  }
}

export function setUpNavigation(): void {
  byId("train-tab").onclick = () => session().mode !== "train" && open(latest.train ?? firstTraining());
  byId("analyse-tab").onclick = () => {
    if (session().mode !== "train") return;
    const { analyse, train } = latest;
    // An analysis of this very exercise would be behind the game.
    if (analyse && analyse.lines[0]?.line.fen !== train?.line.fen) open(analyse);
    else analyseTraining();
  };
  addEventListener("popstate", openEntry);
  openEntry();
}
