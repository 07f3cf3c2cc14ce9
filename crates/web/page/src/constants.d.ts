// What build.ts fills in.

declare const WORKER: string;
/** In base 64. */
declare const GZIPPED_MODULE: string;
declare const SHIPPED: { name: string; definition: string; board: string }[];
