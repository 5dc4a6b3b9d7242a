import { createInterface } from "node:readline";
import type { Command } from "commander";
import { localSources, terminalObserver } from "../client.ts";
import { commonHelp, helpSection, tablesOption } from "../command.ts";
import { OPTION_HELP } from "./options.ts";
import { Session } from "./session.ts";

/** The protocol has an engine skip the words that it does not know, up to a command. */
const COMMAND = /(?:^|\s)(uci|isready|setoption|position|go|ponderhit|stop|quit)(?:\s+(.*))?$/;

export function declareCommand(command: Command): void {
  command
    .description("Be a UCI engine, for a GUI or a bot")
    .addOption(tablesOption())
    .addHelpText(
      "after",
      helpSection(
        "UCI options",
        OPTION_HELP.map(([name = "", text]) => name.padEnd(18) + text),
      ),
    )
    .addHelpText("after", commonHelp(["printf 'position startpos moves e2e4\\ngo depth 10\\n' | lucena uci"]))
    .action(run);
}

async function run({ tables }: { tables?: string }): Promise<void> {
  const say = (line: string) => void process.stdout.write(`${line}\n`);
  const session = new Session((path = tables) => localSources(path), terminalObserver(), say);
  for await (const line of createInterface({ input: process.stdin })) {
    const [, command = "", argument = ""] = COMMAND.exec(line.trim()) ?? [];
    await session.hear(command === "quit" ? "stop" : command, argument);
    if (command === "quit") break;
  }
  await session.finish();
  // A request that the server has yet to answer must not keep the process.
  process.stdout.write("", () => process.exit());
}
