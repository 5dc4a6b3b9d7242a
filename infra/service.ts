// The entry point of `lucena/cdk`: one construct that deploys Lucena into any stack.

import { Aws, Names, RemovalPolicy, Tokenization } from "aws-cdk-lib";
import { DomainName, type HttpApi } from "aws-cdk-lib/aws-apigatewayv2";
import { AttributeType, BillingMode, Table } from "aws-cdk-lib/aws-dynamodb";
import { PolicyStatement } from "aws-cdk-lib/aws-iam";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import type { ITopic } from "aws-cdk-lib/aws-sns";
import { Construct } from "constructs";
import type { FunctionName } from "../lib/http/routes/all.ts";
import { BUDGET } from "../lib/quota/limits.ts";
import { PUBLIC_TABLEBASE_URL } from "../lib/settings.ts";
import { EXPIRY_ATTRIBUTE, PARTITION_KEY } from "../lib/tablebase/cache/dynamodb-table.ts";
import { Api } from "./api.ts";
import { DEFAULT_DAILY_BUDGET } from "./cost.ts";
import { BundledFunction } from "./function.ts";
import { Monitoring } from "./monitoring.ts";
import { checkProps, type LucenaServiceProps, serverEnvironment } from "./props.ts";
import { findTables } from "./tables.ts";
import { withDefaults } from "./throttles.ts";

export type { Authorization } from "./api.ts";
export type { LucenaServiceProps } from "./props.ts";
export type { Throttle, Throttles } from "./throttles.ts";

/** The whole service: an HTTP API, three functions, the cache table and their monitoring. */
export class LucenaService extends Construct {
  /** With a slash at the end. */
  readonly url: string;
  readonly httpApi: HttpApi;
  readonly functions: Record<FunctionName, IFunction>;
  readonly table: Table;
  readonly alarmTopic: ITopic;
  readonly domain: DomainName | undefined;

  constructor(scope: Construct, id: string, props: LucenaServiceProps = {}) {
    super(scope, id);
    checkProps(props);
    const {
      authorization = "none",
      corsOrigins = ["*"],
      tablebaseUrl = PUBLIC_TABLEBASE_URL,
      tablebaseLimits = "public",
      alarmEmail,
      monthlyBudget = 20,
      dailyBudget = DEFAULT_DAILY_BUDGET,
    } = props;
    const server = serverEnvironment(tablebaseUrl, tablebaseLimits);
    const tables = props.tablesPath ? findTables(props.tablesPath) : undefined;
    const metricsService = Names.uniqueResourceName(this, {});

    // Everything in the table can be fetched again, so it needs no backup and may go with the stack.
    this.table = new Table(this, "Cache", {
      partitionKey: { name: PARTITION_KEY, type: AttributeType.STRING },
      billingMode: BillingMode.PAY_PER_REQUEST,
      timeToLiveAttribute: EXPIRY_ATTRIBUTE,
      removalPolicy: RemovalPolicy.DESTROY,
    });

    const common = {
      OPEN_CORS: String(corsOrigins.includes("*")),
      TABLE_NAME: this.table.tableName,
      METRICS_SERVICE: metricsService,
      DAILY_BUDGET: Tokenization.stringifyNumber(dailyBudget),
      // The stack's ID ends in a random UUID, which is in neither the template, the table nor the logs.
      CALLER_SECRET: Aws.STACK_ID,
    };
    const resources = [this.table.tableArn];
    const withCache = (name: FunctionName) => {
      const bundled = new BundledFunction(this, name, { ...common, ...server }, tables).function;
      bundled.addToRolePolicy(new PolicyStatement({ actions: ["dynamodb:GetItem", "dynamodb:PutItem"], resources }));
      return bundled;
    };
    const functions = {
      render: new BundledFunction(this, "render", common).function,
      "next-move": withCache("next-move"),
      play: withCache("play"),
    };
    const conditions = { "ForAllValues:StringLike": { "dynamodb:LeadingKeys": [`${BUDGET.keyPrefix}*`] } };
    for (const metered of Object.values(functions)) {
      metered.addToRolePolicy(
        new PolicyStatement({ actions: ["dynamodb:GetItem", "dynamodb:UpdateItem"], resources, conditions }),
      );
    }

    this.domain =
      props.domain &&
      new DomainName(this, "Domain", { domainName: props.domain.name, certificate: props.domain.certificate });
    const throttles = withDefaults(props.throttles);
    const { httpApi, stage, accessLogs } = new Api(this, "Api", {
      functions,
      authorization,
      corsOrigins,
      throttles,
      domain: this.domain,
    });
    this.alarmTopic = new Monitoring(this, "Monitoring", {
      stage,
      accessLogs,
      functions,
      metricsService,
      alarmEmail,
      monthlyBudget,
      readsS3: tables !== undefined && "s3" in tables,
    }).topic;
    this.functions = functions;
    this.httpApi = httpApi;
    this.url = props.domain ? `https://${props.domain.name}/` : stage.url;
  }
}
