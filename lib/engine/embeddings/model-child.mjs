// Runs the embedding model in a process of its own: its native code computes without yielding, and may crash.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { Tokenizer } from "@huggingface/tokenizers";

/** @type {typeof import("onnxruntime-common")} The package has no types of its own. */
const onnx = createRequire(import.meta.url)("onnxruntime-node");

/** What the model was trained on. */
const MAX_TOKENS = 256;
const MAX_THREADS = 4;

const [tokenizerFile = "", weightsFile = ""] = process.argv.slice(2);
const tokenizer = new Tokenizer(JSON.parse(readFileSync(tokenizerFile, "utf8")), {});
const loading = onnx.InferenceSession.create(weightsFile, {
  // Half of the processors stay free for requests.
  intraOpNumThreads: Math.min(MAX_THREADS, Math.ceil(availableParallelism() / 2)),
});

/** @param {number[]} values */
const row = (values) => new onnx.Tensor("int64", BigInt64Array.from(values, BigInt), [1, values.length]);

/**
 * The sum of the tokens' vectors. Texts go one at a time, since in a batch a quantised model lets them sway each other.
 * @param {string} text
 */
async function embed(text) {
  const { ids } = tokenizer.encode(text);
  // The last token marks the end.
  ids.splice(MAX_TOKENS - 1, ids.length - MAX_TOKENS);
  const inputs = { input_ids: row(ids), attention_mask: row(ids.map(() => 1)), token_type_ids: row(ids.map(() => 0)) };
  const states = /** @type {Float32Array} */ ((await (await loading).run(inputs)).last_hidden_state?.data);
  const sum = new Float32Array(states.length / ids.length);
  states.forEach((value, at) => {
    sum[at % sum.length] = (sum[at % sum.length] ?? 0) + value;
  });
  return sum;
}

process.on("message", async (/** @type {{ id: number, text: string }} */ { id, text }) => {
  process.send?.({ id, sum: await embed(text) });
});
process.on("disconnect", () => process.exit());
