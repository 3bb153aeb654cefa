"""Where a shared table listens, and what its links begin with. Nothing here contacts anything."""

from __future__ import annotations

import ipaddress
import re

from zasady import UsageError
from zasady.errors import printable
from zasady.files.extras import need

EVERYWHERE = "0.0.0.0"
_VIRTUAL = re.compile(r"docker|br-|bridge|veth|virbr|vmnet|vmware|vbox|virtual|wsl|u?tun|tap|wg|tailscale|zt|vpn", re.I)
_HOME = ipaddress.ip_network("192.168.0.0/16")
_TUNNEL = re.compile(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?(/[\w.~-]+)*", re.I | re.ASCII)


def checked_address(text: str) -> str:
    try:
        return str(ipaddress.ip_address("127.0.0.1" if text.lower() == "localhost" else text.strip("[]")))
    except ValueError:
        advice = "Put the game before --share, and a port after --port."
        problem = f"--share takes an address of this machine, such as 192.168.1.20, or nothing; not {text!r:.100}."
        raise UsageError(printable(f"{problem} {advice}")) from None


def checked_tunnel(text: str) -> str:
    if not _TUNNEL.fullmatch(base := text.strip().rstrip("/")) or len(base) > 200:
        raise UsageError(printable(f"--tunnel takes the tunnel's address, beginning with https://, not {text!r:.100}."))
    return base


def reachable_at(address: str) -> list[str]:
    """The addresses for a link to a server that listens there, the likeliest first."""
    if not ipaddress.ip_address(address).is_unspecified:
        return [address]
    if address != EVERYWHERE:
        raise UsageError(f"Give --share one IPv6 address of this machine, not {address}.")
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), ipaddress.ip_address(it.ip))
        for adapter in need("web", "--share", "ifaddr").get_adapters()
        for it in adapter.ips
        if it.is_IPv4
    ]
    found.sort(key=lambda it: (it[0], it[1] not in _HOME, not it[1].is_private))
    usable = [str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)]
    if not usable:
        raise UsageError("This machine is on no network. Connect it to one, or for a tunnel give --share 127.0.0.1.")
    return list(dict.fromkeys(usable))


def base_url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
