// Parses one document in a process of its own, because a small file can keep a parser busy for long or fill its memory.
import { Worker } from "node:worker_threads";

/** @type {import("./document-limits").DocumentLimits} */
const limits = JSON.parse(process.argv[2] ?? "");

// A compressed page grows in buffers, which no heap limit counts, while the main thread is busy.
const watch = `if (process.memoryUsage.rss() > ${limits.memoryBytes}) process.kill(process.pid, "SIGKILL")`;
new Worker(`setInterval(() => { ${watch} }, 10)`, { eval: true });

/** @param {"characters" | "pages" | "rows"} unit @param {number} count */
function keepWithin(unit, count) {
  if (count > limits[unit]) throw Object.assign(new Error(unit), { name: "OverLimit" });
}

export const readers = {
  /** The text of each page. @param {Uint8Array} bytes */
  async pdf(bytes) {
    const { getDocumentProxy } = await import("unpdf");
    const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
    keepWithin("pages", pdf.numPages);
    const pages = [];
    let characters = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const { items } = await page.getTextContent();
      const text = items.map((item) => ("str" in item ? item.str + (item.hasEOL ? "\n" : "") : "")).join("");
      page.cleanup();
      characters += text.length;
      keepWithin("characters", characters);
      pages.push(text);
    }
    return pages;
  },

  /** Plain text, in which a NUL and a level begin each heading. @param {string} html */
  async html(html) {
    const { convert } = await import("html-to-text");
    const formatAs = (/** @type {string} */ format, /** @type {string} */ selectors, options = {}) =>
      selectors.split(" ").map((selector) => ({ selector, format, options }));
    const text = convert(html, {
      wordwrap: false,
      limits: { maxInputLength: limits.bytes },
      formatters: {
        title(element, walk, builder) {
          builder.openBlock({ leadingLineBreaks: 2 });
          walk(element.children, builder);
          const blockTransform = (/** @type {string} */ title) =>
            `\0${element.name?.[1]}${title.replaceAll("\0", "").replace(/\s+/g, " ")}`;
          builder.closeBlock({ trailingLineBreaks: 2, blockTransform });
        },
      },
      selectors: [
        ...formatAs("title", "h1 h2 h3 h4 h5 h6"),
        ...formatAs("skip", "head nav script style svg template img hr"),
        ...formatAs("inline", "a"),
        ...formatAs("block", "tr dt dd caption figcaption summary", { leadingLineBreaks: 1, trailingLineBreaks: 1 }),
        ...formatAs("inlineSurround", "td th", { suffix: " | " }),
        // Unmarked, these would run into the text beside them, and 10³ would read 103.
        ...formatAs("inlineSurround", "sup", { prefix: "^(", suffix: ")" }),
        ...formatAs("inlineSurround", "sub", { prefix: "_(", suffix: ")" }),
        ...formatAs("inlineSurround", "del s strike", { prefix: "[struck out: ", suffix: "]" }),
        // Word and wikis wrap each cell's text in a block, which would break up its row.
        ...formatAs("inlineSurround", "td>p th>p td>div th>div", { suffix: " " }),
      ],
    });
    keepWithin("characters", text.length);
    return text.replaceAll("  | ", " | ").replace(/ \| ?$/gm, "");
  },

  /** The rows that are not empty. @param {string} text */
  async table(text) {
    const { parse } = await import("csv-parse/sync");
    const options = {
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      record_delimiter: ["\r\n", "\n", "\r"],
    };
    const table = text.replace(/^sep=.\r?\n/, "");
    // The parser's own `delimiter_auto` fails on any character past ASCII.
    const [delimiter] = ["\t", ";", ",", "|"]
      .map((mark) => {
        const sample = parse(table, { ...options, delimiter: mark, to: 50, skip_records_with_error: true });
        return { mark, evenness: evenness(sample) };
      })
      .sort((a, b) => b.evenness - a.evenness);
    const rows = parse(table, { ...options, delimiter: delimiter?.mark, to: limits.rows + 1 });
    keepWithin("rows", rows.length);
    return rows.flatMap((cells, index) => (cells.some((cell) => cell.trim()) ? { number: index + 1, cells } : []));
  },
};

/** How many rows agree on one number of columns, where there are several. @param {string[][]} rows */
function evenness(rows) {
  const widths = rows.map((row) => row.length).filter((width) => width > 1);
  return Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
}

process.on("disconnect", () => process.exit());
process.on("message", (/** @type {{ format: keyof typeof readers, input: never }} */ { format, input }) => {
  readers[format](input).then(
    (output) => process.send?.({ output }),
    ({ name, message }) => process.send?.({ error: { name, message } }),
  );
});
