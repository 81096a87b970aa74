// What the build provides.

/** Each is deflated, in base64. */
declare module 'explorer:packed' {
  const packed: { tables: Record<string, string>; descriptions: string; zstd: string };
  export default packed;
}

declare module 'explorer:worker' {
  const source: string;
  export default source;
}

declare module '*.hipfb' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module '*.hip' {
  const text: string;
  export default text;
}

/** Only workers have it, and their types cannot be loaded beside those of the DOM. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}
