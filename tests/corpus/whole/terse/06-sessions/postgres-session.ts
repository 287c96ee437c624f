import type { AgentInputItem as I, Session } from "@openai/agents";
import type pg from "pg";

export async function migrate(p: pg.Pool): Promise<void> {
  await p.query(
    `create table if not exists b (n bigint generated always as identity primary key, c text not null, t text not null); create index if not exists b_c on b (c, n)`,
  );
}

export class PostgresSession implements Session {
  #p: pg.Pool;
  #c: string;
  constructor(p: pg.Pool, c: string) {
    this.#p = p;
    this.#c = c;
  }
  getSessionId = async () => this.#c;
  async getItems(k?: number): Promise<I[]> {
    const a: I[] = (
      await this.#p.query("select t from b where c=$1 order by n", [this.#c])
    ).rows.flatMap((r) => JSON.parse(r.t));
    return k == null ? a : a.slice(Math.max(0, a.length - k));
  }
  async addItems(a: I[]) {
    if (a.length)
      await this.#p.query("insert into b (c,t) values ($1,$2)", [this.#c, JSON.stringify(a)]);
  }
  async popItem(): Promise<I | undefined> {
    for (;;) {
      const [r] = (
        await this.#p.query("select n,t from b where c=$1 order by n desc limit 1", [this.#c])
      ).rows;
      if (!r) return;
      const a = JSON.parse(r.t),
        x = a.pop();
      const w = a.length
        ? await this.#p.query("update b set t=$3 where n=$1 and t=$2", [
            r.n,
            r.t,
            JSON.stringify(a),
          ])
        : await this.#p.query("delete from b where n=$1 and t=$2", [r.n, r.t]);
      if (w.rowCount) return x;
    }
  }
  async clearSession() {
    await this.#p.query("delete from b where c=$1", [this.#c]);
  }
}
