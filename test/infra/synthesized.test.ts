import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { DEFAULT_THROTTLES } from "../../infra/throttles.ts";
import { ROUTES } from "../../lib/http/routes/all.ts";
import { startDynamoDb } from "../support/dynamodb.ts";
import { get, post, toolCall } from "../support/http.ts";
import { run } from "../support/run.ts";
import { startUpstream, WON_ROOK_ENDING } from "../support/upstream.ts";

// These tests run the very template and bundles that `cdk synth` produces.

const [dynamoDb, upstream, out] = [
  await startDynamoDb(),
  await startUpstream(),
  mkdtempSync(join(tmpdir(), "lucena-")),
];
afterAll(() => Promise.all([dynamoDb.close(), upstream.close(), rmSync(out, { recursive: true })]));

const synth = await run("npx", [
  "cdk",
  "synth",
  "--no-notices",
  "--quiet",
  "--output",
  out,
  "-c",
  `tablebaseUrl=${upstream.url}`,
]);
if (synth.code !== 0) throw new Error(synth.stderr);
const { Resources, Outputs } = JSON.parse(readFileSync(join(out, "Lucena.template.json"), "utf8"));

const all = (type) =>
  Object.entries(Resources)
    .filter(([, { Type }]) => Type === `AWS::${type}`)
    .map(([id, resource]) => ({ id, ...resource, ...resource.Properties }));
const functionNamed = (name) => all("Lambda::Function").find(({ Handler }) => Handler === `${name}/index.handler`);
const bundleOf = ({ Code }) => join(out, `asset.${Code.S3Key.replace(".zip", "")}`);
const grantsOf = ({ Role }) =>
  all("IAM::Policy")
    .filter(({ Roles }) => Roles[0].Ref === Role["Fn::GetAtt"][0])
    .flatMap(({ PolicyDocument }) => PolicyDocument.Statement.map(({ Action, Condition }) => ({ Action, Condition })));

/** Goes from a route to its function, as API Gateway does, and checks that it may call it. */
function follow(routeKey) {
  const route = all("ApiGatewayV2::Route").find(({ RouteKey }) => RouteKey === routeKey);
  const integration = Resources[route.Target["Fn::Join"][1][1].Ref].Properties;
  expect(integration).toMatchObject({ IntegrationType: "AWS_PROXY", PayloadFormatVersion: "2.0" });
  const [functionId] = integration.IntegrationUri["Fn::GetAtt"];
  const sources = all("Lambda::Permission")
    .filter(
      ({ FunctionName, Principal }) =>
        FunctionName["Fn::GetAtt"][0] === functionId && Principal === "apigateway.amazonaws.com",
    )
    .map(({ SourceArn }) => SourceArn["Fn::Join"][1].slice(-2));
  expect(sources).toContainEqual([route.ApiId, `/*/*${routeKey.split(" ")[1] ?? ""}`]);
  return Resources[functionId].Properties;
}

const RUNTIME = `const [file, name, event] = process.argv.slice(1);
const reply = await (await import(file))[name](JSON.parse(event), { getRemainingTimeInMillis: () => 20000 });
console.log(JSON.stringify(reply));`;

