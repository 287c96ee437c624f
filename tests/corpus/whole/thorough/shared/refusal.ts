/** An error whose message is written for the customer. */
export class Refusal extends Error {}
