// Preloaded into the measured process, whose own peak this is: the server's is not counted.
process.on('exit', () => process.stderr.write(`peak-kilobytes ${process.resourceUsage().maxRSS}\n`));
