// What build.ts fills in.

declare const WORKER: string;
/** In base 64. */
declare const GZIPPED_MODULE: string;
declare const CATALOGUE: import("./protocol").Catalogue;
/** By puzzle, for those that have a definition. */
declare const DEFINITIONS: Record<string, string>;
declare const SHIPPED_BOARDS: Record<string, string>;
