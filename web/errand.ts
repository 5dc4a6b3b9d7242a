import { button, byId, element, fill, reveal, withCommands } from "./dom.ts";
import { Failure } from "./failure.ts";

/** One job at a time, with its wait and its failure shown in one place. A new job ends the one before it. */
class Errand {
  private running: AbortController | undefined;

  constructor(private readonly slot: string) {}

  /** `setback` opens the message of a failure, and says what did not happen. */
  run(waiting: string, setback: string, job: (signal: AbortSignal) => Promise<void>): void {
    const running = new AbortController();
    this.show(running, element("p", { className: "waiting" }, waiting));
    job(running.signal).then(
      () => this.running === running && this.cancel(),
      (error) => this.running === running && this.fail(error, setback, () => this.run(waiting, setback, job)),
    );
  }

  /** For a job that needs no waiting, and that may refuse its input. */
  attempt(job: () => void): void {
    this.cancel();
    try {
      job();
    } catch (error) {
      this.fail(error);
    }
  }

  fail(error: unknown, setback = "", retry?: () => void): void {
    if (!(error instanceof Failure)) reportError(error);
    const { message, passing } = error instanceof Failure ? error : { message: "Something went wrong.", passing: true };
    const text = element("p", { role: "alert" }, ...withCommands(`${setback} ${message}`.trim()));
    this.show(
      undefined,
      element("div", { className: "failure" }, text, passing && retry ? button("Retry", retry) : ""),
    );
    reveal(byId(this.slot));
  }

  tell(message: string): void {
    this.show(undefined, element("p", { className: "faint" }, message));
  }

  cancel(): void {
    this.show(undefined, "");
  }

  private show(running: AbortController | undefined, content: Node | string): void {
    this.running?.abort();
    this.running = running;
    fill(this.slot, content);
  }
}

export type { Errand };

export const errands = {
  /** What the position on the board needs: a reply, a hint or its verdicts. */
  board: new Errand("board-errand"),
  grading: new Errand("grading-errand"),
  move: new Errand("move-errand"),
  /** These three may replace the game. */
  next: new Errand("next-errand"),
  choice: new Errand("choice-errand"),
  paste: new Errand("paste-errand"),
  share: new Errand("share-errand"),
};

/** Whatever the player does last is what counts, so a game that was asked for earlier no longer arrives. */
export function cancelOpenings(): void {
  for (const errand of [errands.next, errands.choice, errands.paste]) errand.cancel();
}
