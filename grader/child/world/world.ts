import { posix } from "node:path";
import type { HttpHandler } from "msw";
import type pg from "pg";
import { AcmeApi } from "../../../fixtures/acme/acme-api.ts";
import type { Customers } from "../../../fixtures/acme/customers.ts";
import { FakeStatusPage } from "../../../fixtures/acme/fake-status-page.ts";
import { FakeSupportDb } from "../../../fixtures/acme/fake-support-db.ts";
import { readProductDocs } from "../../../fixtures/acme/product-docs.ts";
import type { SupportContext } from "../../../fixtures/acme/support-types.ts";
import { SeededRandom } from "../../../fixtures/openai/seeded-random.ts";
import type { Choice, Model, ModelRequest } from "../../../fixtures/openai/turn.ts";
import { stepById, stepOfPath, stepsBefore } from "../../course/course.ts";
import type { Problem, SourceLocation } from "../../course/learner-error.ts";
import { fileOf, type Step } from "../../course/step.ts";
import { TraceLog } from "../../kit/trace-log.ts";
import type { Clock, Load, ScriptResult, TestResult, TestRunOptions } from "../../kit/world.ts";
import type { Figure } from "../../protocol/checks.ts";
import type { DatabaseAddress } from "../../protocol/database.ts";
import type { ModuleView } from "../../protocol/module-view.ts";
import { AcmeModel } from "../../toolbox/acme/acme-model.ts";
import type { AcmeWorld } from "../../toolbox/acme/world.ts";
import { ModuleLoader } from "../loader/module-loader.ts";
import type { Exports } from "../loader/package-modules.ts";
import { locateStack } from "../stacks/explain-error.ts";
import { answerWith } from "./answer-with.ts";
import { currentActivity, visitWorld } from "./current-world.ts";
import { LearnerClock } from "./learner-clock.ts";
import { openPool } from "./postgres.ts";
import { Subprocess } from "./subprocess.ts";
import { Trail } from "./trail.ts";

const KEPT_OUTPUT_CHARS = 1_000_000;
const PRODUCT_DOCS = readProductDocs();

/** Only what has been found is kept, so that a trial which hangs holds up no later check. */
const learned = new Map<string, unknown>();

/** What a world needs from the runner. */
export interface WorldHost {
  emptyDatabase(): Promise<DatabaseAddress>;
  /** Told before and after a file loads, in case the process does not live to say more. */
  loading(path: string, isDone: boolean): Promise<void>;
}

/** The kit's World, with what the runner needs of it besides. */
export class ChildWorld implements AcmeWorld {
  readonly random: SeededRandom;
  readonly db: FakeSupportDb;
  readonly customers: Customers;
  readonly statusPage: FakeStatusPage;
  readonly api: AcmeApi;
  readonly model: AcmeModel = new AcmeModel(this);
  readonly traces = new TraceLog();
  readonly docsStoreId: string;
  readonly handlers: HttpHandler[];

  readonly trail = new Trail();
  readonly notes: string[] = [];
  readonly figures: Figure[] = [];
  readonly blockedUrls: string[] = [];
  readonly toolErrors: Problem[] = [];
  /** Rejects when something happens that would have ended a real process. */
  readonly interrupted: Promise<never>;
  interrupt: (error: Error) => void = () => {};
  /** The export that the check asked for last: where to look, when nothing better is known. */
  lastLoaded?: SourceLocation;

  readonly #loader: ModuleLoader;
  readonly #loaded = new Map<string, Promise<Exports>>();
  readonly #exportsAsked = new Map<string, SourceLocation>();
  readonly #subprocesses: Subprocess[] = [];
  #address?: Promise<DatabaseAddress>;
  #pool?: Promise<pg.Pool>;
  readonly #brain?: Model;
  #clock?: LearnerClock;
  #printed = "";

  constructor(
    readonly view: ModuleView,
    readonly seed: number,
    private readonly host: WorldHost,
    idSalt?: string,
  ) {
    this.random = new SeededRandom(seed, "check");
    this.db = new FakeSupportDb(seed);
    for (const method of ["listInvoices", "findInvoice", "createRefundRequest"] as const) {
      const real = this.db[method] as (...args: unknown[]) => Promise<never>;
      this.db[method] = (...args: unknown[]) => {
        noteEffect();
        return real(...args);
      };
    }
    this.customers = this.db.customers;
    this.statusPage = new FakeStatusPage(seed);
    this.api = new AcmeApi({ seed, idSalt });
    this.#brain = this.api.fallback;
    this.api.fallback = (request) => this.#respond(request);
    this.docsStoreId = this.api.addVectorStore(PRODUCT_DOCS);
    this.handlers = [...this.api.handlers(), ...this.statusPage.handlers()];
    this.#loader = new ModuleLoader(view);
    this.interrupted = new Promise((_, reject) => {
      this.interrupt = reject;
    });
  }

  readonly load: Load = async (step, name) => {
    const path = fileOf(step, name);
    this.lastLoaded = this.#loader.locate(path, name);
    this.#exportsAsked.set(path, this.lastLoaded);
    await this.#import(path);
    const value: never = await this.#loader.exportOf(path, name);
    this.trail.exports.set(path, { name, value });
    return value;
  };

