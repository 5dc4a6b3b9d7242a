import { readFileSync } from "node:fs";
import { App, CfnParameter, Stack } from "aws-cdk-lib";
import { Match, Template } from "aws-cdk-lib/assertions";
import { expect, test } from "vitest";
import { DEFAULT_DAILY_BUDGET, worstDay } from "../../infra/cost.ts";
import { LucenaService } from "../../infra/service.ts";
import { LucenaStack } from "../../infra/stack.ts";
import { DEFAULT_THROTTLES } from "../../infra/throttles.ts";
import { METRICS } from "../../lib/http/request-log.ts";
import { ROUTES } from "../../lib/http/routes/all.ts";
import { LIMITS } from "../../lib/limits.ts";
import { BUDGET, FUNCTION_TIMEOUT_MS } from "../../lib/quota/limits.ts";
import { costOf } from "../../lib/quota/prices.ts";
import { scratchFolder } from "../support/run.ts";

const synthesize = (context) =>
  Template.fromStack(
    new LucenaStack(
      new App({ outdir: scratchFolder(), context: { "aws:cdk:disable-asset-staging": true, ...context } }),
      "Test",
    ),
  );

test.each([
  [{ auth: "iam" }, "AWS_IAM"],
  [{ auth: "jwt", jwtIssuer: "https://login.example.org", jwtAudience: "a, b" }, "JWT"],
])("%j closes every route but the preflights", (context, type) => {
  const routes = Object.values(synthesize(context).findResources("AWS::ApiGatewayV2::Route")).map(
    ({ Properties }) => Properties,
  );
  expect(routes).toHaveLength(2 * Object.keys(ROUTES).length + 1);
  for (const { RouteKey, AuthorizationType } of routes)
    expect(AuthorizationType, RouteKey).toBe(RouteKey.startsWith("OPTIONS") ? "NONE" : type);
});

test("the other settings reach the template", () => {
  const template = synthesize({
    domainName: "chess.example.org",
    certificateArn: "arn:aws:acm:eu-west-1:123456789012:certificate/1",
    corsOrigins: "https://example.org",
    throttles: '{"/play": {"rate": 7, "burst": 9}}',
    tablebaseUrl: "https://tables.example.org/",
    tablebaseLimits: "off",
    alarmEmail: "ops@example.org",
    monthlyBudget: "75",
    dailyBudget: "2.5",
  });
  const has = (type, properties) =>
    expect(template.findResources(`AWS::${type}`, { Properties: Match.objectLike(properties) })).not.toEqual({});
  has("ApiGatewayV2::DomainName", { DomainName: "chess.example.org" });
  has("ApiGatewayV2::ApiMapping", { Stage: "$default" });
  has("ApiGatewayV2::Api", {
    DisableExecuteApiEndpoint: true,
    CorsConfiguration: { AllowOrigins: ["https://example.org"] },
  });
  has("ApiGatewayV2::Stage", {
    RouteSettings: { "ANY /play": { ThrottlingRateLimit: 7 }, "ANY /next-move": { ThrottlingRateLimit: 15 } },
  });
  has("Lambda::Function", {
    Environment: {
      Variables: {
        TABLEBASE_URL: "https://tables.example.org",
        TABLEBASE_LIMITS: "off",
        OPEN_CORS: "false",
        DAILY_BUDGET: "2.5",
      },
    },
  });
  has("SNS::Subscription", { Endpoint: "ops@example.org" });
  has("Budgets::Budget", { Budget: { BudgetLimit: { Amount: 75 } } });
});

test.each([
  [{ auth: "IAM!" }, /auth/],
  [{ jwtIssuer: "https://login.example.org" }, /needs all of/],
  [{ domainName: "chess.example.org" }, /certificateArn/],
  [{ throttles: '{"/paly": {"rate": 1, "burst": 1}}' }, /throttles/],
  [{ tablebaseUrl: "tables.example.org" }, /TABLEBASE_URL/],
])("%j is refused", (context, cause) => expect(() => synthesize(context)).toThrow(cause));

const emptyStack = () =>
  new Stack(new App({ outdir: scratchFolder(), context: { "aws:cdk:disable-asset-staging": true } }));

test.each([
  [{ throttles: { "/paly": { rate: 1, burst: 1 } } }, /throttles.*"\/paly"/s],
  [{ throttles: { "/play": { rate: 5 } } }, /throttles.*burst/s],
  [{ throttles: { "/play": { rate: -1, burst: 1 } } }, /throttles.*rate/s],
  [{ authorization: "apiKey" }, /authorization.*"apiKey"/s],
  [{ authorization: { issuer: "https://login.example.org", audience: "club" } }, /authorization/],
  [{ authorisation: "iam" }, /no setting authorisation/],
  [{ corsOrigins: "https://example.org" }, /corsOrigins/],
  [{ domain: { name: "chess.example.org" } }, /domain.*certificate/s],
  [{ dailyBudget: 0 }, /dailyBudget/],
  [{ tablebaseLimits: "off" }, /tablebaseLimits.*Lichess/],
])("the construct refuses %j", (props, cause) =>
  expect(() => new LucenaService(emptyStack(), "Chess", props)).toThrow(cause),
);

test("the construct takes values that are left undefined, or known only at deployment", () => {
  const stack = emptyStack();
  new LucenaService(stack, "Chess", {
    authorization: undefined,
    throttles: { "/play": undefined },
    tablebaseUrl: new CfnParameter(stack, "Server").valueAsString,
    tablebaseLimits: "off",
    dailyBudget: new CfnParameter(stack, "Dollars", { type: "Number" }).valueAsNumber,
  });
  const Variables = { TABLEBASE_URL: { Ref: "Server" }, DAILY_BUDGET: { Ref: "Dollars" } };
  Template.fromStack(stack).resourcePropertiesCountIs("AWS::Lambda::Function", { Environment: { Variables } }, 2);
});

test("the defaults admit 100 requests a second, and 15 on each main route", () => {
  const { default: _, ...routes } = DEFAULT_THROTTLES;
  expect(Object.values(routes).reduce((sum, { rate }) => sum + rate, 0)).toBeGreaterThanOrEqual(100);
  for (const path of ["/render", "/next-move", "/explain", "/play", "/standard"])
    expect(routes[path].rate).toBeGreaterThanOrEqual(15);
});

test("the docs name every metric", () => {
  const docs = readFileSync("docs/deploying.md", "utf8");
  expect(Object.values(METRICS).filter((name) => !docs.includes(`\`${name}\``))).toEqual([]);
});

test("a deposit pays for a request that runs until its function is stopped", () => {
  const longest = costOf({ ms: FUNCTION_TIMEOUT_MS, replyBytes: LIMITS.replyBytes });
  expect(longest + BUDGET.callDollars).toBeLessThan(BUDGET.depositDollars);
});

test("the worst day that the defaults allow costs under $100, as the docs say", () => {
  const { routes, instances, meteredWork, total } = worstDay(DEFAULT_THROTTLES, DEFAULT_DAILY_BUDGET);
  const docs = readFileSync("docs/deploying.md", "utf8");
  expect(total).toBeLessThan(100);
  expect(docs).toContain(`**$${total.toFixed(0)}**`);
  expect(docs).toContain(`| Instances | | | $${instances.toFixed(2)} |`);
  expect(docs).toContain(`| Metered work | | | $${meteredWork.toFixed(2)} |`);
  for (const [route, { rate, burst }] of Object.entries(DEFAULT_THROTTLES))
    expect(docs).toContain(`| \`${route}\` | ${rate} | ${burst} | $${routes[route].toFixed(2)} |`);
});
