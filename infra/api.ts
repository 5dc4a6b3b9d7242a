// The HTTP API: its routes, throttles, CORS settings, authorizer and access log.

import { Duration } from "aws-cdk-lib";
import { AccessLogFormat } from "aws-cdk-lib/aws-apigateway";
import {
  type CfnStage,
  CorsHttpMethod,
  type DomainName,
  HttpApi,
  HttpMethod,
  HttpNoneAuthorizer,
  HttpStage,
  type IHttpRouteAuthorizer,
  LogGroupLogDestination,
} from "aws-cdk-lib/aws-apigatewayv2";
import { HttpIamAuthorizer, HttpJwtAuthorizer } from "aws-cdk-lib/aws-apigatewayv2-authorizers";
import { HttpLambdaIntegration } from "aws-cdk-lib/aws-apigatewayv2-integrations";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import type { ILogGroup } from "aws-cdk-lib/aws-logs";
import { Construct } from "constructs";
import { CORS } from "../lib/http/response.ts";
import { type FunctionName, functionAt, type Path, ROUTES } from "../lib/http/routes/all.ts";
import { createLogGroup } from "./function.ts";
import type { Throttles } from "./throttles.ts";

export type Authorization = "none" | "iam" | { readonly issuer: string; readonly audience: readonly string[] };

interface ApiProps {
  readonly functions: Record<FunctionName, IFunction>;
  readonly authorization: Authorization;
  readonly corsOrigins: readonly string[];
  readonly throttles: Throttles;
  readonly domain: DomainName | undefined;
}

/** The line is short and holds no text from the caller, because throttled requests are logged too, without limit. */
const ACCESS_LOG = JSON.stringify({
  requestId: "$context.requestId",
  route: "$context.routeKey",
  status: "$context.status",
  handler: "$context.integration.status",
  ms: "$context.responseLatency",
});

const SIGNATURE_HEADERS = ["x-amz-date", "x-amz-security-token", "x-amz-content-sha256"];

export class Api extends Construct {
  readonly httpApi: HttpApi;
  readonly stage: HttpStage;
  readonly accessLogs: ILogGroup;

  constructor(scope: Construct, id: string, { functions, authorization, corsOrigins, throttles, domain }: ApiProps) {
    super(scope, id);
    const integration = (name: FunctionName) => new HttpLambdaIntegration(name, functions[name]);
    this.httpApi = new HttpApi(this, "Lucena", {
      createDefaultStage: false,
      disableExecuteApiEndpoint: domain !== undefined,
      defaultIntegration: integration(functionAt("$default")),
      defaultAuthorizer: authorizerOf(authorization),
      corsPreflight: {
        allowOrigins: [...corsOrigins],
        allowMethods: [CorsHttpMethod.GET, CorsHttpMethod.HEAD, CorsHttpMethod.POST, CorsHttpMethod.OPTIONS],
        allowHeaders: [...CORS.allowHeaders.split(", "), ...(authorization === "iam" ? SIGNATURE_HEADERS : [])],
        exposeHeaders: [CORS.exposeHeaders],
        maxAge: Duration.days(1),
      },
    });
    this.accessLogs = createLogGroup(this, "AccessLogs");
    this.stage = new HttpStage(this, "Stage", {
      httpApi: this.httpApi,
      autoDeploy: true,
      throttle: { rateLimit: throttles.default.rate, burstLimit: throttles.default.burst },
      accessLogSettings: {
        destination: new LogGroupLogDestination(this.accessLogs),
        format: AccessLogFormat.custom(ACCESS_LOG),
      },
      domainMapping: domain && { domainName: domain },
    });

    // A throttle belongs to a route. Each path has one route for all methods, so that they share its throttle.
    const stage = this.stage.node.defaultChild as CfnStage;
    const routeSettings: Record<string, object> = {};
    for (const path of Object.keys(ROUTES) as Path[]) {
      const served = { path, integration: integration(functionAt(path)) };
      for (const route of this.httpApi.addRoutes({ ...served, methods: [HttpMethod.ANY] }))
        stage.node.addDependency(route);
      routeSettings[`ANY ${path}`] = {
        ThrottlingRateLimit: throttles[path].rate,
        ThrottlingBurstLimit: throttles[path].burst,
      };
      // A browser's preflight carries no credentials.
      if (authorization !== "none")
        this.httpApi.addRoutes({ ...served, methods: [HttpMethod.OPTIONS], authorizer: new HttpNoneAuthorizer() });
    }
    stage.routeSettings = routeSettings;
  }
}

function authorizerOf(authorization: Authorization): IHttpRouteAuthorizer | undefined {
  if (authorization === "none") return undefined;
  if (authorization === "iam") return new HttpIamAuthorizer();
  return new HttpJwtAuthorizer("Jwt", authorization.issuer, { jwtAudience: [...authorization.audience] });
}
