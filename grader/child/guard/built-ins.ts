// What the checks and the channel are built on. `fetch`, `console`, `Date` and the timers are not:
// they are the learner's to wrap.
import assert from "node:assert";
import { AsyncLocalStorage, AsyncResource } from "node:async_hooks";
import util from "node:util";
import v8 from "node:v8";
import vm from "node:vm";

const { getPrototypeOf } = Object;

export const GLOBALS = {
  Array,
  Atomics,
  BigInt,
  Boolean,
  Buffer,
  Error,
  Function,
  JSON,
  Map,
  Math,
  Number,
  Object,
  Promise,
  Reflect,
  RegExp,
  Set,
  String,
  Symbol,
  Uint8Array,
  WeakMap,
  WeakSet,
  structuredClone,
};

/** By name. */
export function builtIns(): [string, object][] {
  const arrayIterator = getPrototypeOf([].values());
  return withPrototypes({
    ...GLOBALS,
    TypedArray: getPrototypeOf(Uint8Array),
    "Iterator.prototype": getPrototypeOf(arrayIterator),
    "ArrayIterator.prototype": arrayIterator,
    "MapIterator.prototype": getPrototypeOf(new Map().values()),
    "SetIterator.prototype": getPrototypeOf(new Set().values()),
    AsyncLocalStorage,
    AsyncResource,
    assert,
    util,
    "vm.Module": vm.Module,
    "vm.SourceTextModule": vm.SourceTextModule,
  });
}

/** What turns the messages between the runner and this process into bytes, and back. */
export function serialisers(): [string, object][] {
  return withPrototypes({
    "v8.Serializer": v8.Serializer,
    "v8.DefaultSerializer": v8.DefaultSerializer,
    "v8.Deserializer": v8.Deserializer,
    "v8.DefaultDeserializer": v8.DefaultDeserializer,
  });
}

function withPrototypes(named: Record<string, object>): [string, object][] {
  return Object.entries(named).flatMap(([name, object]): [string, object][] => {
    const { prototype } = object as { prototype?: object };
    return prototype
      ? [
          [name, object],
          [`${name}.prototype`, prototype],
        ]
      : [[name, object]];
  });
}
