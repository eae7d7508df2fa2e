export interface ModelFile {
  path: string;
  bytes: number;
  sha256: string;
}

/** A BERT-style model on a Hugging Face hub, pinned to its bytes. */
export interface LocalModel {
  name: string;
  revision: string;
  files: [tokenizer: ModelFile, weights: ModelFile];
}

export const LOCAL_MODEL: LocalModel = {
  name: "Xenova/all-MiniLM-L6-v2",
  revision: "751bff37182d3f1213fa05d7196b954e230abad9",
  files: [
    {
      path: "tokenizer.json",
      bytes: 711_661,
      sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    },
    {
      path: "onnx/model_quantized.onnx",
      bytes: 22_972_370,
      sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    },
  ],
};
