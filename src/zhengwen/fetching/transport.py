"""Sends each request to an address that the guard has passed, or by the environment's proxy.

httpx reads the same variables, but one NO_PROXY entry such as `[::1]` makes it refuse them all.
"""

from __future__ import annotations

import re
from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.request import getproxies

import httpx

from zhengwen.errors import OptionError

_WITH_PORT = re.compile(r"(\[.*\]|[^:]*):(\d{1,5})")
_DEFAULT_PORTS = {"http": 80, "https": 443}


class Transport(httpx.BaseTransport):
    """A request's `trust` extension says where it may go. Each redirect is a new request."""

    def __init__(self, use_proxies: bool = True) -> None:
        named = getproxies() if use_proxies else {}
        self._exempt = re.findall(r"[^\s,;\"']+", named.get("no", "").lower())
        schemes = () if "*" in self._exempt else ("http", "https", "all")
        # Connections are pooled by address, and one name's TLS session must not serve another.
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
        try:
            tls = httpx.create_ssl_context()
            self._direct = httpx.HTTPTransport(tls, limits=limits)
            self._proxied = {
                scheme: httpx.HTTPTransport(
                    tls, limits=limits, proxy=proxy if "://" in proxy else f"http://{proxy}"
                )
                for scheme in schemes
                if (proxy := named.get(scheme, "").strip())
            }
        except (ImportError, ValueError, OSError, httpx.InvalidURL) as error:
            raise OptionError(
                f"the environment's proxy or certificate settings cannot be used: {error}"
            ) from None

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        url = request.url
        addresses = request.extensions["trust"].addresses(url)
        proxied = self._proxied.get(url.scheme) or self._proxied.get("all")
        if proxied and not any(is_exempt(url, entry) for entry in self._exempt):
            return proxied.handle_request(request)  # which may know names that we do not
        if not addresses:
            raise httpx.ConnectError(f"{url.host} does not resolve")
        for address in addresses[:-1]:
            with suppress(httpx.ConnectError):
                return self._send(request, address)
        return self._send(request, addresses[-1])

    def _send(self, request: httpx.Request, address: str) -> httpx.Response:
        """To the very address that was checked: a second look-up could give another."""
        pinned = httpx.Request(
            request.method,
            request.url.copy_with(host=address),
            headers=request.headers,
            stream=request.stream,
            extensions={**request.extensions, "sni_hostname": request.url.raw_host.decode()},
        )
        return self._direct.handle_request(pinned)

    def close(self) -> None:
        for transport in (self._direct, *self._proxied.values()):
            transport.close()


def is_exempt(url: httpx.URL, entry: str) -> bool:
    """Whether a NO_PROXY entry covers the URL: a domain, an address or a range, and any port."""
    scheme, _, entry = entry.rpartition("://")
    if scheme not in ("", "all", url.scheme):
        return False
    entry = entry.removesuffix("/")
    if found := _WITH_PORT.fullmatch(entry):
        if int(found[2]) != (url.port or _DEFAULT_PORTS.get(url.scheme)):
            return False
        entry = found[1]
    try:
        return ip_address(url.host) in ip_network(re.sub(r"[\[\]]", "", entry), strict=False)
    except ValueError:
        domain = f".{entry.lstrip('*').strip('.')}"
        hosts = (url.host, url.raw_host.decode())
        return any(f".{host.rstrip('.')}".endswith(domain) for host in hosts)
