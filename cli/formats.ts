import type { Report } from '../harness/report/report.js';

interface Format {
  help: string;
  load(): Promise<(report: Report) => string>;
}

/** Each entry becomes a flag, and a key of `reports` in a settings file. */
export const FORMATS = {
  json: { help: 'write the full report as JSON', load: async () => (await import('../reports/json.js')).renderJson },
  html: { help: 'write a page to review', load: async () => (await import('../reports/html/index.js')).renderHtml },
  junit: { help: 'write JUnit XML', load: async () => (await import('../reports/junit.js')).renderJunit },
  markdown: { help: 'write Markdown', load: async () => (await import('../reports/markdown.js')).renderMarkdown },
} satisfies Record<string, Format>;

type FormatName = keyof typeof FORMATS;

/** Where each report goes: a path, or "-" for stdout. */
export type ReportFlags = Partial<Record<FormatName, string>>;

export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];

export function targetsIn(flags: ReportFlags): [FormatName, string][] {
  return FORMAT_NAMES.flatMap((name) =>
    flags[name] === undefined ? [] : [[name, flags[name]] as [FormatName, string]],
  );
}
