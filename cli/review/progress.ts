/** The progress bar of `lucena review`. Messages go through it, so that none is written over the bar. */
import type { Observer } from "../../lib/analysis/observer.ts";
import type { Problem } from "../../lib/problem.ts";
import { printable, tallied } from "../../lib/wording.ts";
import { progressBar } from "../progress.ts";

export class ReviewProgress {
  private readonly bar = progressBar("review");
  private bytesRead = 0;
  /** About this much of the latest piece is read but not yet reviewed. */
  private bytesAhead = 0;
  private games = 0;
  private requests = 0;

  constructor(private readonly totalBytes: number) {}

  async *reading(pieces: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const piece of pieces) {
      this.bytesRead += piece.length;
      this.bytesAhead = piece.length;
      this.draw();
      yield piece;
    }
  }

  observing(observer: Observer): Observer {
    return {
      record: (metric) => {
        if (metric !== "upstreamLatency") return;
        this.requests++;
        this.draw();
      },
      warn: (message, cause) => this.withoutBar(() => observer.warn(message, cause)),
    };
  }

  advance(gameLengths: readonly number[]): void {
    this.games += gameLengths.length;
    for (const length of gameLengths) this.bytesAhead = Math.max(this.bytesAhead - length, 0);
    this.draw();
  }

  wait({ retryAfter }: Problem): void {
    this.clear();
    this.draw(`, waiting ${retryAfter} s`);
  }

  say(message: string): void {
    this.withoutBar(() => console.error(`lucena: ${printable(message)}`));
  }

  clear(): void {
    this.bar.clear();
  }

  private withoutBar(write: () => void): void {
    this.clear();
    write();
  }

  private draw(more = ""): void {
    if (!process.stderr.isTTY) return;
    const asked = this.requests > 0 ? `, ${tallied(this.requests, "request")}` : "";
    const fraction = this.totalBytes > 0 ? (this.bytesRead - this.bytesAhead) / this.totalBytes : undefined;
    this.bar.show(fraction, `${tallied(this.games, "game")}${asked}${more}`);
  }
}
