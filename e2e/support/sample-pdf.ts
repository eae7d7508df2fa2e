import { PDFDocument } from "pdf-lib";

/** A page for each text. An empty one gives a page with only a drawing, as a scan has. */
export async function pdfOf(pages: string[], alter?: (pdf: PDFDocument) => void) {
  const pdf = await PDFDocument.create();
  for (const text of pages) {
    const page = pdf.addPage();
    if (text) page.drawText(text, { x: 50, y: 700, size: 12 });
    else page.drawRectangle({ width: 100, height: 100 });
  }
  alter?.(pdf);
  return Buffer.from(await pdf.save({ useObjectStreams: false }));
}
