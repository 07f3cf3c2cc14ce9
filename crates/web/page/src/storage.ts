// What the visitor has typed, played and chosen, kept in the browser. A tab prefers its own copy to that of another tab.

const PREFIX = "idastar ";

/** All that this page has kept, also where the browser has refused it. */
const kept = new Map<string, unknown>();

/** A browser may refuse a store, or have no room in it. The page then works on without it. */
function withEachStore<T>(use: (store: Storage) => T): T[] {
  return (["sessionStorage", "localStorage"] as const).flatMap((name) => {
    try {
      return [use(window[name])];
    } catch {
      return [];
    }
  });
}

export function recall<T = string>(key: string): T | undefined {
  if (kept.has(key)) return (kept.get(key) as T | null) ?? undefined;
  const values = withEachStore((store) => JSON.parse(store.getItem(PREFIX + key) ?? "null") as T | null);
  return values.find((value) => value !== null) ?? undefined;
}

export function keep(key: string, value: unknown): void {
  kept.set(key, value);
  withEachStore((store) => store.setItem(PREFIX + key, JSON.stringify(value)));
}
