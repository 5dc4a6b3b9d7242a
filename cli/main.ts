#!/usr/bin/env node
import { quote } from "../lib/problem.ts";
import manifest from "../package.json" with { type: "json" };
import { isCommand, readInvocation } from "./arguments.ts";
import { exitCodeOf, Failure, messageOf } from "./failure.ts";
import { helpFor } from "./help.ts";
import { asksForHelp } from "./options.ts";
import { endWithOutput } from "./output.ts";
import { runCommand } from "./run.ts";
import { TOOLS } from "./tools.ts";

process.stdout.on("error", endWithOutput);
// Where messages cannot be written there is nobody to tell, and the answers still count.
process.stderr.on("error", () => {});

async function main([name = "help", ...args]: string[]): Promise<void> {
  const [topic] = args;
  if (name === "--version" || name === "-v") console.log(manifest.version);
  else if (name === "help" && topic !== undefined && !asksForHelp([topic])) await main([topic, "--help"]);
  else if (name === "help" || asksForHelp([name])) process.stdout.write(helpFor(undefined));
  else if (Object.hasOwn(TOOLS, name)) await TOOLS[name]?.run(args);
  else if (!isCommand(name)) throw new Failure(`There is no command ${quote(name)}. See lucena --help.`);
  else if (asksForHelp(args)) process.stdout.write(helpFor(name));
  else await runCommand(readInvocation(name, args));
}

main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(`lucena: ${messageOf(error)}`);
  process.exitCode = exitCodeOf(error);
});
