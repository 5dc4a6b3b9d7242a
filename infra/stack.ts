// Puts the service into a stack of its own, with settings from `cdk deploy -c name=value` or cdk.json.

import { CfnOutput, Stack } from "aws-cdk-lib";
import { Certificate } from "aws-cdk-lib/aws-certificatemanager";
import type { Construct } from "constructs";
import * as v from "valibot";
import { LucenaService, type LucenaServiceProps } from "./service.ts";
import { DEFAULT_THROTTLES } from "./throttles.ts";

// A setting is text after `-c`, and may be any JSON in cdk.json.
const list = v.union([
  v.array(v.string()),
  v.pipe(
    v.string(),
    v.transform((text) => text.split(",").map((item) => item.trim())),
  ),
]);
const amount = v.pipe(v.union([v.number(), v.string()]), v.toNumber(), v.minValue(0));
const throttles = v.record(
  v.picklist(Object.keys(DEFAULT_THROTTLES)),
  v.strictObject({ rate: amount, burst: v.pipe(amount, v.integer()) }),
);

const SETTINGS = {
  auth: v.picklist(["none", "iam", "jwt"]),
  jwtIssuer: v.pipe(v.string(), v.url()),
  jwtAudience: list,
  domainName: v.string(),
  certificateArn: v.string(),
  corsOrigins: list,
  throttles: v.pipe(
    v.unknown(),
    v.transform((given) => (typeof given === "string" ? JSON.parse(given) : given)),
    throttles,
  ),
  tablebaseUrl: v.string(),
  tablebaseLimits: v.picklist(["public", "off"]),
  tablesPath: v.string(),
  alarmEmail: v.pipe(v.string(), v.email()),
  monthlyBudget: amount,
  dailyBudget: amount,
};

export class LucenaStack extends Stack {
  constructor(scope: Construct, id: string) {
    super(scope, id, { description: "Lucena: chess boards, perfect moves and endgame play" });
    const service = new LucenaService(this, "Service", {
      authorization: this.authorization(),
      domain: this.domain(),
      corsOrigins: this.setting("corsOrigins"),
      throttles: this.setting("throttles"),
      tablebaseUrl: this.setting("tablebaseUrl"),
      tablebaseLimits: this.setting("tablebaseLimits"),
      tablesPath: this.setting("tablesPath"),
      alarmEmail: this.setting("alarmEmail"),
      monthlyBudget: this.setting("monthlyBudget"),
      dailyBudget: this.setting("dailyBudget"),
    });
    new CfnOutput(this, "Url", { value: service.url });
    new CfnOutput(this, "AlarmTopic", { value: service.alarmTopic.topicArn });
    if (service.domain) new CfnOutput(this, "DnsTarget", { value: service.domain.regionalDomainName });
  }

  private setting<Name extends keyof typeof SETTINGS>(name: Name): v.InferOutput<(typeof SETTINGS)[Name]> | undefined {
    const given: unknown = this.node.tryGetContext(name);
    if (given === undefined) return undefined;
    const result = v.safeParse(SETTINGS[name], given);
    if (!result.success) throw new Error(`The setting ${name} is wrong:\n${v.summarize(result.issues)}`);
    return result.output;
  }

  /** Incomplete JWT settings are an error, because ignoring them would deploy a public API. */
  private authorization(): LucenaServiceProps["authorization"] {
    const [auth, issuer, audience] = [this.setting("auth"), this.setting("jwtIssuer"), this.setting("jwtAudience")];
    if (auth !== "jwt" && !issuer && !audience) return auth;
    if (auth === "jwt" && issuer && audience) return { issuer, audience };
    throw new Error("JWT authorisation needs all of auth=jwt, jwtIssuer and jwtAudience.");
  }

  private domain(): LucenaServiceProps["domain"] {
    const [name, arn] = [this.setting("domainName"), this.setting("certificateArn")];
    if (!name && !arn) return undefined;
    if (name && arn) return { name, certificate: Certificate.fromCertificateArn(this, "Certificate", arn) };
    throw new Error("A custom domain needs both domainName and certificateArn.");
  }
}
