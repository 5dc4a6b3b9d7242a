import type { APIGatewayProxyEventV2 } from "aws-lambda";
import { type Declarations, unknownParameter } from "../api/parameter.ts";
import { decodeText } from "../decode.ts";
import { LIMITS } from "../limits.ts";
import { Problem, quote } from "../problem.ts";

/** Translates the values of URLs that were written for another service, which ignores other names and repeats. */
export type Dialect = (name: string, value: string) => string;

/** A request's parameters: its query's and, for POST, its JSON body's. */
export async function readRequest(
  event: APIGatewayProxyEventV2,
  declared: Declarations,
  dialect?: Dialect,
): Promise<unknown> {
  const query = readQuery(event.rawQueryString ?? "", declared, dialect);
  if (event.requestContext.http.method !== "POST" || !event.body) return query;
  const body = await readBody(event);
  if (typeof body !== "object" || body === null || Array.isArray(body)) return body;
  const twice = Object.keys(query).find((name) => name in body);
  if (twice) throw givenTwice(twice);
  return { ...query, ...body };
}

export async function readBody({ body = "", isBase64Encoded }: APIGatewayProxyEventV2): Promise<unknown> {
  const bytes = Buffer.from(body, isBase64Encoded ? "base64" : "utf8");
  if (bytes.length > LIMITS.requestBytes) throw new Problem("too-large", "The body is over the limit of 256 KB.");
  const text = await decodeText(bytes);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Problem("malformed-request", `The body is not JSON: ${(error as Error).message}.`);
  }
}

/** API Gateway's own parsing joins repeated names and may leave "+" undecoded, so this reads the raw query. */
function readQuery(rawQuery: string, declared: Declarations, dialect: Dialect | undefined): Record<string, string> {
  if (rawQuery.length > LIMITS.requestBytes) throw new Problem("too-large", "The query is over the limit of 256 KB.");
  const query: Record<string, string> = {};
  for (const pair of rawQuery.split("&")) {
    const equals = pair.includes("=") ? pair.indexOf("=") : pair.length;
    const name = declaredName(pair.slice(0, equals), declared, !dialect);
    if (name === undefined) continue;
    const isFlag = typeof declared[name]?.fallback === "boolean";
    const given = equals === pair.length && isFlag ? "true" : decode(pair.slice(equals + 1), name);
    const value = dialect ? dialect(name, given) : given;
    // A form's unused field arrives empty. An empty position, though, must not pass for the initial one.
    if (value === "" && name !== "fen" && name !== "moves" && name !== "pgn") continue;
    const earlier = query[name];
    if (earlier === undefined) query[name] = value;
    else if (declared[name]?.list) query[name] = `${earlier},${value}`;
    else if (earlier !== value && !dialect) throw givenTwice(name);
  }
  return query;
}

function decode(raw: string, parameter: string): string {
  try {
    return decodeURIComponent(raw.replaceAll("+", " "));
  } catch {
    throw new Problem("malformed-request", `"${parameter}" has a broken percent escape: ${quote(raw)}.`, { parameter });
  }
}

function givenTwice(parameter: string): Problem {
  return new Problem("invalid-parameter", `"${parameter}" is given twice.`, { parameter });
}

/** Proxies and trackers add names of their own, so one that is unknown is ignored, unless it looks like a slip. */
function declaredName(raw: string, declared: Declarations, refuseSlips: boolean): string | undefined {
  if (Object.hasOwn(declared, raw)) return raw;
  // Markup escapes the "&" of a URL, and not every client undoes that.
  const given = raw.toLowerCase().replace(/^amp(?:;|%3b)/, "");
  const names = Object.keys(declared);
  const name = names.find((known) => known.toLowerCase() === given);
  if (name !== undefined || !refuseSlips) return name;
  const letters = given.replace(/%[\da-f]{2}|[^a-z]/g, "");
  const meant = names.find((known) => SLIPS.get(letters) === known || isNearMiss(letters, known.toLowerCase()));
  if (meant !== undefined && !BYSTANDERS.has(letters)) throw unknownParameter(raw, `Did you mean "${meant}"?`);
  return undefined;
}

const SLIPS = new Map([
  ["ply", "plies"],
  ["plys", "plies"],
  ["flip", "orientation"],
  ["flipped", "orientation"],
  ["colour", "colors"],
]);

/** Words that lie close to a parameter's name, and that links carry for other reasons. */
const BYSTANDERS = new Set(["site", "side", "pin", "preview", "relay"]);

/** Whether at most one letter is added, dropped, changed or swapped with the next. */
function isNearMiss(given: string, name: string): boolean {
  let same = 0;
  while (same < name.length && given[same] === name[same]) same++;
  // Too many words differ from a short name in their first letter alone.
  if (same === 0 && name.length < 5) return false;
  const [a, b] = [given.slice(same), name.slice(same)];
  return a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1) || a === `${b[1]}${b[0]}${b.slice(2)}`;
}
