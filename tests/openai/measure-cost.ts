// Prints what a request to the fake costs as its history grows: npx tsx tests/openai/measure-cost.ts
import { AcmeApi } from "../../fixtures/acme/acme-api.ts";
import { OPENAI_BASE_URL } from "../../fixtures/openai/api/fake-openai.ts";

const ROUNDS = 41;
const TURNS = [40, 400];

/** Four items a turn. A new `label` makes every text new to the token counter. */
function history(turns, label) {
  return Array.from({ length: turns }, (_, turn) => {
    const [call_id, id] = [`call_${turn}`, `inv_${label}x${turn}`];
    return [
      { role: "user", content: `Please show me invoice ${id}.` },
      { type: "function_call", call_id, name: "list_invoices", arguments: `{"id":"${id}"}` },
      { type: "function_call_output", call_id, output: `[{"id":"${id}","status":"paid"}]` },
      { role: "assistant", content: `Invoice ${id} is paid.` },
    ];
  }).flat();
}

async function millisecondsFor(turns, label) {
  const input = [...history(turns, label), { role: "user", content: "and the second invoice?" }];
  const request = new Request(`${OPENAI_BASE_URL}/responses`, {
    method: "POST",
    headers: { authorization: "Bearer any", "content-type": "application/json" },
    body: JSON.stringify({ model: "gpt-5.6-luna", input }),
  });
  const start = performance.now();
  const response = await new AcmeApi({ seed: 1 }).respond(request);
  if (!response.ok) throw new Error(await response.text());
  return performance.now() - start;
}

const times = TURNS.map(() => []);
for (let round = 0; round < ROUNDS; round++) {
  for (const [index, turns] of TURNS.entries()) {
    times[index].push(await millisecondsFor(turns, `${round}x${turns}`));
  }
}
const medians = times.map((all) => all.toSorted((one, other) => one - other)[(ROUNDS - 1) / 2]);
for (const [index, turns] of TURNS.entries())
  console.log(`${turns} turns: ${medians[index].toFixed(1)} ms`);
console.log(`ratio: ${(medians[1] / medians[0]).toFixed(1)}`);
