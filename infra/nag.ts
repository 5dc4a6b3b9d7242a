// Checks the stack with cdk-nag. Synthesis fails on any finding that is not accepted here with a reason.

import { type App, type Stack, Validations } from "aws-cdk-lib";
import { AwsSolutionsChecks } from "cdk-nag";

const ACCEPTED = {
  "AwsSolutions-APIG4":
    "The API is public by design, behind throttles and a budget. The auth setting closes it, preflights aside.",
  "AwsSolutions-L1": "Node 24 is the release that the bundles are meant for. A newer one is a deliberate step.",
  "AwsSolutions-DDB3": "The table is a cache. Everything in it can be fetched again.",
};

export function checkWithNag(app: App, stack: Stack): void {
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  for (const [id, reason] of Object.entries(ACCEPTED)) Validations.of(stack).acknowledge({ id, reason });
}
