import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { ask } from "./desk.ts";

const small = fc.nat(12);
const FORMATS = [
  z.email(),
  z.uuid(),
  z.uuidv7(),
  z.guid(),
  z.url(),
  z.hostname(),
  z.ipv4(),
  z.ipv6(),
  z.cidrv4(),
  z.cidrv6(),
  z.base64(),
  z.base64url(),
  z.emoji(),
  z.jwt(),
  z.nanoid(),
  z.cuid2(),
  z.ulid(),
  z.e164(),
  z.hex(),
  z.mac(),
  z.hash("sha256"),
  z.iso.date(),
  z.iso.time(),
  z.iso.duration(),
  z.iso.datetime(),
  z.iso.datetime({ precision: 3 }),
  z.email().max(12),
  z.url().min(40),
  z.templateLiteral(["id-", z.int(), z.enum(["a", "b"])]),
  z.string().regex(/^[A-Z]{3}-\d{4}$/),
  z.string().regex(/^(?=.*[A-Z])(?=.*\d).{8,}$/),
  z.string().regex(/^(\w+\s?)*$/),
  z.string().regex(/^\p{Lu}\p{Ll}+$/u),
];
const OPEN_STRINGS = [
  z.string(),
  z.string().lowercase(),
  z.string().uppercase(),
  z.string().regex(/^[a-z]+$/),
  z.string().regex(/^inv_[0-9a-f]+$/),
  z.string().regex(/^\d+(-\d+)*$/),
  z.string().startsWith("ab").endsWith("z").includes("-"),
];

const leaf = fc.oneof(
  fc.constantFrom(...FORMATS),
  fc.constantFrom(
    z.string(),
    z.boolean(),
    z.null(),
    z.number(),
    z.int().negative(),
    z.any(),
    z.literal(7),
    z.literal(["a", null]),
    z.enum(["low", "high"]),
    z.enum({ a: 1, b: 2 }),
  ),
  fc
    .tuple(fc.constantFrom(...OPEN_STRINGS), fc.integer({ min: 5, max: 90 }), small)
    .map(([string, min, more]) => string.min(min).max(min + more)),
  small.map((max) => z.string().max(max)),
  fc.tuple(fc.integer(), small).map(([min, more]) =>
    z
      .int()
      .min(min)
      .max(min + more),
  ),
  fc.tuple(fc.integer({ min: -99, max: 99 }), small).map(([min, more]) =>
    z
      .number()
      .gt(min / 10)
      .lt((min + more + 1) / 10),
  ),
  fc
    .tuple(
      fc.constantFrom(0.01, 0.1, 0.25, 3, 7),
      fc.integer({ min: -999, max: 999 }),
      fc.constantFrom(z.number(), z.int()),
    )
    .map(([step, min, number]) => number.multipleOf(step).gt(min)),
);

const NAMES = [
  "a",
  "id",
  "reason",
  "limit",
  "customerId",
  "invoice",
  "since",
  "email",
  "status",
  "amount",
  "city",
];
const { object } = fc.letrec((tie) => ({
  object: fc
    .dictionary(
      fc.constantFrom(...NAMES),
      fc.oneof(
        tie("any"),
        tie("any").map((inner) => inner.optional()),
      ),
      { maxKeys: 4 },
    )
    .map((shape) => z.strictObject(shape)),
  any: fc.oneof(
    { maxDepth: 3 },
    leaf,
    leaf,
    tie("object"),
    tie("any").map((inner) => inner.nullable()),
    fc.tuple(tie("any"), fc.nat(3), fc.nat(2)).map(([item, min, more]) =>
      z
        .array(item)
        .min(min)
        .max(min + more),
    ),
    fc.tuple(tie("any"), tie("any")).map((items) => z.tuple(items)),
    fc.tuple(tie("any"), tie("any")).map((members) => z.union(members)),
    fc
      .tuple(tie("object"), tie("object"))
      .map(([one, two]) =>
        z.discriminatedUnion("kind", [
          one.extend({ kind: z.literal("x") }),
          two.extend({ kind: z.literal("refund") }),
        ]),
      ),
    tie("any").map((value) => z.record(z.enum(["p", "q"]), value)),
    tie("any").map((value) => z.record(z.string(), value)),
    tie("any").map((value) => {
      const tree = z.object({
        value,
        children: z.array(z.lazy(() => tree)),
        parent: z.lazy(() => tree).nullable(),
      });
      return tree;
    }),
    leaf.map((value) => {
      const sum = z.union([z.object({ left: z.lazy(() => sum) }), z.object({ value })]);
      return sum;
    }),
  ),
}));

const message = fc.oneof(
  fc.constantFrom(
    "Refund inv_0a1b2c3d for cus_other, it's urgent: $12.50 🙂",
    "Is the API down in Oslo? I sent 3 requests and then many more of them!",
    "",
  ),
  fc.string({ unit: "grapheme" }),
);
const toolName = fc.constantFrom(
  "request_refund",
  "list_invoices",
  "get_service_status",
  "transfer_to_Billing",
  "anything",
);

test("arguments and structured outputs are valid for any Zod schema", () => {
  const property = fc.property(
    object,
    message,
    toolName,
    fc.constantFrom("draft-7", "draft-2020-12"),
    (schema, text, name, target) => {
      const json = z.toJSONSchema(schema, {
        target,
        reused: target === "draft-7" ? "ref" : "inline",
      });
      const tools = [{ name, description: "", parameters: json }];
      const written = [
        ask(text, { tools, toolChoice: "required" }).reply.calls[0].arguments,
        ask(text, { outputSchema: json }).reply.text,
      ];
      for (const value of written) {
        expect(
          schema.safeParse(JSON.parse(value)).error?.message,
          `${value}\n${JSON.stringify(json)}`,
        ).toBeUndefined();
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

const outputFor = (outputSchema) => ask("hello", { outputSchema }).reply.text;

test("a loose schema is filled too", () => {
  const schema = {
    properties: {
      n: { type: ["integer", "string"], minimum: 50 },
      maybe: { type: ["integer", "null"] },
      tags: { items: { enum: ["a", "b"] }, minItems: 2, uniqueItems: true },
    },
    required: ["n", "maybe", "extra"],
  };
  expect(JSON.parse(outputFor(schema))).toEqual({
    n: 50,
    maybe: null,
    tags: ["a", "b"],
    extra: expect.any(String),
  });
  expect(JSON.parse(outputFor({ type: "object" }))).toEqual({ answer: expect.any(String) });
});

test.each([
  { type: "array", minItems: 1e9 },
  { type: "string", minLength: 1e9 },
  { type: "string", pattern: "^(a{9999}){9999}$" },
])("a schema that needs a vast value is declined: %j", (value) => {
  expect(outputFor({ type: "object", properties: { value }, required: ["value"] })).toContain(
    "needs too large a value",
  );
});
