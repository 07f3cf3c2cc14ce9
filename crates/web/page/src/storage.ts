// What the visitor has typed, played and chosen, kept in the browser. A tab prefers its own copy to that of another tab.

const PREFIX = "idastar ";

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
  const values = withEachStore((store) => JSON.parse(store.getItem(PREFIX + key) ?? "null") as T | null);
  return values.find((value) => value !== null) ?? undefined;
}

export function keep(key: string, value: unknown): void {
  withEachStore((store) => store.setItem(PREFIX + key, JSON.stringify(value)));
}
