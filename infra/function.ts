// One Lambda function, with its bundle, its log group and a role that has only the rights it needs.

import { Duration, RemovalPolicy } from "aws-cdk-lib";
import { PolicyStatement, Role, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { Architecture, Function as LambdaFunction, Runtime } from "aws-cdk-lib/aws-lambda";
import { LogGroup, RetentionDays } from "aws-cdk-lib/aws-logs";
import { Construct } from "constructs";
import type { AssetFolder } from "../lib/assets.ts";
import type { FunctionName } from "../lib/http/routes/all.ts";
import { FUNCTION_TIMEOUT_MS } from "../lib/quota/limits.ts";
import { BUNDLED_TABLES, codeOf, codeWithTables } from "./code.ts";
import { MEMORY_MB } from "./cost.ts";
import { readTablesFromS3, type Tables } from "./tables.ts";

const ANALYSIS_ASSETS = ["tables", "engine", "pictures"] as const;

const ASSETS: Record<FunctionName, readonly AssetFolder[]> = {
  render: ["pictures", "page"],
  "next-move": ANALYSIS_ASSETS,
  play: ANALYSIS_ASSETS,
};

/** The logs expire after a month, and are deleted with the stack. */
export function createLogGroup(scope: Construct, id: string): LogGroup {
  return new LogGroup(scope, id, { retention: RetentionDays.ONE_MONTH, removalPolicy: RemovalPolicy.DESTROY });
}

export class BundledFunction extends Construct {
  readonly function: LambdaFunction;

  constructor(scope: Construct, name: FunctionName, environment: Record<string, string>, tables?: Tables) {
    super(scope, name);
    const logGroup = createLogGroup(this, "Logs");
    const role = new Role(this, "Role", { assumedBy: new ServicePrincipal("lambda.amazonaws.com") });
    role.addToPolicy(
      new PolicyStatement({
        actions: ["logs:CreateLogStream", "logs:PutLogEvents"],
        resources: [logGroup.logGroupArn],
      }),
    );
    const folders = [name, ...ASSETS[name]];
    this.function = new LambdaFunction(this, "Function", {
      description: `Lucena ${name}`,
      runtime: Runtime.NODEJS_24_X,
      architecture: Architecture.ARM_64,
      code: tables && "files" in tables ? codeWithTables(folders, tables.files) : codeOf(folders),
      handler: `${name}/index.handler`,
      timeout: Duration.millis(FUNCTION_TIMEOUT_MS),
      memorySize: MEMORY_MB[name],
      environment,
      logGroup,
      role,
    });
    if (tables && "s3" in tables) readTablesFromS3(this.function, tables.s3);
    else if (tables) this.function.addEnvironment("TABLES_PATH", BUNDLED_TABLES);
  }
}
