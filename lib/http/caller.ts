// Identifies the caller whose share of the budget a request uses. Callers can forge headers, so only what the gateway
// has checked counts: a signed-in identity, or else the network address.

import type { APIGatewayProxyEventV2 } from "aws-lambda";
import ipaddr from "ipaddr.js";

interface Authorizer {
  readonly jwt?: { readonly claims?: { readonly sub?: string } };
  readonly iam?: { readonly userArn?: string; readonly cognitoIdentity?: { readonly identityId?: string } | null };
}

export function callerOf({ requestContext }: APIGatewayProxyEventV2): string {
  const { jwt, iam } = (requestContext as { authorizer?: Authorizer }).authorizer ?? {};
  // All users of a Cognito identity pool have the same `userArn`, so their identity comes first.
  const identity = jwt?.claims?.sub ?? iam?.cognitoIdentity?.identityId ?? iam?.userArn;
  return identity ? `identity ${identity}` : `address ${networkOf(requestContext.http.sourceIp)}`;
}

/** An IPv6 subscriber owns a whole /64 network, which is the first four groups of an address. */
export function networkOf(sourceIp: string): string {
  if (!ipaddr.isValid(sourceIp)) return sourceIp;
  const address = ipaddr.process(sourceIp);
  return "parts" in address ? address.parts.slice(0, 4).join(":") : address.toString();
}
