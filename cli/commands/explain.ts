import { checksNamed } from '../../harness/runner/validate.js';
import { CHECKS } from '../../suites/index.js';
import { describeCheck } from '../../suites/reference.js';

export function explain(id: string | undefined): void {
  if (id === undefined) {
    const width = Math.max(...CHECKS.map((check) => check.id.length));
    const lines = CHECKS.map((check) => `${check.id.padEnd(width)}  ${check.requirement}`);
    process.stdout.write(`${lines.join('\n')}\n\nFor one of them: mcp-pagecheck explain walk/terminates\n`);
    return;
  }
  const sections = checksNamed(CHECKS, [id]).map((check) => {
    const fields = describeCheck(check).map(([label, text]) => `  ${label.padEnd(10)}${text}`);
    return [check.id, `  ${check.requirement}`, '', ...fields, `  ${'See'.padEnd(10)}${check.basis.url}`].join('\n');
  });
  process.stdout.write(`${sections.join('\n\n')}\n`);
}
