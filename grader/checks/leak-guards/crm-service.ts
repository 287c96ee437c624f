import { HttpResponse, http } from "msw";
import type { World } from "../../toolbox/index.ts";

const CRM = "https://crm.example.com/customers/:customerId";

export interface Crm {
  summary: string;
  tickets: string[];
}

/** The CRM that the lab's two tools call. It reads `crm` at each request. */
export function serveCrm(world: World, crm: Crm = { summary: "", tickets: [] }): Crm {
  world.handlers.push(
    http.get(`${CRM}/summary`, () => HttpResponse.text(crm.summary)),
    http.post(`${CRM}/tickets`, async ({ request }) =>
      HttpResponse.text(`Ticket ${crm.tickets.push(await request.text())} is open.`),
    ),
  );
  return crm;
}
