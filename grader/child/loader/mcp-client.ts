// The SDK imports this package. A `require` of it would compile in a second, CommonJS copy.
export * from "@modelcontextprotocol/client";
