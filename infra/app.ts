// The CDK app that `npx cdk deploy` runs.

import { App } from "aws-cdk-lib";
import { checkWithNag } from "./nag.ts";
import { LucenaStack } from "./stack.ts";

const app = new App();
checkWithNag(app, new LucenaStack(app, app.node.tryGetContext("stackName") ?? "Lucena"));
