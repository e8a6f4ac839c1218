// What the build puts before the scripts of the workers.

declare const wasm_bindgen: {
  initSync(given: { module: WebAssembly.Module }): unknown;
  reply(request: string): string | undefined;
  unpack(packed: Uint8Array): Uint8Array<ArrayBuffer>;
  hand_over(): void;
  take_over(document: Uint8Array): void;
};

declare const SITE: { version: string; first: string[]; later: string[] };
