import type { AcmeApi } from "../../../fixtures/acme/acme-api.ts";
import type { Customers } from "../../../fixtures/acme/customers.ts";
import type { FakeStatusPage } from "../../../fixtures/acme/fake-status-page.ts";
import type { FakeSupportDb } from "../../../fixtures/acme/fake-support-db.ts";
import type { SupportContext } from "../../../fixtures/acme/support-types.ts";
import type { Step } from "../../course/step.ts";
import type { Check } from "../../kit/check.ts";
import type { Load, World } from "../../kit/world.ts";
import type { AcmeModel } from "./acme-model.ts";
import type { SecondProcess } from "./task.ts";

export type AcmeCheck = Check<AcmeWorld>;

/** The kit's world, with Acme's services and the eight steps. */
export interface AcmeWorld extends World {
  readonly api: AcmeApi;
  readonly model: AcmeModel;
  readonly db: FakeSupportDb;
  readonly customers: Customers;
  readonly statusPage: FakeStatusPage;
  /** The vector store that holds the product docs. */
  readonly docsStoreId: string;

  /** An export of an earlier step, with the reference standing in for all of them. */
  loadReference: Load;
  /** An export of an earlier step as the learner has it, even where the reference stands in. */
  loadOwn: Load;
  /** Whether the reference stands in for an earlier step. */
  isStoodIn(step: Step): boolean;

  /** A run's context for the logged-in customer, in a new conversation. */
  context(overrides?: Partial<SupportContext>): SupportContext;
  /** Whether Postgres is a server that may hold other people's tables, in other schemas. */
  sharesPostgres(): Promise<boolean>;
  /** A real second process. Its requests and its SupportDb calls come back to this world. */
  startProcess(): Promise<SecondProcess>;
  /** Does `work` in a new world with a new load of the code, and gives that world. A throw just ends it. */
  rehearse(work: (scratch: AcmeWorld) => Promise<void>): Promise<AcmeWorld>;
  /** Keeps what `learn` finds for the later checks of the same code. The key is plain data. */
  once<Value>(key: unknown, learn: () => Promise<Value>): Promise<Value>;
}
