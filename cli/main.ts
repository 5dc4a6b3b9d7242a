#!/usr/bin/env node
/** The `lucena` program. It declares the command that was asked for, runs it, and turns a failure into an exit code. */
import { Command, CommanderError } from "commander";
import { printable } from "../lib/wording.ts";
import manifest from "../package.json" with { type: "json" };
import { OPERATIONS } from "./client.ts";
import { commonHelp } from "./command.ts";
import { EXIT, exitCodeOf, messageOf } from "./failure.ts";
import { endWithOutput } from "./output.ts";
import { declarePositionCommand, EXAMPLES } from "./position-command.ts";

/** A command's module adds the description, the options and the action to a command that has only its name. */
interface CommandModule {
  declareCommand(command: Command): void;
}

/** The commands with a module of their own. Every other operation takes a position, and needs no module. */
const MODULES = new Map<string, () => Promise<CommandModule>>([
  ["exercise", () => import("./exercise.ts")],
  ["course", () => import("./course.ts")],
  ["review", () => import("./review/command.ts")],
  ["tables", () => import("./tables/command.ts")],
  ["uci", () => import("./uci/command.ts")],
  ["mcp", () => import("./mcp.ts")],
  ["serve", () => import("./serve/command.ts")],
]);

async function main(args: string[]): Promise<void> {
  const program = new Command("lucena")
    .description(manifest.description)
    .version(manifest.version, "-v, --version", "Print the version.")
    .helpOption("-h, --help", "Print this help.")
    .helpCommand("help [command]", "Print a command's help")
    .addHelpText("after", commonHelp(Object.values(EXAMPLES).flat()))
    .enablePositionalOptions()
    .configureOutput({ outputError: (message, write) => write(printable(message).replace(/^error:/, "lucena:")) })
    .showHelpAfterError("Add --help to see what the command takes.")
    .exitOverride();

  // Only the overview needs every command. Loading just the one that runs keeps the start quick.
  const names = [...new Set([...Object.keys(OPERATIONS), ...MODULES.keys()])];
  const asked = names.filter((name) => name === args[0]);
  for (const name of asked.length > 0 ? asked : names) {
    const declare = (await MODULES.get(name)?.())?.declareCommand ?? declarePositionCommand;
    declare(program.command(name));
  }
  await program.parseAsync(args.length > 0 ? args : ["--help"], { from: "user" });
}

process.stdout.on("error", endWithOutput);
// If standard error is closed there is nobody to tell, and the answers are still worth writing.
process.stderr.on("error", () => {});

main(process.argv.slice(2)).catch((error: unknown) => {
  if (error instanceof CommanderError) {
    // Commander has printed its message, or the help.
    process.exitCode = error.exitCode === 0 ? 0 : EXIT.badInput;
  } else {
    console.error(`lucena: ${messageOf(error)}`);
    process.exitCode = exitCodeOf(error);
  }
});
