// The dashboard, and alarms on errors, refusals and cost. All alarms publish to one topic.

import { Duration, Stack } from "aws-cdk-lib";
import type { HttpStage } from "aws-cdk-lib/aws-apigatewayv2";
import {
  Alarm,
  Dashboard,
  GraphWidget,
  type IMetric,
  MathExpression,
  Metric,
  TreatMissingData,
} from "aws-cdk-lib/aws-cloudwatch";
import { SnsAction } from "aws-cdk-lib/aws-cloudwatch-actions";
import { PolicyStatement, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import { FilterPattern, type ILogGroup, MetricFilter } from "aws-cdk-lib/aws-logs";
import { Topic } from "aws-cdk-lib/aws-sns";
import { EmailSubscription } from "aws-cdk-lib/aws-sns-subscriptions";
import { Construct } from "constructs";
import { SOURCES } from "../lib/analysis/tablebase.ts";
import { METRICS, METRICS_DIMENSION, METRICS_NAMESPACE } from "../lib/http/request-log.ts";
import { addCostAlarm } from "./cost-alarm.ts";

interface MonitoringProps {
  readonly stage: HttpStage;
  readonly accessLogs: ILogGroup;
  readonly functions: Record<string, IFunction>;
  readonly metricsService: string;
  readonly alarmEmail: string | undefined;
  readonly monthlyBudget: number;
  readonly readsS3: boolean;
}

const PERIOD = Duration.minutes(5);
const FAILURES_TO_ALARM = 5;
/** Clients retry, so a few refusals in a burst need no alarm. */
const REFUSALS_TO_ALARM = 50;

export class Monitoring extends Construct {
  readonly topic: Topic;

  constructor(
    scope: Construct,
    id: string,
    { stage, accessLogs, functions, metricsService, alarmEmail, monthlyBudget, readsS3 }: MonitoringProps,
  ) {
    super(scope, id);
    this.topic = new Topic(this, "Alarms", { enforceSSL: true });
    if (alarmEmail) this.topic.addSubscription(new EmailSubscription(alarmEmail));
    this.topic.addToResourcePolicy(
      new PolicyStatement({
        actions: ["sns:Publish"],
        principals: ["budgets", "cloudwatch"].map((service) => new ServicePrincipal(`${service}.amazonaws.com`)),
        resources: [this.topic.topicArn],
        conditions: { StringEquals: { "aws:SourceAccount": Stack.of(this).account } },
      }),
    );

    const own = (name: keyof typeof METRICS, statistic = "Sum") =>
      new Metric({
        namespace: METRICS_NAMESPACE,
        metricName: METRICS[name],
        dimensionsMap: { [METRICS_DIMENSION]: metricsService },
        statistic,
        period: PERIOD,
      });
    const serverErrors = stage.metricServerError({ period: PERIOD });
    const throttled = this.countThrottled(accessLogs, metricsService);
    const lambdaThrottles = Object.values(functions).map((fn, at) => [`f${at}`, fn.metricThrottles()] as const);
    const outOfInstances = new MathExpression({
      label: "Refused by Lambda",
      expression: `SUM([${lambdaThrottles.map(([name]) => name).join(", ")}])`,
      usingMetrics: Object.fromEntries(lambdaThrottles),
      period: PERIOD,
    });
    const failures = own("upstreamFailures");
    this.alarm("ServerErrors", serverErrors, FAILURES_TO_ALARM, "The API is answering with 5xx.");
    this.alarm(
      "UpstreamFailures",
      failures,
      FAILURES_TO_ALARM,
      "The tablebase server is failing or refusing requests.",
    );
    this.alarm("Throttled", throttled, REFUSALS_TO_ALARM, "Users are being throttled. See the setting throttles.");
    this.alarm(
      "OverBudget",
      own("overBudget"),
      FAILURES_TO_ALARM,
      "Metered work is refused. See the setting dailyBudget.",
    );
    this.alarm("OutOfInstances", outOfInstances, FAILURES_TO_ALARM, "Raise Lambda's quota of concurrent executions.");
    const graph = (title: string, left: IMetric[]) => new GraphWidget({ title, left, width: 8 });
    new Dashboard(this, "Dashboard").addWidgets(
      graph("Requests", [stage.metricCount(), stage.metricClientError(), serverErrors]),
      graph(
        "Answers by source",
        SOURCES.map((source) => own(source)),
      ),
      graph(
        "Function time, p99",
        Object.entries(functions).map(([label, fn]) => fn.metricDuration({ label, statistic: "p99" })),
      ),
      graph("Upstream latency", [own("upstreamLatency", "p50"), own("upstreamLatency", "p99")]),
      graph("Refused requests", [throttled, own("overBudget"), own("overShare"), outOfInstances]),
      graph("Metered work, in millionths of a dollar", [own("spending")]),
      graph("Failures", [own("upstreamFailures"), own("upstreamRateLimits"), own("refusals"), own("cacheFailures")]),
    );

    addCostAlarm(this, this.topic, monthlyBudget, readsS3);
  }

  /** HTTP APIs have no metric of their own for this. A 429 that no handler gave is the throttle's. */
  private countThrottled(logGroup: ILogGroup, metricsService: string): Metric {
    return new MetricFilter(this, "ThrottledRequests", {
      logGroup,
      filterPattern: FilterPattern.literal('{ $.status = "429" && $.handler != "429" }'),
      metricNamespace: `${METRICS_NAMESPACE}/${metricsService}`,
      metricName: "Throttled",
    }).metric({ statistic: "Sum", period: PERIOD });
  }

  private alarm(id: string, metric: IMetric, threshold: number, alarmDescription: string): void {
    const alarm = new Alarm(this, id, {
      metric,
      alarmDescription,
      threshold,
      evaluationPeriods: 1,
      treatMissingData: TreatMissingData.NOT_BREACHING,
    });
    alarm.addAlarmAction(new SnsAction(this.topic));
  }
}
