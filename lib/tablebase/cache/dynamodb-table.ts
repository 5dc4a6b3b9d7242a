// The DynamoDB table's attribute names, which the stack that creates it shares with the clients that fill it.

export const PARTITION_KEY = "id";
export const EXPIRY_ATTRIBUTE = "expiresAt";
