import * as budget from "./06-sessions/budget.ts";
import * as desk from "./06-sessions/desk.ts";
import * as otherStores from "./06-sessions/other-stores.ts";
import * as store from "./06-sessions/store.ts";

export const wrong = [...store.wrong, ...otherStores.wrong, ...budget.wrong, ...desk.wrong];
export const right = [...store.right, ...otherStores.right, ...budget.right, ...desk.right];
