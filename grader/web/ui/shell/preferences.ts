// The browser's own storage, which may be full or switched off.

export function recall(key: string): string | undefined {
  try {
    return localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function recallAll(prefix: string): string[] {
  try {
    return Object.entries(localStorage).flatMap(([key, value]) =>
      key.startsWith(prefix) ? value : [],
    );
  } catch {
    return [];
  }
}

/** Says whether it worked. Without a value, it forgets. */
export function remember(key: string, value?: string): boolean {
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}
