/** The table's attribute names, for the stack that creates it and the client that fills it. */
export const PARTITION_KEY = "id";
export const EXPIRY_ATTRIBUTE = "expiresAt";
