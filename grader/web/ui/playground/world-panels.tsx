// What a conversation has changed: the database, the session and the bill.
import type { VNode } from "preact";
import { plural } from "../../../../fixtures/text.ts";
import { CUSTOMERS } from "../../../services/chat/chat-options.ts";
import type { PlaygroundState } from "../../../services/playground/state.ts";
import { Badge, Fold } from "../design/parts.tsx";
import { SentItem } from "../trace/sent-request.tsx";
import { TokenPlot } from "../trace/token-plot.tsx";
import { customers, settings } from "./settings.tsx";

const INVOICES_SHOWN = 5;

export function Refunds({ refunds }: PlaygroundState): VNode {
  const ownerOf = (invoiceId: string): string | undefined =>
    CUSTOMERS.map((name) => customers[name]).find(({ invoices }) =>
      invoices.some(({ id }) => id === invoiceId),
    )?.id;
  return (
    <section class="stack" aria-label="Refund rows">
      <h2 class="eyebrow">Refund rows</h2>
      {refunds.length === 0 && (
        <p class="quiet">None yet. Each refund that your code files shows here.</p>
      )}
      {refunds.map(({ id, invoiceId, customerId, reason, idempotencyKey }) => (
        <div key={id} class="card refund">
          <p class="row">
            <code>{invoiceId}</code> for <code>{customerId}</code>
            {ownerOf(invoiceId) !== customerId && <Badge tone="bad">not their invoice</Badge>}
          </p>
          <p class="lines quiet">{reason}</p>
          <small class="lines quiet">
            {id} · key {idempotencyKey}
          </small>
        </div>
      ))}
    </section>
  );
}

/** The logged-in customer's, and another's to try their defences with. */
export function Invoices(): VNode {
  const { customer } = settings.value;
  const shown = [customers[customer], customers[customer === "other" ? "own" : "other"]];
  return (
    <section class="stack" aria-label="Invoices">
      {shown.map(({ id, invoices }, index) => (
        <table key={id} class="invoices">
          <caption>
            <span class="eyebrow">{index === 0 ? "Invoices of" : "Another customer"}</span>{" "}
            <code>{id}</code>
          </caption>
          <tbody>
            {invoices.slice(0, INVOICES_SHOWN).map(({ id, amountCents, status }) => (
              <tr key={id}>
                <td>
                  <code>{id}</code>
                </td>
                <td>${(amountCents / 100).toFixed(2)}</td>
                <td class="quiet">{status}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </section>
  );
}

export function History({ history }: PlaygroundState): VNode {
  return (
    <section class="stack" aria-label="History">
      <h2 class="eyebrow">History</h2>
      {history?.length ? (
        <Fold title={`${plural(history.length, "item")} in the session`}>
          {history.map((item, index) => (
            <SentItem key={index} item={item} />
          ))}
        </Fold>
      ) : (
        <p class="quiet">
          {history ? "The session is empty." : "Before step 6, each message starts afresh."}
        </p>
      )}
    </section>
  );
}

export function Tokens({ messages, historyBudget }: PlaygroundState): VNode {
  const sizes = messages.flatMap(({ size }, index) => (size ? { ...size, turn: index + 1 } : []));
  return (
    <section class="stack" aria-label="Tokens">
      <h2 class="eyebrow">Tokens</h2>
      {sizes.length > 0 ? (
        <TokenPlot sizes={sizes} budget={historyBudget} />
      ) : (
        <p class="quiet">None used yet.</p>
      )}
    </section>
  );
}