/** A cold start in the bundle's own folder, with the template's environment and what Lambda adds to it. */
async function invoke(lambda, event) {
  const [file, name] = lambda.Handler.split(".");
  const variables = Object.entries(lambda.Environment.Variables).map(([key, value]) => [
    key,
    value.Ref === all("DynamoDB::Table")[0].id ? dynamoDb.tableName : (value.Ref ?? value),
  ]);
  const aws = {
    AWS_REGION: "eu-west-1",
    AWS_ACCESS_KEY_ID: "test",
    AWS_SECRET_ACCESS_KEY: "test",
    AWS_ENDPOINT_URL_DYNAMODB: dynamoDb.endpoint,
    AWS_PROFILE: undefined,
  };
  const args = ["--input-type=module", "-e", RUNTIME, `./${file}.mjs`, name, JSON.stringify(event)];
  const { stdout, stderr } = await run(process.execPath, args, {
    cwd: bundleOf(lambda),
    env: { ...aws, ...Object.fromEntries(variables) },
  });
  expect(stderr).toBe("");
  expect(stdout).not.toMatch(/^\{"level":"(warn|error)"/m);
  return JSON.parse(stdout.trim().split("\n").at(-1));
}

describe("every route leads to a function that serves it", () => {
  test("and there are no others", () => {
    expect(
      all("ApiGatewayV2::Route")
        .map(({ RouteKey }) => RouteKey)
        .sort(),
    ).toEqual(["$default", ...Object.keys(ROUTES).map((path) => `ANY ${path}`)].sort());
  });

  test.each(Object.keys(ROUTES).filter((path) => path !== "/mcp"))("%s", async (path) => {
    const { operation, methods } = ROUTES[path];
    const { example } = await operation();
    const event = methods.includes("POST") ? post(path, example) : get(path, example);
    expect((await invoke(follow(`ANY ${path}`), event)).statusCode).toBe(200);
  });

  test("/mcp", async () => {
    const { statusCode, body } = await invoke(
      follow("ANY /mcp"),
      toolCall("next_move", { moves: "e4", format: "png" }),
    );
    expect([statusCode, body]).toEqual([200, expect.stringContaining("image/png")]);
  });

  test("$default", async () => expect((await invoke(follow("$default"), get("/nothing"))).statusCode).toBe(404));

  test("with the table, the budget, the engine and the pictures", async () => {
    const source = async (query) =>
      JSON.parse((await invoke(functionNamed("next-move"), get("/next-move", query))).body).source;
    expect([
      await source({ fen: WON_ROOK_ENDING }),
      await source({ fen: WON_ROOK_ENDING }),
      await source({ moves: "e4" }),
    ]).toEqual(["upstream", "cache", "engine"]);
    expect(atob((await invoke(functionNamed("play"), get("/play", { format: "gif" }))).body)).toMatch(/^GIF89a/);
    const large = await invoke(functionNamed("render"), get("/board.png", { fen: "startpos", size: 1024 }));
    expect(large.statusCode).toBe(200);
  });
});

describe("the bundles", () => {
  const codeOf = (name, files = /\.mjs$/) => {
    const folder = join(bundleOf(functionNamed(name)), name);
    return readdirSync(folder)
      .filter((file) => files.test(file))
      .map((file) => readFileSync(join(folder, file), "utf8"))
      .join("");
  };

  test("carry what they need and no more", () => {
    const folders = (name) => readdirSync(bundleOf(functionNamed(name))).sort();
    expect([folders("render"), folders("play")]).toEqual([
      ["page", "pictures", "render"],
      ["engine", "pictures", "play", "tables"],
    ]);
    expect(
      ["tablebase cache", "LUCENA", "bestmove"].map((mark) => [
        codeOf("play").includes(mark),
        codeOf("render").includes(mark),
      ]),
    ).toEqual(Array(3).fill([true, false]));
    expect(codeOf("play") + codeOf("next-move")).not.toMatch(/solveSlice|brotliCompress/);
  });

  test.each(["render", "next-move"])("%s starts without picture code or the SDK", (name) => {
    const atStart = codeOf(
      name,
      new RegExp(
        codeOf(name, /^index/)
          .match(/chunk-\w+/g)
          .join("|"),
      ),
    );
    expect(atStart).toContain("malformed-fen");
    expect(atStart).not.toMatch(/<svg|resvg|IHDR|DynamoDBClient|bestmove/);
  });
});

describe("the template", () => {
  test("has three arm64 functions on Node 24", () => {
    expect(all("Lambda::Function")).toMatchObject(
      [1024, 1769, 1769].map((MemorySize) => ({ MemorySize, Runtime: "nodejs24.x", Architectures: ["arm64"] })),
    );
  });

  test("grants least privilege", () => {
    const logs = { Action: ["logs:CreateLogStream", "logs:PutLogEvents"] };
    const cache = { Action: ["dynamodb:GetItem", "dynamodb:PutItem"] };
    const budget = {
      Action: ["dynamodb:GetItem", "dynamodb:UpdateItem"],
      Condition: { "ForAllValues:StringLike": { "dynamodb:LeadingKeys": ["budget *"] } },
    };
    expect(grantsOf(functionNamed("render"))).toEqual([logs, budget]);
    for (const name of ["next-move", "play"]) expect(grantsOf(functionNamed(name))).toEqual([logs, cache, budget]);
    expect(all("IAM::Role").map(({ ManagedPolicyArns }) => ManagedPolicyArns)).toEqual(Array(3).fill(undefined));
  });

  test("has an on-demand table with TTL, logs that expire, and nothing that outlives it", () => {
    expect(all("DynamoDB::Table")).toMatchObject([
      { BillingMode: "PAY_PER_REQUEST", TimeToLiveSpecification: { AttributeName: "expiresAt", Enabled: true } },
    ]);
    expect(all("Logs::LogGroup").map(({ RetentionInDays }) => RetentionInDays)).toEqual([30, 30, 30, 30]);
    expect(Object.values(Resources).filter(({ DeletionPolicy = "Delete" }) => DeletionPolicy !== "Delete")).toEqual([]);
  });

  test("throttles every route, once the routes exist", () => {
    const [{ RouteSettings, DefaultRouteSettings, AccessLogSettings, DependsOn }] = all("ApiGatewayV2::Stage");
    const routes = all("ApiGatewayV2::Route").filter(({ RouteKey }) => RouteKey !== "$default");
    const limits = ({ rate, burst }) => ({ ThrottlingRateLimit: rate, ThrottlingBurstLimit: burst });
    expect(DefaultRouteSettings).toMatchObject(limits(DEFAULT_THROTTLES.default));
    for (const path of Object.keys(ROUTES))
      expect(RouteSettings[`ANY ${path}`]).toEqual(limits(DEFAULT_THROTTLES[path]));
    expect(AccessLogSettings.Format).not.toMatch(/sourceIp/);
    expect(DependsOn).toEqual(expect.arrayContaining(routes.map(({ id }) => id)));
    expect(JSON.parse(AccessLogSettings.Format).requestId).toBe("$context.requestId");
  });

  test("has open CORS, alarms, a dashboard, a budget and the URL", () => {
    expect(all("ApiGatewayV2::Api")[0].CorsConfiguration).toMatchObject({
      AllowOrigins: ["*"],
      ExposeHeaders: ["Retry-After"],
    });
    const Dimensions = [{ Name: "Service", Value: functionNamed("play").Environment.Variables.METRICS_SERVICE }];
    expect(all("CloudWatch::Alarm")).toMatchObject([
      { MetricName: "5xx" },
      { MetricName: "UpstreamFailures", Namespace: "Lucena", Dimensions },
      { MetricName: "Throttled", Namespace: all("Logs::MetricFilter")[0].MetricTransformations[0].MetricNamespace },
      { MetricName: "OverBudget", Namespace: "Lucena", Dimensions },
      { Metrics: [{}, ...Array(3).fill({ MetricStat: { Metric: { MetricName: "Throttles" } } })] },
    ]);
    expect([all("CloudWatch::Dashboard").length, all("Budgets::Budget").length, "Url" in Outputs]).toEqual([
      1,
      1,
      true,
    ]);
  });
});
