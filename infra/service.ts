import { Aws, Names, RemovalPolicy, Tokenization } from "aws-cdk-lib";
import { DomainName, type HttpApi } from "aws-cdk-lib/aws-apigatewayv2";
import type { ICertificate } from "aws-cdk-lib/aws-certificatemanager";
import { AttributeType, BillingMode, Table } from "aws-cdk-lib/aws-dynamodb";
import { PolicyStatement } from "aws-cdk-lib/aws-iam";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import type { ITopic } from "aws-cdk-lib/aws-sns";
import { Construct } from "constructs";
import type { FunctionName } from "../lib/http/routes/all.ts";
import { BUDGET } from "../lib/quota/limits.ts";
import { PUBLIC_TABLEBASE_URL, type TablebaseLimits } from "../lib/settings.ts";
import { EXPIRY_ATTRIBUTE, PARTITION_KEY } from "../lib/tablebase/cache/dynamodb-table.ts";
import { Api, type Authorization } from "./api.ts";
import { DEFAULT_DAILY_BUDGET } from "./cost.ts";
import { BundledFunction } from "./function.ts";
import { Monitoring } from "./monitoring.ts";
import { checkProps, serverEnvironment } from "./props.ts";
import { findTables } from "./tables.ts";
import { type Throttles, withDefaults } from "./throttles.ts";

export type { Authorization } from "./api.ts";
export type { Throttle, Throttles } from "./throttles.ts";

export interface LucenaServiceProps {
  /** `"iam"`, or a JWT issuer and audience. By default anyone may call. */
  readonly authorization?: Authorization;
  /** Serves the API at this name only. Point the name's DNS record at `domain.regionalDomainName`. */
  readonly domain?: { readonly name: string; readonly certificate: ICertificate };
  /** The web origins that may call it. By default all. */
  readonly corsOrigins?: readonly string[];
  /** Replaces the default throttles of the routes that it names. */
  readonly throttles?: Partial<Throttles>;
  /** The tablebase server, or `off`. By default Lichess's. */
  readonly tablebaseUrl?: string;
  /** `off` lifts the pacing, for a server of one's own. */
  readonly tablebaseLimits?: TablebaseLimits;
  /** Syzygy files: `s3://bucket/prefix`, which is only read, or local folders, which are bundled into the functions. */
  readonly tablesPath?: string;
  /** Who hears of alarms and of the budget. */
  readonly alarmEmail?: string;
  /** US dollars a month above which the budget alarm goes off. By default 20. */
  readonly monthlyBudget?: number;
  /** US dollars a day for dear work, such as the engine's. Past it, that work gets a 429. By default 15. */
  readonly dailyBudget?: number;
}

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

    // Everything in it can be fetched again, so it needs no backup and may go with the stack.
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
      // It ends in a random UUID, which is in neither the template, the table nor the logs.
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
