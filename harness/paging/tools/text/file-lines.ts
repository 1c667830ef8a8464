import type { Content, Layout } from '../layout.js';
import type { Sample } from '../probe.js';
import type { ToolResult } from '../result.js';

const numbersIn = ({ frame }: Content): number[] => (frame.match(/\d{1,15}/g) ?? []).map(Number);

/**
 * A page of one blank line looks just like a page past the end of the file. Only a number in the frame that
 * has counted the lines of every sample can tell them apart. Without one, the page is taken for empty.
 */
export function withBlankPages(layout: Layout, samples: Sample[]): Layout {
  const contents = samples.map((sample) => layout.split(sample));
  const counter = numbersIn(contents[0] as Content).findIndex((_, n) =>
    contents.every((content) => numbersIn(content)[n] === content.items.length),
  );
  function split(result: ToolResult): Content {
    const content = layout.split(result);
    const isBlank = result.text.trim() === content.frame.trim();
    return isBlank ? { ...content, items: content.items.slice(0, numbersIn(content)[counter] ?? 0) } : content;
  }
  // Equal lines are natural in a file.
  return { ...layout, mayRepeat: true, split };
}
