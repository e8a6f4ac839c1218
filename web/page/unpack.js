// The worker that unpacks one module for `modules.js`. The build puts its module's script, `wasm_bindgen`, before this.

onmessage = (/** @type {MessageEvent<{module: WebAssembly.Module, packed: ArrayBuffer}>} */ { data }) => {
  wasm_bindgen.initSync({ module: data.module });
  const { buffer } = wasm_bindgen.unpack(new Uint8Array(data.packed));
  postMessage(buffer, [buffer]);
};
