// Stands in for Acme's account service. There is nothing to fill in here.

const PRICES = new Map([
  ["free", "$0"],
  ["pro", "$49"],
  ["enterprise", "$1,200"],
]);

const USAGE = new Map([
  ["storage", "37.5 GB of 100 GB"],
  ["bandwidth", "412 GB of 2,000 GB"],
  ["seats", "7 of 15 seats"],
]);

export function priceOf(plan: string): string {
  const price = PRICES.get(plan);
  return price ? `The ${plan} plan costs ${price} a month.` : "There is no such plan.";
}

export function usageOf(resource: string): string {
  const usage = USAGE.get(resource);
  return usage ? `Used ${resource}: ${usage}.` : "There is no such resource.";
}

/** A real service would bill the customer for this. Here nothing is stored. */
export function moveTo(plan: string): string {
  return PRICES.has(plan) ? `The account is now on the ${plan} plan.` : "There is no such plan.";
}
