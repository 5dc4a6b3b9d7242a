// Reads Lucena's own environment variables, which no other file does. Each setting is checked when it is first used.

export type TablebaseLimits = "public" | "off";

type Environment = Record<string, string | undefined>;

export interface Settings {
  /** The tablebase server, or `off`. */
  tablebaseUrl: string;
  tablebaseLimits: string;
  /** Where the user's table files are, if not in the default folder. */
  tablesPath: string | undefined;
  /** A UCI engine to use in place of the bundled one. */
  enginePath: string | undefined;
  /** The DynamoDB table, where there is one. */
  tableName: string | undefined;
  /** An emulator to use in place of AWS. */
  dynamoDbEndpoint: string | undefined;
  /** The value of the metrics' `Service` dimension. Without it, logs carry no CloudWatch metrics. */
  metricsService: string | undefined;
  /** False where API Gateway restricts the origins. */
  openCors: boolean;
  /** US dollars a day for metered work. Without it there is no budget. */
  dailyBudget: string | undefined;
  /** The key with which callers are hashed in the budget's accounts. All instances need the same one. */
  callerSecret: string | undefined;
  /** The function's size, by which its time is priced. */
  memoryMb: number | undefined;
  port: string;
  /** The address on which `lucena serve` listens. */
  host: string;
  /** Where users reach the service, with any path prefix. */
  publicUrl: string | undefined;
  /** The addresses whose `X-Forwarded-For` names the caller. */
  trustedProxies: string | undefined;
  cacheDir: string | undefined;
}

export const PUBLIC_TABLEBASE_URL = "https://tablebase.lichess.org";

const LICHESS_HOST = /(?:^|\.)lichess\.(?:org|ovh)\.?$/;

export class SettingError extends Error {}

export function readSettings(environment: Environment = process.env): Settings {
  const setting = (name: string) => environment[name]?.trim() || undefined;
  return {
    tablebaseUrl: setting("TABLEBASE_URL") ?? PUBLIC_TABLEBASE_URL,
    tablebaseLimits: setting("TABLEBASE_LIMITS") ?? "public",
    tablesPath: setting("TABLES_PATH"),
    enginePath: setting("ENGINE_PATH"),
    tableName: setting("TABLE_NAME"),
    dynamoDbEndpoint: setting("DYNAMODB_ENDPOINT"),
    metricsService: setting("METRICS_SERVICE"),
    openCors: setting("OPEN_CORS") !== "false",
    dailyBudget: setting("DAILY_BUDGET"),
    callerSecret: setting("CALLER_SECRET"),
    memoryMb: Number(setting("AWS_LAMBDA_FUNCTION_MEMORY_SIZE")) || undefined,
    port: setting("PORT") ?? "3000",
    host: setting("HOST") ?? "127.0.0.1",
    publicUrl: setting("PUBLIC_URL"),
    trustedProxies: setting("TRUSTED_PROXIES"),
    cacheDir: setting("CACHE_DIR"),
  };
}

/** The variables that a child Node process needs. On Lambda it finds its shared libraries through them. */
export function nodeEnvironment({ LD_LIBRARY_PATH, DYLD_LIBRARY_PATH }: Environment = process.env): Environment {
  return { LD_LIBRARY_PATH, DYLD_LIBRARY_PATH };
}

/** The variables for a user's own engine. It may need any of them, but it has no use for the service's secrets. */
export function environmentWithoutSecrets(environment: Environment = process.env): Environment {
  return Object.fromEntries(Object.entries(environment).filter(([name]) => !/^(?:AWS_|CALLER_SECRET$)/.test(name)));
}

export function readDailyBudget(text: string): number {
  const dollars = Number(text);
  if (dollars > 0 && Number.isFinite(dollars)) return dollars;
  throw new SettingError(`DAILY_BUDGET must be a number of US dollars above 0, not "${text}".`);
}

export function isHttpUrl(text: string): boolean {
  return /^https?:\/\//i.test(text) && URL.canParse(text);
}

/** Returns the URL in its standard form, with no slash at the end. */
export function readPublicUrl(text: string): string {
  const url = isHttpUrl(text) ? new URL(text) : undefined;
  if (url && url.href === url.origin + url.pathname) return url.href.replace(/\/+$/, "");
  throw new SettingError(
    `PUBLIC_URL must be like https://club.example.org/chess, with no query or password, not "${text}".`,
  );
}

export function readServer(url: string, limits: string): { url: string; limits: TablebaseLimits } {
  const server = { url: readTablebaseUrl(url), limits: readTablebaseLimits(limits) };
  if (server.limits === "off" && server.url !== "off" && LICHESS_HOST.test(new URL(server.url).hostname)) {
    throw new SettingError(
      'TABLEBASE_LIMITS (tablebaseLimits) cannot be "off" with Lichess\'s server, which bans clients that ignore its ' +
        "limits. Give a server of your own as TABLEBASE_URL (tablebaseUrl).",
    );
  }
  return server;
}

export function readTablebaseUrl(text: string): string {
  if (text.toLowerCase() === "off") return "off";
  if (!isHttpUrl(text)) {
    throw new SettingError(`TABLEBASE_URL must be an http(s) URL or "off", not "${text}".`);
  }
  return text.replace(/(?:\/standard)?\/?$/, "");
}

function readTablebaseLimits(text: string): TablebaseLimits {
  const limits = text.toLowerCase();
  if (limits === "public" || limits === "off") return limits;
  throw new SettingError(`TABLEBASE_LIMITS must be "public" or "off", not "${text}".`);
}
