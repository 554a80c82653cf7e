// What the build supplies.

/** The script of a worker. */
declare module "#worker" {
  const script: string;
  export default script;
}

/** The engine, packed with xz and written in base64. */
declare module "#packed" {
  const text: string;
  export default text;
}
