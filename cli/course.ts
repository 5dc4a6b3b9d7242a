/** `lucena course` lists the lessons, or prints one of them. */
import type { Command } from "commander";
import { COURSE } from "../lib/api/course/operation.ts";
import { openClient } from "./client.ts";
import { addOperationOptions, helpSection, type OperationOptions, readOperationOptions } from "./command.ts";
import { asOutput, refuseBinaryOnTerminal } from "./output.ts";

const EXAMPLES = ["lucena course", "lucena course opposition", "lucena exercise --lesson opposition"];

export function declareCommand(command: Command): void {
  command
    .description("Read the endgame course")
    .argument("[lesson...]", "The id of a lesson. Without one, all are listed.");
  addOperationOptions(command, COURSE.parameters).addHelpText("after", helpSection("Examples", EXAMPLES)).action(run);
}

async function run(words: string[], given: OperationOptions): Promise<void> {
  const { service, parameters } = readOperationOptions(given, "lesson", words);
  refuseBinaryOnTerminal(parameters.format);
  const client = await openClient(service);
  process.stdout.write(asOutput(await client.ask("course", { format: "text", ...parameters })));
}
