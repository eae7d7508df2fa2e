type Passage = { document?: string; place: string; text: string };

/** As plain text, which is how a model gets them. */
export function PassageList({ passages }: { passages: Passage[] }) {
  return (
    <ol aria-label="Passages" className="wrap-anywhere space-y-3">
      {passages.map(({ document, place, text }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: Passages have no identity but their order.
        <li key={index} className="space-y-1 rounded-lg border px-3 py-2.5">
          <p className="text-muted text-xs">
            {document && <span className="mr-2 font-medium text-text">{document}</span>}
            {place}
          </p>
          <p className="whitespace-pre-wrap">{text}</p>
        </li>
      ))}
    </ol>
  );
}
