// An AWS Budgets alarm on the account's monthly bill. It only warns: lib/quota is what limits the spending.

import { Aws, CfnCondition, Fn } from "aws-cdk-lib";
import { CfnBudget } from "aws-cdk-lib/aws-budgets";
import type { ITopic } from "aws-cdk-lib/aws-sns";
import type { Construct } from "constructs";

const BILLED_SERVICES = [
  "AWS Lambda",
  "Amazon API Gateway",
  "Amazon DynamoDB",
  "AmazonCloudWatch",
  "AWS Data Transfer",
];

/** CloudFormation knows `AWS::Budgets::Budget` only in these, by cfn-lint's schemas. New regions open without it. */
const REGIONS_WITH_BUDGETS = [
  ...["us-east-1", "us-east-2", "us-west-1", "us-west-2", "ca-central-1", "sa-east-1"],
  ...["eu-central-1", "eu-west-1", "eu-west-2", "eu-west-3", "eusc-de-east-1"],
  ...["ap-northeast-1", "ap-northeast-2", "ap-south-1", "ap-southeast-1", "ap-southeast-2"],
  ...["cn-north-1", "cn-northwest-1"],
];

/** Tells the topic when the account's month passes an amount, or is forecast to. */
export function addCostAlarm(scope: Construct, topic: ITopic, monthlyBudget: number, readsS3: boolean): void {
  const budget = new CfnBudget(scope, "Budget", {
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
      subscribers: [{ subscriptionType: "SNS", address: topic.topicArn }],
    })),
  });
  budget.node.addDependency(topic);
  budget.cfnOptions.condition = new CfnCondition(scope, "RegionHasBudgets", {
    expression: Fn.conditionOr(...REGIONS_WITH_BUDGETS.map((region) => Fn.conditionEquals(Aws.REGION, region))),
  });
}
