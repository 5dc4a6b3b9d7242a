/** Says that an ending's tables are missing. On the player's own server it offers to solve the ending there and then. */
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { commandsFor, isSolvable } from "../../lib/analysis/missing-tables.ts";
import { EMBEDDED_PIECES, MOST_SYZYGY_PIECES } from "../../lib/analysis/tablebase.ts";
import { canonical, type Ending, pieceCount } from "../../lib/chess/ending.ts";
import { durationText, sizeText } from "../../lib/wording.ts";
import { nameOfEnding } from "../chess/wording.ts";
import { Button, FocusKeeper } from "../components/controls.tsx";
import { type Status, useSolveStatus } from "./status.ts";

interface OfferProps {
  ending: Ending;
  /** The online tables have this ending, and are only out of reach. It is then shown only where it can be solved. */
  optional?: boolean;
  /** The tables are there now. The caller forgets that they were missing, and asks the service again. */
  onReady(): void;
}

/** It shows nothing for an ending that is built in. */
export function TablesOffer({ ending, optional, onReady }: OfferProps): VNode | null {
  if (pieceCount(ending) <= EMBEDDED_PIECES || (optional && !isSolvable(ending))) return null;
  if (pieceCount(ending) > MOST_SYZYGY_PIECES) return <p class="faint">Tables hold seven pieces at most.</p>;
  return <Offer key={canonical(ending)} ending={canonical(ending)} optional={optional} onReady={onReady} />;
}

/** When each ending was last found ready. If it is missed again right after, its tables did not help. */
const readyAt = new Map<string, number>();
const RECENT_MS = 15_000;

function Offer({ ending, optional, onReady }: OfferProps): VNode | null {
  const [status, send] = useSolveStatus(ending);
  const [didNotHelp, setDidNotHelp] = useState(false);
  const isReady = status?.state === "ready";
  useLayoutEffect(() => {
    if (!isReady) return;
    const key = `${ending} ${location.hash}`;
    if (Date.now() - (readyAt.get(key) ?? 0) < RECENT_MS) return setDidNotHelp(true);
    readyAt.set(key, Date.now());
    onReady();
  }, [isReady]);

  if (optional && status?.state === "hosted") return null;
  return (
    <FocusKeeper class="tables-offer">
      <p aria-live="polite">{status && (isReady && !didNotHelp ? "The tables are there." : textOf(status, ending))}</p>
      {status?.state === "missing" && (
        <Button class="accent" onClick={() => send("POST")}>
          Solve this ending
        </Button>
      )}
      {status?.state === "solving" && (
        <div class="solving">
          <progress aria-label="Solving" value={status.fraction} />
          <span class="faint">
            {status.secondsLeft < 0 ? "Slower than expected" : `About ${durationText(status.secondsLeft)} left`}
          </span>
          <Button onClick={() => send("DELETE")}>Cancel</Button>
        </div>
      )}
      {didNotHelp && <Button onClick={onReady}>Look again</Button>}
    </FocusKeeper>
  );
}

function textOf(status: Status, ending: Ending): VNode | string {
  const name = nameOfEnding(ending);
  const missing = `Lucena has no tables for ${name} yet.`;
  if (status.state === "hosted") return `This site has no tables for ${name}.`;
  if (status.state === "unreachable") return `${missing} Its server is not answering just now.`;
  if (!isSolvable(ending) || status.state === "too-large") {
    return (
      <>
        {missing} To download them, run <code>{commandsFor(ending)}</code> in a terminal.
      </>
    );
  }
  switch (status.state) {
    case "locked":
      return (
        <>
          {missing} To have it work them out, open the link that <code>npm start</code> or <code>lucena serve</code>{" "}
          printed in your terminal. Each start prints a new link.
        </>
      );
    case "missing": {
      const cost = `about ${durationText(status.seconds)} and ${sizeText(status.diskBytes)} of disk space`;
      const lead = status.failure ? `Solving did not finish. ${status.failure} Another try` : `${missing} Solving it`;
      return `${lead} takes ${cost}.`;
    }
    case "solving":
      return status.ending === ending
        ? `Solving ${name}. Lucena carries on here when it is done.`
        : `${missing} It is busy solving ${nameOfEnding(status.ending)}.`;
    case "ready":
      return (
        <>
          The tables for {name} do not answer here. They hold no position in which a side may still castle, and{" "}
          <code>lucena tables verify</code> finds damaged files.
        </>
      );
  }
}
