// With `resolveJsonModule`, the compiler would want the schema below `src/`.
declare module '*/inputs.schema.json' {
  const schema: { properties: Record<string, unknown> };
  export default schema;
}
