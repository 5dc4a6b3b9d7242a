import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

// No test may reach the real tablebase server, a real AWS account or the user's own tables.
const env = {
  TABLEBASE_URL: "off",
  TABLES_PATH: fileURLToPath(new URL("test/events", import.meta.url)),
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true",
  CDK_DISABLE_CLI_TELEMETRY: "true",
  CDK_DISABLE_VERSION_CHECK: "true",
};
const common = { env, testTimeout: 120_000, hookTimeout: 120_000, restoreMocks: true };

export default defineConfig({
  test: {
    projects: [
      { test: { ...common, name: "unit", include: ["test/**/*.test.ts"], exclude: ["test/web/**"] } },
      { test: { ...common, name: "browser", include: ["test/web/*.test.ts"] } },
    ],
  },
});
