import { createInterface } from "node:readline";
import { localSources, terminalObserver } from "../client.ts";
import { closingWith, columns } from "../command-help.ts";
import { asksForHelp, readOptions } from "../options.ts";
import { OPTION_HELP } from "./options.ts";
import { Session } from "./session.ts";

const HELP = `Usage: lucena uci [options]

Be a UCI engine on standard input and output: perfect where tables reach, and Stockfish elsewhere.

Options:
${columns([["--tables PATH", "Use the table files there, in place of TABLES_PATH."]])}
UCI options:
${columns(OPTION_HELP)}${closingWith(["printf 'position startpos moves e2e4\\ngo depth 10\\n' | lucena uci"])}`;

/** The protocol has an engine skip the words that it does not know, up to a command. */
const COMMAND = /(?:^|\s)(uci|isready|setoption|position|go|ponderhit|stop|quit)(?:\s+(.*))?$/;

export async function uciCommand(args: string[]): Promise<void> {
  if (asksForHelp(args)) return void process.stdout.write(HELP);
  const { tables } = readOptions("uci", { args, options: { tables: { type: "string" } } }).values;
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
