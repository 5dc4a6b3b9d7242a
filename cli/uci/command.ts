/** `lucena uci` reads UCI commands from standard input, and passes them to a `Session`. */
import { createInterface } from "node:readline";
import type { Command } from "commander";
import { localSources, terminalObserver } from "../client.ts";
import { commonHelp, helpSection, tablesOption } from "../command.ts";
import { OPTION_HELP } from "./protocol.ts";
import { Session } from "./session.ts";

/** The protocol says to skip unknown words until a known command comes. */
const COMMAND = /(?:^|\s)(uci|ucinewgame|isready|setoption|position|go|ponderhit|stop|quit)(?:\s+(.*))?$/;

export function declareCommand(command: Command): void {
  command
    .description("Be a UCI engine, for a GUI or a bot")
    .addOption(tablesOption())
    .addHelpText("after", helpSection("UCI options", OPTION_HELP))
    .addHelpText("after", commonHelp(["printf 'position startpos moves e2e4\\ngo depth 10\\n' | lucena uci"]))
    .action(run);
}

async function run({ tables }: { tables?: string }): Promise<void> {
  const send = (line: string) => void process.stdout.write(`${line}\n`);
  const session = new Session((path = tables) => localSources(path), terminalObserver(), send);
  for await (const line of createInterface({ input: process.stdin })) {
    const [, command = "", argument = ""] = COMMAND.exec(line.trim()) ?? [];
    await session.handle(command === "quit" ? "stop" : command, argument);
    if (command === "quit") break;
  }
  await session.finish();
  // An unanswered request to the tablebase server must not keep the process running.
  process.stdout.write("", () => process.exit());
}
