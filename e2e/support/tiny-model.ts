const VOCABULARY = ["[UNK]", "[CLS]", "[SEP]", "refund", "parcel"];

const varint = (value: number): number[] => (value < 128 ? [value] : [(value % 128) + 128, ...varint(value >> 7)]);

/** A Protocol Buffers message from its fields' numbers and values. */
function message(...fields: [number, number | string | Uint8Array][]): Uint8Array {
  const bytes = fields.flatMap(([field, value]) => {
    if (typeof value === "number") return [field << 3, ...varint(value)];
    const content = Buffer.from(value);
    return [(field << 3) | 2, ...varint(content.length), ...content];
  });
  return Uint8Array.from(bytes);
}

/** A real ONNX model of one node, which looks a token up: "refund" is (1, 0), "parcel" is (0, 1), and others are zero. */
export function tinyModel() {
  const [FLOAT, INT64] = [1, 7];
  const value = (name: string, type: number) => message([1, name], [2, message([1, message([1, type])])]);
  const table = new Uint8Array(Float32Array.of(0, 0, 0, 0, 0, 0, 1, 0, 0, 1).buffer);
  const graph = message(
    [1, message([1, "table"], [1, "input_ids"], [2, "last_hidden_state"], [4, "Gather"])],
    [2, "tiny"],
    [5, message([1, VOCABULARY.length], [1, 2], [2, FLOAT], [8, "table"], [9, table])],
    [11, value("input_ids", INT64)],
    [11, value("attention_mask", INT64)],
    [11, value("token_type_ids", INT64)],
    [12, value("last_hidden_state", FLOAT)],
  );
  const vocab = Object.fromEntries(VOCABULARY.map((token, id) => [token, id]));
  const tokenizer = {
    added_tokens: [],
    normalizer: null,
    decoder: null,
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: { type: "BertProcessing", cls: ["[CLS]", 1], sep: ["[SEP]", 2] },
    model: { type: "WordPiece", unk_token: "[UNK]", continuing_subword_prefix: "##", vocab },
  };
  return {
    "tokenizer.json": Buffer.from(JSON.stringify(tokenizer)),
    "onnx/model.onnx": Buffer.from(message([1, 8], [7, graph], [8, message([2, 13])])),
  };
}
