/** `lucena play` on a terminal: a game in which the user has the side to move, and types moves or commands. */

import { describeReview } from "../lib/analysis/grading.ts";
import type { PlayAnswer } from "../lib/api/play/answer.ts";
import type { RenderAnswer } from "../lib/api/render/answer.ts";
import type { Client, Parameters } from "./client.ts";
import { EXIT, exitCodeOf, messageOf } from "./failure.ts";
import { typedLines } from "./prompt.ts";
import { terminalBoard } from "./terminal-board.ts";

const HELP = "Type a move (Nf3 or g1f3), or: hint, go (Lucena moves), undo, flip, pgn, quit.";

export async function playInteractively(client: Client, parameters: Parameters): Promise<void> {
  const strength = { level: parameters.level, exact: parameters.exact };
  const play = async (request: Parameters) => (await client.ask("play", { ...strength, ...request })) as PlayAnswer;
  const history: PlayAnswer[] = [];
  let game = await play({ ...parameters, plies: 0, review: "none" });
  let orientation = parameters.orientation ?? (game.fen.includes(" w ") ? "white" : "black");

  async function show(): Promise<void> {
    const position = (await client.ask("render", { fen: game.fen, format: "json" })) as RenderAnswer;
    console.log(`\n${terminalBoard(position, orientation)}`);
    if (game.status !== "ongoing") console.log(`${game.result} (${game.status.replaceAll("-", " ")})`);
  }

  async function advance(typed: string[]): Promise<void> {
    const next = await play({
      ...game.next,
      moves: [...game.next.moves, ...typed],
      review: typed.length > 0 ? "last" : "none",
    });
    history.push(game);
    game = next;
    if (game.review) console.log(`${game.review.san}: ${describeReview(game.review)}`);
    const reply = game.moves.find(({ by }) => by === "service");
    if (reply) console.log(`Lucena plays ${reply.san}${reply.exact ? "" : " (engine)"}`);
    else if (game.stopped === "no-exact-answer") console.log("Lucena has no exact reply.");
    await show();
  }

  /** The hint is the move that Lucena would play, which may be more natural than the first of `next-move`. */
  async function hint(): Promise<void> {
    const { moves } = await play({ ...game.next, plies: 1, review: "none" });
    const move = moves.find(({ by }) => by === "service");
    if (move) console.log(`Try ${move.san}${move.exact ? "" : " (engine)"}.`);
    else console.log(game.status === "ongoing" ? "Lucena has no exact move." : "The game is over.");
  }

  async function handle(input: string): Promise<void> {
    const word = input.toLowerCase();
    if (word === "" || word === "help" || word === "?") return console.log(HELP);
    if (word === "hint") return hint();
    if (word === "pgn") return console.log(game.pgn);
    if (word !== "undo" && word !== "flip") return advance(word === "go" ? [] : [input]);
    if (word === "undo") game = history.pop() ?? game;
    else orientation = orientation === "black" ? "white" : "black";
    return show();
  }

  await show();
  console.log(HELP);
  for await (const line of typedLines("> ")) {
    if (/^\s*(?:quit|exit|q)\s*$/i.test(line)) break;
    await handle(line.trim()).catch((error: unknown) => {
      if (exitCodeOf(error) === EXIT.fault) throw error;
      console.log(messageOf(error));
    });
  }
}
