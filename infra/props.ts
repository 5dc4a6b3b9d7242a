// The settings of `LucenaService`, and the checks that refuse wrong ones at synthesis.

import { Token } from "aws-cdk-lib";
import type { ICertificate } from "aws-cdk-lib/aws-certificatemanager";
import * as v from "valibot";
import { readServer, type TablebaseLimits } from "../lib/settings.ts";
import type { Authorization } from "./api.ts";
import { DEFAULT_THROTTLES, type Throttles } from "./throttles.ts";

export interface LucenaServiceProps {
  /**
   * Who may call: `"iam"`, or a JWT issuer and audience.
   * @default "none"
   */
  readonly authorization?: Authorization;
  /**
   * Serves the API at this name only. Point the name's DNS record at `domain.regionalDomainName`.
   * @default - API Gateway's own URL
   */
  readonly domain?: { readonly name: string; readonly certificate: ICertificate };
  /**
   * The web origins that may call the API.
   * @default ["*"]
   */
  readonly corsOrigins?: readonly string[];
  /**
   * Replaces the throttles of the routes that it names.
   * @default - about 100 requests a second in all
   */
  readonly throttles?: Partial<Throttles>;
  /**
   * The tablebase server, or `off`.
   * @default - Lichess's server
   */
  readonly tablebaseUrl?: string;
  /**
   * `off` lifts the pacing, for a server of your own.
   * @default "public"
   */
  readonly tablebaseLimits?: TablebaseLimits;
  /**
   * Table files: `s3://bucket/prefix`, which is only read, or local folders, which are bundled into the functions.
   * @default - only the embedded tables
   */
  readonly tablesPath?: string;
  /**
   * The address that is told of alarms.
   * @default - nobody is told
   */
  readonly alarmEmail?: string;
  /**
   * US dollars a month above which the cost alarm goes off.
   * @default 20
   */
  readonly monthlyBudget?: number;
  /**
   * US dollars a day for metered work, such as the engine's. Past it, that work gets a 429.
   * @default 15
   */
  readonly dailyBudget?: number;
}

/** A number that is known only at deployment cannot be checked. */
const amount = (holds: (value: number) => boolean, expected: string) =>
  v.pipe(
    v.number(),
    v.check((value) => Token.isUnresolved(value) || (Number.isFinite(value) && holds(value)), `Expected ${expected}`),
  );

const text = v.pipe(v.string(), v.nonEmpty());
const atLeastZero = amount((value) => value >= 0, "0 or more");
const throttle = v.strictObject({
  rate: atLeastZero,
  burst: amount((value) => value >= 0 && Number.isInteger(value), "a whole number, 0 or more"),
});

const PROPS = {
  authorization: v.union(
    [v.picklist(["none", "iam"]), v.strictObject({ issuer: text, audience: v.pipe(v.array(text), v.nonEmpty()) })],
    ({ received }) => `Expected "none", "iam" or { issuer, audience } but received ${received}`,
  ),
  domain: v.strictObject({ name: text, certificate: v.object({ certificateArn: text }) }),
  corsOrigins: v.array(text),
  throttles: v.record(v.picklist(Object.keys(DEFAULT_THROTTLES)), v.optional(throttle)),
  tablebaseUrl: v.string(),
  tablebaseLimits: v.string(),
  tablesPath: v.string(),
  alarmEmail: v.string(),
  monthlyBudget: atLeastZero,
  dailyBudget: amount((value) => value > 0, "more than 0"),
} satisfies Record<keyof LucenaServiceProps, v.GenericSchema>;

/** JavaScript callers have no types, and a misspelt `authorization` would deploy a public API. */
export function checkProps(props: LucenaServiceProps): void {
  for (const [name, value] of Object.entries(props)) {
    if (!Object.hasOwn(PROPS, name)) {
      throw new Error(`There is no setting ${name}. The settings are ${Object.keys(PROPS).join(", ")}.`);
    }
    const result = v.safeParse(v.optional(PROPS[name as keyof typeof PROPS]), value);
    if (!result.success) throw new Error(`The setting ${name} is wrong:\n${v.summarize(result.issues)}`);
  }
}

/** Where a value is known only at deployment, the functions check it as they start. */
export function serverEnvironment(url: string, limits: string): Record<string, string> {
  const server = readServer(Token.isUnresolved(url) ? "off" : url, limits);
  return { TABLEBASE_URL: Token.isUnresolved(url) ? url : server.url, TABLEBASE_LIMITS: server.limits };
}
