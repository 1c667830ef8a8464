import { printable } from '../reports/text.js';

/** Shows the OAuth sign-in page. The address is printed too, for machines with no browser. */
export async function openBrowser(url: string): Promise<void> {
  process.stderr.write(`To sign in, open this address:\n${printable(url)}\n`);
  const { spawn } = await import('node:child_process');
  const byPlatform: Partial<Record<NodeJS.Platform, string[]>> = {
    darwin: ['open'],
    win32: ['rundll32', 'url.dll,FileProtocolHandler'],
  };
  const [program = 'xdg-open', ...args] = process.env.BROWSER
    ? [process.env.BROWSER]
    : (byPlatform[process.platform] ?? []);
  spawn(program, [...args, url], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}
