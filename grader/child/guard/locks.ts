// A locked property keeps its value for the grader. A learner's code that replaces it still gets
// its own replacement, so a polyfill or a wrapper works for the code that it was written for.
import { callerTest } from "./caller.ts";

type Key = string | symbol;
type Replace = (descriptor: PropertyDescriptor) => void;

export interface Owner {
  /** As source code names it: "Array.prototype". */
  name: string;
  object: object;
  /** Told whenever a property of it is replaced, with that property's full name. */
  onReplace(name: string): void;
}

const { defineProperty, getOwnPropertyDescriptor, ownKeys, apply } = Reflect;

export class Locks {
  readonly #owners = new Map<object, Owner & { locked: Map<Key, Replace> }>();
  readonly #isCalledByLearner = callerTest();

  /** `defineProperty` would throw for a locked property, so from now on it replaces one. */
  constructor() {
    const replaced = (object: object, key: PropertyKey, descriptor: PropertyDescriptor): boolean =>
      this.#owners.has(object) && this.#replace(object, key as Key, descriptor);
    const { defineProperty: defineOrThrow, defineProperties } = Object;
    Reflect.defineProperty = (object, key, descriptor) =>
      replaced(object, key, descriptor) || defineProperty(object, key, descriptor);
    Object.defineProperty = (object, key, descriptor) =>
      replaced(object as object, key, descriptor) ? object : defineOrThrow(object, key, descriptor);
    Object.defineProperties = (object, all) => {
      if (!this.#owners.has(object as object)) return defineProperties(object, all);
      for (const key of ownKeys(all)) Object.defineProperty(object, key, Reflect.get(all, key));
      return object;
    };
  }

  /** Locks these properties, or else every method and getter. */
  lock(owner: Owner, keys: Key[] = behaviourOf(owner.object)): void {
    const locked = this.#owners.get(owner.object)?.locked ?? new Map();
    this.#owners.set(owner.object, { ...owner, locked });
    for (const key of keys) this.#lock(owner, key);
  }

  /** Locks a property at a new value, which a learner's code never sees. */
  lockUnseen(owner: Owner, key: Key, value: unknown): void {
    const seen = Reflect.get(owner.object, key);
    this.lock(owner, []);
    defineProperty(owner.object, key, { value, configurable: true });
    this.#lock(owner, key, { value: seen });
  }

  /** Takes a property that has been added for a replacement of nothing. */
  hide(object: object, key: Key): void {
    const added = getOwnPropertyDescriptor(object, key);
    if (added?.configurable && Reflect.deleteProperty(object, key))
      this.#replace(object, key, added);
  }

  #replace(object: object, key: Key, descriptor: PropertyDescriptor): boolean {
    const owner = this.#owners.get(object);
    if (!owner) return false;
    // A new property does no harm, unless it covers an inherited one or every object inherits it.
    const covers = key in object && !Object.hasOwn(object, key);
    const isEverywhere = object === Object.prototype && !Object.hasOwn(object, key);
    if (covers || isEverywhere) this.#lock(owner, key);
    const replace = owner.locked.get(key);
    replace?.(descriptor);
    return replace !== undefined;
  }

  #lock({ name, object, onReplace }: Owner, key: Key, replacement?: PropertyDescriptor): void {
    const own = getOwnPropertyDescriptor(object, key);
    const getter = own?.set ? undefined : own?.get;
    const value: unknown = getter ? undefined : Reflect.get(object, key);
    const isCalledByLearner = this.#isCalledByLearner;

    function get(this: unknown): unknown {
      if (replacement && isCalledByLearner(get)) {
        return replacement.get ? apply(replacement.get, this, []) : replacement.value;
      }
      return getter ? apply(getter, this, []) : value;
    }
    const assign = (receiver: object, given: unknown): void => {
      const plain = { value: given, writable: true, enumerable: true, configurable: true };
      // An assignment to anything that inherits the property comes here too.
      if (!this.#replace(receiver, key, plain) && Object(receiver) === receiver)
        defineProperty(receiver, key, plain);
    };
    function set(this: object, given: unknown): void {
      assign(this, given);
    }

    const enumerable = own?.enumerable ?? false;
    const accessor = { __proto__: null, get, set, enumerable, configurable: false };
    if (!defineProperty(object, key, accessor)) return;
    this.#owners.get(object)?.locked.set(key, (descriptor) => {
      if (!descriptor.get && !Object.hasOwn(descriptor, "value")) return;
      replacement = { value: descriptor.value, get: descriptor.get };
      onReplace(typeof key === "symbol" ? `${name}[${key.description}]` : `${name}.${key}`);
    });
  }
}

/** Node reads these as plain values, and the last at a time when running a getter would crash it. */
const LEFT_ALONE: Key[] = ["constructor", "prepareStackTrace", "_readHostObject"];

function behaviourOf(object: object): Key[] {
  return ownKeys(object).filter((key) => {
    const { value, get, set, configurable } = getOwnPropertyDescriptor(object, key) ?? {};
    const isBehaviour = typeof value === "function" || (get && !set);
    return configurable && isBehaviour && !LEFT_ALONE.includes(key);
  });
}
