import { readFileSync } from "node:fs";
import { App } from "aws-cdk-lib";
import { Match, Template } from "aws-cdk-lib/assertions";
import { expect, test } from "vitest";
import { worstDay } from "../../infra/cost.ts";
import { LucenaStack } from "../../infra/stack.ts";
import { DEFAULT_THROTTLES } from "../../infra/throttles.ts";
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
  expect(routes).toHaveLength(21);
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
    RouteSettings: { "ANY /play": { ThrottlingRateLimit: 7 }, "ANY /next-move": { ThrottlingRateLimit: 1 } },
  });
  has("Lambda::Function", {
    Environment: {
      Variables: { TABLEBASE_URL: "https://tables.example.org", TABLEBASE_LIMITS: "off", OPEN_CORS: "false" },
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

test("the worst day that the defaults allow costs under $100, as the docs say", () => {
  const costs = worstDay(DEFAULT_THROTTLES);
  const total = Object.values(costs).reduce((sum, cost) => sum + cost);
  const docs = readFileSync("docs/deploying.md", "utf8");
  expect(total).toBeLessThan(100);
  expect(docs).toContain(`**$${total.toFixed(0)}**`);
  for (const [route, { rate, burst }] of Object.entries(DEFAULT_THROTTLES)) {
    expect(docs).toMatch(
      new RegExp(`\\| \`${route}\` \\| ${rate} \\| ${burst} \\|.*\\| \\$${costs[route].toFixed(2)} \\|`),
    );
  }
});
