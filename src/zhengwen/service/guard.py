"""Keeps fetches away from addresses that are not public, unless the operator names them."""

from __future__ import annotations

import re
import socket
from collections.abc import Callable, Iterable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Any

import httpx

from zhengwen.errors import OptionError
from zhengwen.service.refusals import RefusalError

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# What some Python releases count as global: protocol assignments, tunnels that lead to any
# IPv4 address, a range for documentation, and the address at which Azure's hosts serve a guest.
_NOT_PUBLIC = tuple(
    ip_network(network)
    for network in (
        "192.0.0.0/24",
        "192.88.99.0/24",
        "2001::/23",
        "2002::/16",
        "3fff::/20",
        "168.63.129.16/32",
    )
)
_HOST_NAME = re.compile(r"(?:[a-z0-9_-]+\.)*[a-z_][a-z0-9_-]*")


def is_public(text: str) -> bool:
    """Whether an IP address is one host on the open internet."""
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped or address in _NAT64:
            address = IPv4Address(address.packed[-4:])
        elif address not in _GLOBAL_UNICAST:
            return False
    is_special = address.is_multicast or any(address in network for network in _NOT_PUBLIC)
    return address.is_global and not is_special


class AllowList:
    """Public addresses, and those of the given names, "*.domain" patterns and networks."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        self._networks: list[IPv4Network | IPv6Network] = []
        self._names: set[str] = set()
        for entry in map(str.strip, entries):
            try:
                self._networks.append(ip_network(entry.strip("[]"), strict=False))
            except ValueError:
                self._names.add(_name_pattern(entry))

    def allows(self, host: str, address: str) -> bool:
        host, parsed = host.removesuffix("."), ip_address(address)
        return (
            is_public(address)
            or any(parsed in network for network in self._networks)
            or any(
                host.endswith(name[1:]) if name[0] == "*" else host == name for name in self._names
            )
        )


def _name_pattern(entry: str) -> str:
    """The entry as a request spells it: lower case, and Punycode for other scripts."""
    name = entry.removeprefix("*.")
    try:
        spelled = httpx.URL(scheme="http", host=name.removesuffix(".")).raw_host.decode("ascii")
    except (httpx.InvalidURL, UnicodeError):
        spelled = ""
    if not _HOST_NAME.fullmatch(spelled):
        raise OptionError(
            f"--allow-host {entry!r} is not a name, *.domain, address or network such as "
            "10.0.0.0/8: give it with no scheme, port or path"
        )
    return entry.removesuffix(name) + spelled


class GuardedTransport(httpx.BaseTransport):
    """Resolves a name once and connects to the address that it checked, with no proxy.

    A second look-up could give another answer. Each redirect comes here as a new request.
    """

    def __init__(self, allows: Callable[[str, str], bool]) -> None:
        self._allows = allows
        # Connections are pooled by address, and one name's TLS session must not serve another.
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
        self._direct = httpx.HTTPTransport(limits=limits)

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        host = request.url.raw_host.decode("ascii")
        *others, last = addresses = _resolve(host)
        for address in addresses:
            self._check(address, host)
        for address in others:
            try:
                return self._send(request, host, address)
            except httpx.ConnectError:
                continue
        return self._send(request, host, last)

    def close(self) -> None:
        self._direct.close()

    def _check(self, address: str, host: str) -> None:
        if not self._allows(host, address):
            raise RefusalError(
                "fetch_refused",
                f"the address of {host} is not public: "
                f"the server's operator can allow it with --allow-host {host}",
            )

    def _send(self, request: httpx.Request, host: str, address: str) -> httpx.Response:
        outer_trace = request.extensions.get("trace")

        def trace(event: str, info: dict[str, Any]) -> None:
            if event.endswith(".connect_tcp.complete"):  # and nothing is sent yet
                stream = info["return_value"]
                try:
                    self._check(stream.get_extra_info("server_addr")[0], host)
                except RefusalError:
                    stream.close()
                    raise
            if outer_trace is not None:
                outer_trace(event, info)

        pinned = httpx.Request(
            request.method,
            request.url.copy_with(host=address),
            headers=request.headers,
            stream=request.stream,
            extensions={**request.extensions, "sni_hostname": host, "trace": trace},
        )
        return self._direct.handle_request(pinned)


def _resolve(host: str) -> list[str]:
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise httpx.ConnectError(f"{host} does not resolve: {error}") from None
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))
