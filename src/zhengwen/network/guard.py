"""Keeps fetches away from addresses that are not public, unless the user names them."""

from __future__ import annotations

import re
import socket
from collections import deque
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

import httpx

from zhengwen.errors import FetchError, OptionError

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
# A name's owner can change its address between two look-ups, so one public answer stands.
_seen_public: deque[str] = deque(maxlen=1024)


class PrivateAddressError(FetchError):
    """The address is not public, and the user did not name its host."""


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


def resolve(host: str) -> list[str]:
    """The IP addresses of a name; none if it does not resolve."""
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        return []
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if any(map(is_public, addresses)) and host not in _seen_public:
        _seen_public.append(host)
    return addresses


def is_inside(host: str) -> bool:
    """Whether the host is on this machine or on a private network."""
    return bool(resolve(host)) and host not in _seen_public