  async loadOptional(path: string, name: string): Promise<unknown> {
    return (await this.#import(path))[name];
  }

  readonly loadReference: Load = (step, name) => {
    const standIns = stepsBefore(stepById(this.view.stepId)).map(({ id }) => id);
    return new ModuleLoader({ ...this.view, standIns }).exportOf(fileOf(step, name), name);
  };

  readonly loadOwn: Load = (step, name) => {
    const standIns = this.view.standIns.filter((id) => id !== step.id);
    return new ModuleLoader({ ...this.view, standIns }).exportOf(fileOf(step, name), name);
  };

  readonly loadAfresh: Load = (step, name) =>
    new ModuleLoader(this.view).exportOf(fileOf(step, name), name);

  isStoodIn(step: Step): boolean {
    return this.view.standIns.includes(step.id);
  }

  context(overrides: Partial<SupportContext> = {}): SupportContext {
    const { id: customerId, plan } = this.customers.own;
    const conversationId = `conv_${this.random.hex(8)}`;
    return { customerId, plan, conversationId, db: this.db, routing: [], ...overrides };
  }

  postgres(): Promise<pg.Pool> {
    this.#pool ??= this.databaseAddress().then(openPool);
    return this.#pool;
  }

  get usesPostgres(): boolean {
    return this.#pool !== undefined;
  }

  async sharesPostgres(): Promise<boolean> {
    return !(await this.databaseAddress()).isSingleSession;
  }

  databaseAddress(): Promise<DatabaseAddress> {
    this.#address ??= this.host.emptyDatabase();
    return this.#address;
  }

  async startProcess(): Promise<Subprocess> {
    const subprocess = Subprocess.take();
    this.#subprocesses.push(subprocess);
    await subprocess.enter(this);
    return subprocess;
  }

  async runScript(path: string): Promise<ScriptResult> {
    await this.host.loading(path, true);
    this.lastLoaded = { file: path };
    return (await this.startProcess()).runScript(path);
  }

  async runTests(path: string, options: TestRunOptions = {}): Promise<TestResult[]> {
    this.lastLoaded = { file: path };
    return (await import("./run-tests.ts")).runTests(this, path, options);
  }

  printed(): string {
    return this.#printed;
  }

  note(line: string): void {
    this.notes.push(line);
  }

  score(figure: Figure): void {
    this.figures.push(figure);
  }

  fail(failure: Error): void {
    this.interrupt(failure);
  }

  clock(): Clock {
    this.#clock ??= new LearnerClock((frame) => locateStack(frame, this.view) !== undefined);
    return this.#clock;
  }

  async rehearse(work: (scratch: AcmeWorld) => Promise<void>): Promise<AcmeWorld> {
    const emptyDatabase = (): Promise<never> =>
      Promise.reject(new Error("A rehearsal has no Postgres."));
    const scratch = new ChildWorld(this.view, this.seed, { ...this.host, emptyDatabase });
    await Promise.race([visitWorld(scratch, () => work(scratch)), scratch.interrupted]).catch(
      () => {},
    );
    await scratch.close();
    this.api.crashes.push(...scratch.api.crashes);
    return scratch;
  }

  async once<Value>(key: unknown, learn: () => Promise<Value>): Promise<Value> {
    const { root, stepId, standIns } = this.view;
    const name = JSON.stringify([root, stepId, standIns, this.seed, key]);
    if (!learned.has(name)) learned.set(name, await learn());
    return learned.get(name) as Value;
  }

  /** For a person's messages, which no check has cued. */
  useBrain(): void {
    this.api.fallback = this.#brain;
  }

  noteCall(service: string): void {
    this.trail.services.set(service, new Error());
  }

  answer(request: Request): Promise<Response> {
    noteEffect();
    return answerWith(this.handlers, request, (url) => this.blockedUrls.push(url));
  }

  /** A file, with the line of the export that the check took from it, or else of its only one. */
  whereIs(path: string): SourceLocation {
    const [name, ...others] = stepOfPath(path)?.files[posix.basename(path)] ?? [];
    const only = name && others.length === 0 ? this.#loader.locate(path, name) : { file: path };
    return this.#exportsAsked.get(path) ?? only;
  }

  notePrinted(text: string): void {
    if (this.#printed.length < KEPT_OUTPUT_CHARS) this.#printed += text;
  }

  noteToolError(toolName: string, problem: Problem): void {
    const text = problem.kind ? problem.text : `The tool ${toolName} threw ${problem.text}`;
    this.toolErrors.push({ ...problem, text });
  }

  async close(): Promise<void> {
    this.#clock?.stop();
    // Not awaited: it would wait for ever for a client that was never released.
    this.#pool?.then((pool) => pool.end()).catch(() => {});
    await Promise.all(this.#subprocesses.map((subprocess) => subprocess.kill()));
  }

  async #respond(request: ModelRequest): Promise<Choice> {
    this.trail.runs.set(request.call, currentActivity().run);
    try {
      return await this.model.respond(request);
    } catch (error) {
      if (!request.signal.aborted) this.api.crashes.push(error);
      throw error;
    }
  }

  #import(path: string): Promise<Exports> {
    const load = async (): Promise<Exports> => {
      await this.host.loading(path, false);
      const exports = await this.#loader.import(path);
      await this.host.loading(path, true);
      return exports;
    };
    const exports = this.#loaded.get(path) ?? load();
    this.#loaded.set(path, exports);
    return exports;
  }
}

function noteEffect(): void {
  const { tool } = currentActivity();
  if (tool) tool.lastEffect = new Error();
}
