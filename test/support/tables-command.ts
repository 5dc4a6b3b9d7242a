import { Command, CommanderError } from "commander";
import { vi } from "vitest";
import { exitCodeOf, messageOf } from "../../cli/failure.ts";
import { declareCommand } from "../../cli/tables/command.ts";

/** Runs `lucena tables` in this process, and returns its exit code and all that it printed. */
export async function runTables(...args) {
  const lines = [];
  const print = (line) => lines.push(line);
  vi.spyOn(console, "log").mockImplementation(print);
  const command = new Command("tables").exitOverride().configureOutput({ writeErr: print });
  declareCommand(command);
  try {
    await command.parseAsync(args, { from: "user" });
    return { code: 0, text: lines.join("\n") };
  } catch (error) {
    if (error instanceof CommanderError) return { code: 2, text: lines.join("\n") };
    return { code: exitCodeOf(error), text: [...lines, messageOf(error)].join("\n") };
  }
}
