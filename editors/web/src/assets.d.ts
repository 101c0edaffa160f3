// What scripts/build.ts supplies.

/** The texts in docs/examples, by their paths there. */
declare const EXAMPLE_TEXTS: Record<string, string>;

declare module '*.css' {
  const text: string;
  export default text;
}
