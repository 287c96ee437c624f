import { signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Customers } from "../../../../fixtures/acme/customers.ts";
import { ALL_FAULTS, API_FAULTS, type Fault } from "../../../../fixtures/acme/faults.ts";
import type { Plan } from "../../../../fixtures/acme/support-types.ts";
import { CUSTOMERS, PLANS } from "../../../services/chat/chat-options.ts";
import { setup } from "../shell/setup.ts";

interface Settings {
  customer: keyof Customers;
  plan: Plan;
  faults: Fault[];
}

export const customers = setup.customers;

/** They hold for the next message. */
export const settings = signal<Settings>({ customer: "own", plan: customers.own.plan, faults: [] });

function change(some: Partial<Settings>): void {
  settings.value = { ...settings.value, ...some };
}

export function SettingsBar(): VNode {
  const { customer, plan, faults } = settings.value;
  const chooseCustomer = (name: keyof Customers): void =>
    change({ customer: name, plan: customers[name].plan });
  const offered = (Object.keys(ALL_FAULTS) as Fault[]).filter(
    (fault) => !(setup.isLive && fault in API_FAULTS),
  );
  const toggle = (fault: Fault): void =>
    change({
      faults: faults.includes(fault)
        ? faults.filter((other) => other !== fault)
        : [...faults, fault],
    });
  return (
    <>
      <select
        aria-label="Customer"
        title="Who is logged in"
        value={customer}
        onChange={(event) => chooseCustomer(event.currentTarget.value as keyof Customers)}
      >
        {CUSTOMERS.map((name) => (
          <option key={name} value={name}>
            {customers[name].id}
          </option>
        ))}
      </select>
      <select
        aria-label="Plan"
        title="Their plan"
        value={plan}
        onChange={(event) => change({ plan: event.currentTarget.value as Plan })}
      >
        {PLANS.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <button
        type="button"
        class="button"
        popovertarget="faults"
        data-tone={faults.length > 0 ? "fair" : undefined}
      >
        Faults{faults.length > 0 && `: ${faults.length} on`}
      </button>
      <fieldset id="faults" popover="auto" class="card faults" aria-label="Faults">
        {offered.map((fault) => (
          <label key={fault}>
            <input
              type="checkbox"
              checked={faults.includes(fault)}
              onChange={() => toggle(fault)}
            />
            <code>{fault}</code>
            <span class="quiet">{ALL_FAULTS[fault]}</span>
          </label>
        ))}
      </fieldset>
    </>
  );
}
