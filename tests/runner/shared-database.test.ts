import { expect, test } from "vitest";
import { SharedDatabase } from "../../grader/runner/shared-database.ts";

function sharedDatabase() {
  const events = [];
  let started = 0;
  const resources = {
    async takeDatabase() {
      const number = ++started;
      return {
        number,
        empty: async () => events.push(`empty ${number}`),
        stop: async () => events.push(`stop ${number}`),
      };
    },
    returnDatabase: ({ number }) => events.push(`return ${number}`),
  };
  return { events, database: new SharedDatabase(resources) };
}

test("the database is not emptied under the check that has it", async () => {
  const { events, database } = sharedDatabase();
  const [first, second] = [database.takeTurn(), database.takeTurn()];
  await first.address;
  await new Promise(setImmediate);
  events.push("first ends");
  await first.end({ mayBeStuck: false });
  await second.end({ mayBeStuck: false });
  await database.close();
  expect(events).toEqual(["empty 1", "first ends", "empty 1", "return 1"]);
});

test("after an overrun, the next check gets a new database", async () => {
  const { events, database } = sharedDatabase();
  const [first, second] = [database.takeTurn(), database.takeTurn()];
  await first.end({ mayBeStuck: true });
  await second.address;
  expect(events).toEqual(["empty 1", "stop 1", "empty 2"]);
});
