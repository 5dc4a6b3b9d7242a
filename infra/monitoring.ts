import { Duration, Stack } from "aws-cdk-lib";
import type { HttpStage } from "aws-cdk-lib/aws-apigatewayv2";
import { CfnBudget } from "aws-cdk-lib/aws-budgets";
import { Dashboard, GraphWidget, Metric, TreatMissingData } from "aws-cdk-lib/aws-cloudwatch";
import { SnsAction } from "aws-cdk-lib/aws-cloudwatch-actions";
import { PolicyStatement, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import { Topic } from "aws-cdk-lib/aws-sns";
import { EmailSubscription } from "aws-cdk-lib/aws-sns-subscriptions";
import { Construct } from "constructs";
import { SOURCES } from "../lib/analysis/tablebase.ts";
import { METRICS, METRICS_DIMENSION, METRICS_NAMESPACE } from "../lib/http/request-log.ts";

interface MonitoringProps {
  readonly stage: HttpStage;
  readonly functions: Record<string, IFunction>;
  readonly metricsService: string;
  readonly alarmEmail: string | undefined;
  readonly monthlyBudget: number;
  readonly readsS3: boolean;
}

const PERIOD = Duration.minutes(5);
const FAILURES_TO_ALARM = 5;
const BILLED_SERVICES = [
  "AWS Lambda",
  "Amazon API Gateway",
  "Amazon DynamoDB",
  "AmazonCloudWatch",
  "AWS Data Transfer",
];

/** A dashboard, and alarms on errors and on cost that all go to one topic. */
export class Monitoring extends Construct {
  readonly topic: Topic;

  constructor(
    scope: Construct,
    id: string,
    { stage, functions, metricsService, alarmEmail, monthlyBudget, readsS3 }: MonitoringProps,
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
    this.alarm("ServerErrors", serverErrors, "The API is answering with 5xx.");
    this.alarm("UpstreamFailures", own("upstreamFailures"), "The tablebase server is failing or refusing requests.");
    const graph = (title: string, left: Metric[]) => new GraphWidget({ title, left, width: 8 });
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
      graph("Trouble", [own("upstreamFailures"), own("upstreamRateLimits"), own("refusals"), own("cacheFailures")]),
    );

    new CfnBudget(this, "Budget", {
      budget: {
        budgetType: "COST",
        timeUnit: "MONTHLY",
        budgetLimit: { amount: monthlyBudget, unit: "USD" },
        costFilters: { Service: readsS3 ? [...BILLED_SERVICES, "Amazon Simple Storage Service"] : BILLED_SERVICES },
      },
      notificationsWithSubscribers: ["ACTUAL", "FORECASTED"].map((notificationType) => ({
        notification: {
          notificationType,
          comparisonOperator: "GREATER_THAN",
          threshold: 100,
          thresholdType: "PERCENTAGE",
        },
        subscribers: [{ subscriptionType: "SNS", address: this.topic.topicArn }],
      })),
    }).node.addDependency(this.topic);
  }

  private alarm(id: string, metric: Metric, alarmDescription: string): void {
    const alarm = metric.createAlarm(this, id, {
      alarmDescription,
      threshold: FAILURES_TO_ALARM,
      evaluationPeriods: 1,
      treatMissingData: TreatMissingData.NOT_BREACHING,
    });
    alarm.addAlarmAction(new SnsAction(this.topic));
  }
}
