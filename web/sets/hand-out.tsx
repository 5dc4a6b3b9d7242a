/** The card that hands a set out: as a link for pupils, as a printed sheet, or as PGN for a Lichess study. */
import type { VNode } from "preact";
import { setLink } from "../../lib/training/sets/link.ts";
import type { ExerciseSet } from "../../lib/training/sets/set.ts";
import { type DrawDiagram, writeSheet } from "../../lib/training/sets/sheet.ts";
import { writeStudy } from "../../lib/training/sets/study.ts";
import { counted } from "../../lib/wording.ts";
import { Button } from "../components/controls.tsx";
import { Card } from "../components/layout.tsx";
import { RequestStatus, useRequest } from "../components/request.tsx";
import { Failure, retryable } from "../failure.ts";
import { download } from "../files/download.ts";
import { renderSvg } from "../service/api.ts";
import { withRetries } from "../service/retry.ts";
import { changeSet } from "./stored-set.ts";

const UNTITLED = "Endgame exercises";
/** Under these names, every computer finds only itself. */
const LOOPBACK = /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/;

export function HandOutCard({ stored }: { stored: ExerciseSet }): VNode {
  const [request, start] = useRequest(stored);
  const set = { ...stored, title: stored.title.trim() || UNTITLED };
  const link = setLink(location.href, set);
  const copyLink = (): void =>
    start({
      waiting: "Copying…",
      done: "The link is on the clipboard.",
      async run() {
        try {
          await navigator.clipboard.writeText(link);
        } catch {
          throw new Failure("The browser did not allow copying. Copy the address of “Try it as a pupil” instead.");
        }
      },
    });
  const save = (): void =>
    download(new File([writeStudy(set)], `${set.title}.pgn`, { type: "application/x-chess-pgn" }));
  const print = (): void =>
    start({ waiting: "Drawing the diagrams…", failed: "There is no sheet.", run: (signal) => printSheet(set, signal) });
  return (
    <Card id="hand-out" title={`Hand out ${counted(set.exercises.length, "exercise")}`}>
      <input
        aria-label="Title"
        placeholder={`Title: ${UNTITLED}`}
        maxLength={80}
        value={stored.title}
        onInput={({ currentTarget }) => changeSet({ title: currentTarget.value })}
      />
      <div class="row even">
        <Button class="primary" onClick={copyLink}>
          Copy the link
        </Button>
        <Button onClick={print}>Print</Button>
        <Button onClick={save}>Save as PGN</Button>
      </div>
      <RequestStatus id="hand-out-request" request={request} />
      <p class="faint">
        The link shows no answers. The sheet has its solutions on pages of their own, and a Lichess study can import the
        PGN. <a href={link}>Try it as a pupil</a>
      </p>
      {LOOPBACK.test(location.hostname) && (
        <p id="local-link" class="faint">
          <b>The link works only on this computer</b>, because the page's address is {location.hostname}. For pupils on
          their own devices, make it on a Lucena that they can reach, or hand out the sheet or the PGN.
        </p>
      )}
    </Card>
  );
}

/** The sheet gets a tab of its own, which inherits the page's content security policy. That admits the sheet's style. */
async function printSheet(set: ExerciseSet, signal: AbortSignal): Promise<void> {
  // Browsers open a tab only right after a click, so it is opened before the diagrams are fetched.
  const tab = open();
  if (!tab) throw retryable("The browser did not open a tab for it. Allow pop-ups for this page.");
  tab.document.body.textContent = "Drawing the diagrams…";
  const drawDiagram: DrawDiagram = (fen, orientation) =>
    withRetries(() => renderSvg({ fen, orientation, colors: "lichess-blue", coordinates: true }, signal), signal);
  try {
    tab.document.write(await writeSheet(set, drawDiagram));
    tab.document.close();
  } catch (error) {
    tab.close();
    throw error;
  }
  await Promise.allSettled(Array.from(tab.document.images, (image) => image.decode()));
  // The print dialog blocks the code that opens it, so the sheet's own tab does that.
  tab.setTimeout(() => tab.print());
}
