// Finds the address at which users reach the service, for replies that must name it, such as OpenAPI and previews.

import type { APIGatewayProxyEventV2 } from "aws-lambda";
import { readPublicUrl, readSettings } from "../settings.ts";

/** The `apiId` in the events that `lucena serve` makes. */
export const LOCAL_API_ID = "local";

/**
 * The address with any path prefix and no slash at the end, such as `https://club.example.org/chess`.
 * A local server without `PUBLIC_URL` can only go by the `Host` header.
 */
export function publicUrlOf(event: APIGatewayProxyEventV2): string {
  const { domainName } = event.requestContext;
  const isHost = /^(?:[\w.-]+|\[[\da-f:.]+\])(?::\d+)?$/i.test(domainName);
  return knownPublicUrl(event) ?? `http://${isHost ? domainName : "localhost"}`;
}

/** The address, if it is certain. API Gateway passes on only requests for the API's own domain names. */
export function knownPublicUrl({ requestContext }: APIGatewayProxyEventV2): string | undefined {
  const { publicUrl } = readSettings();
  if (publicUrl !== undefined) return readPublicUrl(publicUrl);
  return requestContext.apiId === LOCAL_API_ID ? undefined : `https://${requestContext.domainName}`;
}
