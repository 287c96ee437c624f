import type { VNode } from "preact";
import type { ClassOverview, ClassStep } from "../../../teach/class/page-data.ts";
import { Empty } from "../design/parts.tsx";
import { NameLink, Section } from "./parts.tsx";

export function CommonFailures({ failures, rows }: ClassOverview): VNode {
  const items = failures.map(({ step, title, checkId, tripped, examples, wording, times }) => (
    <li key={step + title + wording}>
      <span class="count">{tripped}</span>
      <div>
        <h3>
          {step}: {title} {checkId && <code class="quiet">{checkId}</code>}
        </h3>
        <p class="lines wording">
          {times < tripped && <span class="quiet">For {times} of them: </span>}
          {wording}
        </p>
        <p class="quiet">
          {examples.map((rowNumber, index) => [
            index > 0 && ", ",
            <NameLink key={rowNumber} rows={rows} rowNumber={rowNumber} />,
          ])}
          {tripped > examples.length && ` and ${tripped - examples.length} more`}
        </p>
      </div>
    </li>
  ));
  return (
    <Section
      id="failures"
      title="The commonest failures"
      lead="Where submissions first lost marks in a step, and what they were told."
    >
      {items.length > 0 ? (
        <ol class="card ruled failures">{items}</ol>
      ) : (
        <Empty title="No started step lost marks." />
      )}
    </Section>
  );
}

export function PassRates({ steps }: ClassOverview): VNode {
  return (
    <Section
      id="checks"
      title="The pass rate of each check"
      lead="Among the submissions that started the step."
    >
      <div class="rates">
        {steps.map((step) => (
          <StepRates key={step.name} {...step} />
        ))}
      </div>
    </Section>
  );
}

function StepRates({ name, started, checks }: ClassStep): VNode {
  const lines = checks.map(({ id, title, required, passed }) => (
    <tr key={id}>
      <th scope="row" title={id}>
        {title} {!required && <span class="quiet">(stretch)</span>}
      </th>
      <td>
        <progress
          max={started}
          value={passed}
          aria-label={`${passed} of ${started}`}
          title={`${passed} of ${started}`}
        />
      </td>
      <td>{Math.round((100 * passed) / started)}%</td>
    </tr>
  ));
  return (
    <div class="card">
      <h3 class="row">
        {name} <span class="quiet push">{started} started</span>
      </h3>
      {started > 0 && (
        <table>
          <tbody>{lines}</tbody>
        </table>
      )}
    </div>
  );
}
