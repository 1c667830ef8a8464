import { unescape as percentDecode } from 'node:querystring';
import { getProxyForUrl } from 'proxy-from-env';
import { UsageError } from '../../../common/errors.js';

/** The proxy that HTTP_PROXY, HTTPS_PROXY, ALL_PROXY and NO_PROXY choose for an address. */
export function proxyFor(url: URL): URL | undefined {
  const address = getProxyForUrl(url.origin);
  if (!address) return undefined;
  if (!URL.canParse(address)) throw new UsageError('HTTP_PROXY or HTTPS_PROXY is not a URL.');
  const proxy = new URL(address);
  if (!/^https?:$/.test(proxy.protocol)) {
    const kind = proxy.protocol.startsWith('socks') ? 'a SOCKS proxy' : 'not an HTTP proxy';
    const variable = url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
    throw new UsageError(
      `${proxy.protocol}//${proxy.host} is ${kind}, and only HTTP proxies are supported. ` +
        `Name one in ${variable}, or set NO_PROXY=${url.hostname}.`,
    );
  }
  // The agents throw on a bare "%", which a URL may hold.
  proxy.username = encodeURIComponent(percentDecode(proxy.username));
  proxy.password = encodeURIComponent(percentDecode(proxy.password));
  return proxy;
}
