"""Addresses and ranges as a sysop types or pastes them."""

import re
from ipaddress import IPv6Address, ip_address, ip_network, summarize_address_range

from axefang.game.players.identity import household
from axefang.share.errors import ShareError

_SHORTEST_PREFIX = {4: 8, 6: 16}
_EXAMPLES = "203.0.113.7, 203.0.113.0/24, 203.0.113.*, 203.0.113.5-203.0.113.9 or 2001:db8::/48"


def networks_in(typed: str) -> list[str]:
    """In the form in which bans store them. One IPv6 address stands for its /64."""
    try:
        networks = [ip_network(each) for each in _parsed("".join(typed.split()))]
    except (ValueError, TypeError):
        raise ShareError(f"{typed!r} is no address or range. Write it like {_EXAMPLES}.") from None
    if any(each.prefixlen < _SHORTEST_PREFIX[each.version] for each in networks):
        raise ShareError(
            f'{typed!r} is much of the Internet. To stop newcomers, set signups = "closed".'
        )
    return [str(each.network_address if each.num_addresses == 1 else each) for each in networks]


def _parsed(text: str) -> list[str]:
    if "-" in text:
        first, _, last = text.partition("-")
        if last.isdecimal():  # 203.0.113.5-9
            last = f"{first.rpartition('.')[0]}.{last}"
        return [*map(str, summarize_address_range(ip_address(first), ip_address(last)))]
    if wild := re.fullmatch(r"((?:[0-9]+\.){1,3})\*(?:\.\*)*", text):
        known = wild[1].split(".")[:-1]
        return [f"{'.'.join([*known, '0', '0', '0'][:4])}/{8 * len(known)}"]
    if "/" in text:
        return [str(ip_network(re.sub(r"%[^/]*", "", text), strict=False))]
    with_port = re.fullmatch(r"\[(.*)\](?::[0-9]+)?|([0-9.]+):[0-9]+", text)
    host = ip_address(with_port[1] or with_port[2] if with_port else text)
    return [household(str(host.ipv4_mapped or host if isinstance(host, IPv6Address) else host))]
