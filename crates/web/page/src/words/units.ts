// Sizes, as both languages write them.

const UNITS = ["KiB", "MiB", "GiB"];

/** `least` is the word for bytes. */
export function inUnits(bytes: number, least: string): string {
  const power = UNITS.filter((_, index) => bytes >= 1024 ** (index + 1)).length;
  return power === 0 ? `${bytes} ${least}` : `${(bytes / 1024 ** power).toFixed(1)} ${UNITS[power - 1]}`;
}
