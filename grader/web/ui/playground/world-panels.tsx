// What a conversation has changed: the database, the session and the bill.
import type { VNode } from "preact";
import { plural } from "../../../../fixtures/text.ts";
import { CUSTOMERS } from "../../../services/conversation/settings.ts";
import type { PlaygroundState } from "../../../services/playground/state.ts";
import { Badge, Fold, Verbatim } from "../design/parts.tsx";
import { SentItem } from "../trace/sent-request.tsx";
import { TokenPlot } from "../trace/token-plot.tsx";
import { customers } from "./settings.tsx";

const INVOICES_SHOWN = 5;
const UNFOLDED_CHARS = 300;

export function Refunds({ refunds }: PlaygroundState): VNode {
  const ownerOf = (invoiceId: string): string | undefined =>
    CUSTOMERS.map((name) => customers[name]).find(({ invoices }) =>
      invoices.some(({ id }) => id === invoiceId),
    )?.id;
  return (
    <section class="stack" aria-label="Refund rows">
      <h2 class="eyebrow">Refund rows</h2>
      {refunds.length === 0 && (
        <p class="quiet">None yet. When your code creates a refund, it appears here.</p>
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
export function Invoices({ settings: { customer } }: PlaygroundState): VNode {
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

/** What the exercise's own fake services and tables hold. */
export function Tables({ tables }: PlaygroundState): VNode {
  return (
    <>
      {tables.map(({ name, count, rows }) => {
        const shown = rows.map((row, index) => <Verbatim key={index}>{row}</Verbatim>);
        const isShort = rows.join("").length <= UNFOLDED_CHARS;
        const part = count > rows.length ? `The last ${rows.length} of ` : "";
        return (
          <section key={name} class="stack" aria-label={name}>
            <h2 class="eyebrow">{name}</h2>
            {count === 0 && <p class="quiet">No rows.</p>}
            {isShort ? shown : <Fold title={part + plural(count, "row")}>{shown}</Fold>}
          </section>
        );
      })}
    </>
  );
}

export function History({ history }: PlaygroundState): VNode {
  return (
    <section class="stack" aria-label="History">
      <h2 class="eyebrow">History</h2>
      {history.length > 0 ? (
        <Fold title={`${plural(history.length, "item")} in the session`}>
          {history.map((item, index) => (
            <SentItem key={index} item={item} />
          ))}
        </Fold>
      ) : (
        <p class="quiet">The session is empty.</p>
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
