import { COMMANDS, type Command } from "./arguments.ts";
import { closingWith, columns, commandHelp, EXAMPLES } from "./command-help.ts";
import { TOOLS } from "./tools.ts";

export function helpFor(topic: Command | undefined): string {
  if (topic) return commandHelp(topic);
  const commands = Object.entries({ ...COMMANDS, ...TOOLS }).map(([name, { summary }]) => [name, summary]);
  const usage = `Usage: lucena <command> [FEN] [options]\n\nCommands:\n${columns(commands)}\nFor a command's options: lucena <command> --help\n`;
  return usage + closingWith(Object.values(EXAMPLES).flat());
}
