// Reads a request's parameters from its query and, for POST, from its JSON body.

import type { APIGatewayProxyEventV2 } from "aws-lambda";
import { type Declarations, unknownParameter } from "../api/parameter.ts";
import { LIMITS } from "../limits.ts";
import { Problem, quote } from "../problem.ts";

/** Translates a value in a URL that was written for another service. Such a URL may have unknown and repeated names. */
export type QueryTranslator = (name: string, value: string) => string;

const UTF_8 = new TextDecoder("utf-8", { fatal: true });

export function readRequest(
  event: APIGatewayProxyEventV2,
  declared: Declarations,
  translate?: QueryTranslator,
): unknown {
  const query = readQuery(event.rawQueryString ?? "", declared, translate);
  if (event.requestContext.http.method !== "POST" || !event.body) return query;
  const body = readBody(event);
  if (typeof body !== "object" || body === null || Array.isArray(body)) return body;
  const twice = Object.keys(query).find((name) => name in body);
  if (twice) throw givenTwice(twice);
  return { ...query, ...body };
}

export function readBody({ body = "", isBase64Encoded }: APIGatewayProxyEventV2): unknown {
  const bytes = Buffer.from(body, isBase64Encoded ? "base64" : "utf8");
  if (bytes.length > LIMITS.requestBytes) throw new Problem("too-large", "The body is over the limit of 256 KB.");
  try {
    return JSON.parse(UTF_8.decode(bytes));
  } catch (error) {
    const cause = error instanceof SyntaxError ? `JSON: ${error.message}` : "UTF-8, which JSON must be";
    throw new Problem("malformed-request", `The body is not ${cause}.`);
  }
}

/** API Gateway's own parsing joins repeated names and may leave "+" undecoded, so this reads the raw query. */
function readQuery(
  rawQuery: string,
  declared: Declarations,
  translate: QueryTranslator | undefined,
): Record<string, string> {
  if (rawQuery.length > LIMITS.requestBytes) throw new Problem("too-large", "The query is over the limit of 256 KB.");
  const query: Record<string, string> = {};
  for (const pair of rawQuery.split("&")) {
    const equals = pair.includes("=") ? pair.indexOf("=") : pair.length;
    const name = declaredName(pair.slice(0, equals), declared, !translate);
    if (name === undefined) continue;
    const isFlag = typeof declared[name]?.fallback === "boolean";
    const given = equals === pair.length && isFlag ? "true" : decode(pair.slice(equals + 1), name);
    const value = translate ? translate(name, given) : given;
    // A form's unused field arrives empty. An empty position, though, must not pass for the initial one.
    if (value === "" && name !== "fen" && name !== "moves" && name !== "pgn") continue;
    const earlier = query[name];
    if (earlier === undefined) query[name] = value;
    else if (declared[name]?.list) query[name] = `${earlier},${value}`;
    else if (earlier !== value && !translate) throw givenTwice(name);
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

/** Proxies and trackers add names of their own, so an unknown name is ignored unless it looks like a typo. */
function declaredName(raw: string, declared: Declarations, refuseTypos: boolean): string | undefined {
  if (Object.hasOwn(declared, raw)) return raw;
  // Markup escapes the "&" of a URL, and not every client undoes that.
  const given = raw.toLowerCase().replace(/^amp(?:;|%3b)/, "");
  const names = Object.keys(declared);
  const name = names.find((known) => known.toLowerCase() === given);
  if (name !== undefined || !refuseTypos) return name;
  const letters = given.replace(/%[\da-f]{2}|[^a-z]/g, "");
  const meant = names.find(
    (known) => COMMON_MISTAKES.get(letters) === known || isNearMiss(letters, known.toLowerCase()),
  );
  if (meant !== undefined && !UNRELATED_NAMES.has(letters)) throw unknownParameter(raw, `Did you mean "${meant}"?`);
  return undefined;
}

const COMMON_MISTAKES = new Map([
  ["ply", "plies"],
  ["plys", "plies"],
  ["flip", "orientation"],
  ["flipped", "orientation"],
  ["colour", "colors"],
]);

/** These words look like typos of a parameter, but links carry them for other reasons. */
const UNRELATED_NAMES = new Set(["site", "side", "pin", "preview", "relay"]);

/** Whether at most one letter is added, dropped, changed or swapped with the next. */
function isNearMiss(given: string, name: string): boolean {
  let same = 0;
  while (same < name.length && given[same] === name[same]) same++;
  // Too many words differ from a short name in their first letter alone.
  if (same === 0 && name.length < 5) return false;
  const [a, b] = [given.slice(same), name.slice(same)];
  return a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1) || a === `${b[1]}${b[0]}${b.slice(2)}`;
}
