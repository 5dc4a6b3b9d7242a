import type { APIGatewayProxyEventV2 } from "aws-lambda";

interface Authorizer {
  readonly jwt?: { readonly claims?: { readonly sub?: string } };
  readonly iam?: { readonly userArn?: string };
}

const IPV6_GROUPS = 8;

/** Whose share of the budget a request uses. Only what the gateway vouches for counts, and so no header does. */
export function callerOf({ requestContext }: APIGatewayProxyEventV2): string {
  const { jwt, iam } = (requestContext as { authorizer?: Authorizer }).authorizer ?? {};
  const identity = jwt?.claims?.sub ?? iam?.userArn;
  return identity ? `identity ${identity}` : `address ${networkOf(requestContext.http.sourceIp)}`;
}

/** One IPv6 subscriber has all the addresses that share their first half. */
function networkOf(address: string): string {
  if (address.includes(".")) return address;
  const [head = [], tail = []] = address.split("::").map((part) => part.split(":").filter(Boolean));
  const groups = [...head, ...Array<string>(IPV6_GROUPS - head.length - tail.length).fill("0"), ...tail];
  return groups
    .slice(0, IPV6_GROUPS / 2)
    .map((group) => Number.parseInt(group, 16))
    .join(":");
}
