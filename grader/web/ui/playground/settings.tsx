import type { VNode } from "preact";
import type { Customers } from "../../../../fixtures/acme/customers.ts";
import { ALL_FAULTS, API_FAULTS, type Fault } from "../../../../fixtures/acme/faults.ts";
import type { Plan } from "../../../../fixtures/acme/support-types.ts";
import type { Step } from "../../../course/course.ts";
import {
  CUSTOMERS,
  isAboutAcme,
  PLANS,
  type Settings,
} from "../../../services/conversation/settings.ts";
import { faultsFor } from "../../../services/playground/faults.ts";
import { ask, playground } from "../shell/connection.ts";
import { attempt } from "../shell/messages.tsx";
import { setup } from "../shell/setup.ts";

export const customers = setup.customers;

/** They are kept with the conversation. The page shows them at once, so that a second change builds on the first. */
export function change(some: Partial<Settings>): Promise<void> {
  return attempt(async () => {
    const state = playground.value;
    if (!state) return;
    const settings = { ...state.settings, ...some };
    playground.value = { ...state, settings };
    await ask("changeSettings", settings).catch((error) => {
      playground.value = state;
      throw error;
    });
  });
}

export function SettingsBar({ step, settings }: { step: Step; settings: Settings }): VNode {
  const isAcme = isAboutAcme(step);
  const { customer, plan, faults } = settings;
  const chooseCustomer = (name: keyof Customers): Promise<void> =>
    change({ customer: name, plan: customers[name].plan });
  // One that is on is always listed, so that it can be switched off.
  const offered = [...new Set([...faultsFor(step), ...faults])].filter(
    (fault) => !(setup.isLive && fault in API_FAULTS),
  );
  const toggle = (fault: Fault): Promise<void> =>
    change({
      faults: faults.includes(fault)
        ? faults.filter((other) => other !== fault)
        : [...faults, fault],
    });
  return (
    <>
      <select
        aria-label="Customer"
        title="Who is logged in. Another customer gets a new conversation."
        hidden={!isAcme}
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
        hidden={!isAcme}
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
        hidden={offered.length === 0}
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
