import type { Color } from "chessops/types";
import type { NextMoveAnswer } from "../lib/api/next-move/answer.ts";
import type { PlayAnswer } from "../lib/api/play/answer.ts";
import type { PlayParameters } from "../lib/api/play/operation.ts";
import { writeAddress } from "./address.ts";
import { nextMove, play, Refusal } from "./api.ts";
import { createBoard, turnOf } from "./board.ts";
import { byId } from "./dom.ts";
import { type Review, showFeedback, showGame, showVerdicts } from "./panels.ts";

/** The game on the page. The service knows the rules; this only keeps what it said. */
export class Trainer {
  game: PlayAnswer | undefined;
  orientation: Color = "white";
  private verdicts: NextMoveAnswer | undefined;
  private reviews: (Review | undefined)[] = [];
  /** The side whose turn a take-back returns to. */
  private player: Color = "white";
  private queue = Promise.resolve();
  private pending = 0;
  private readonly board = createBoard((uci) => (uci ? this.move(uci) : this.show()));

  setUp(position: PlayParameters, orientation?: Color, onRefusal?: (error: unknown) => void): void {
    this.act(async () => {
      const game = await play({ ...position, plies: 0, review: "all" });
      this.reviews = game.moves.map(({ review }) => review);
      this.player = turnOf(game.fen);
      this.orientation = orientation ?? this.player;
      return game;
    }, onRefusal);
  }

  move(written: string): void {
    this.act(async ({ next, fen }) => {
      const game = await play({ fen: next.fen, moves: [...next.moves, written] });
      this.player = turnOf(fen);
      this.reviews[game.moves.findLastIndex(({ by }) => by === "player")] = game.review ?? undefined;
      return game;
    });
  }

  letServiceMove(): void {
    this.act(({ next }) => play({ ...next, review: "none" }));
  }

  takeBack(): void {
    this.act(async ({ next, fen }) => {
      const moves = next.moves.slice(0, turnOf(fen) === this.player ? -2 : -1);
      const game = await play({ fen: next.fen, moves, plies: 0, review: "none" });
      this.reviews.length = moves.length;
      return game;
    });
  }

  flip(): void {
    this.orientation = this.orientation === "white" ? "black" : "white";
    this.show();
  }

  /** Actions run in turn, each on the game that the last one left. One that fails changes nothing. */
  private act(change: (game: PlayAnswer) => Promise<PlayAnswer>, onRefusal?: (error: unknown) => void): void {
    const main = document.querySelector("main") as HTMLElement;
    main.ariaBusy = "true";
    this.pending++;
    this.queue = this.queue.then(async () => {
      byId("error").textContent = byId("notice").textContent = "";
      try {
        this.game = await change(this.game as PlayAnswer);
        this.verdicts = undefined;
        this.show();
        this.verdicts = await nextMove(this.game.next);
      } catch (error) {
        byId("error").textContent = error instanceof Refusal ? error.message : "Set up a position first.";
        onRefusal?.(error);
      }
      this.show();
      main.ariaBusy = String(--this.pending > 0);
    });
  }

  private show(): void {
    const { game, verdicts, orientation } = this;
    if (!game) return;
    this.board.show(
      game,
      orientation,
      verdicts?.moves.map(({ uci }) => uci),
    );
    showGame(game, this.reviews);
    showFeedback(game);
    showVerdicts(verdicts, (uci) => this.pending === 0 && this.move(uci));
    byId("take-back").ariaDisabled = String(game.moves.length === 0);
    byId("reply").ariaDisabled = String(game.status !== "ongoing");
    writeAddress(game.start, game.next.moves, orientation);
  }
}
