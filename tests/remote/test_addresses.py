"""Which address players are given. The adapters and routing tables are made up, and only loopback is bound."""

import asyncio
import socket
import subprocess
import sys
from functools import partial
from ipaddress import ip_address, ip_interface

import ifaddr
import pytest

from session_tui.remote import network, routes, serving

ADAPTERS = {
    "lo": "127.0.0.1/8 ::1/128",
    "docker0": "172.17.0.1/16 fe80::42/64",
    "eth0": "169.254.7.7/16 10.9.0.2/24 10.0.0.5/24",
    "wlan0": "2001:db8::20/64 192.168.1.20/24",
}
UP, DOWN, REJECTED = 0x3, 0x2, 0x201
WIFI, CABLE = ("wlan0", "192.168.1.1", 600, UP), ("eth0", "10.0.0.1", 100, UP)

MACOS = """Routing tables

Internet:
Destination        Gateway            Flags               Netif Expire
default            link#20            UCSIg             docker0      !
default            192.168.1.1        UGScg               wlan0
default            10.0.0.1           UGScIg               eth0
127                127.0.0.1          UCS                   lo0

Internet6:
Destination        Gateway            Flags               Netif Expire
default            fe80::1%wlan0      UGcg                wlan0
"""
WINDOWS = """IPv4-Routentabelle
Aktive Routen:
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik
          0.0.0.0          0.0.0.0         10.0.0.1         10.0.0.5    281
          0.0.0.0          0.0.0.0   Auf Verbindung     192.168.1.20     35
       172.17.0.0      255.255.0.0   Auf Verbindung       172.17.0.1      5
Ständige Routen:
          0.0.0.0          0.0.0.0       172.17.0.9  Standard
IPv6-Routentabelle
 If Metrik Netzwerkziel             Gateway
  4    291 ::/0                     fe80::1
  1    331 ::1/128                  Auf Verbindung
""".replace("\n", "\r\n")


def adapter(number, name, addresses):
    ips = [
        ifaddr.IP(str(each.ip) if each.version == 4 else (str(each.ip), 0, 0), each.network.prefixlen, name)
        for each in map(ip_interface, addresses.split())
    ]
    return ifaddr.Adapter(name, name, ips, number)


@pytest.fixture
def connect(tmp_path, monkeypatch):
    """Gives the machine these adapters, and these default routes in a table as Linux writes it."""
    monkeypatch.setattr(routes, "LINUX_TABLES", tmp_path)
    monkeypatch.setattr(routes, "default_routes", partial(routes.default_routes, "linux"))
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: True)
    on_loopback = partial(network.listening_socket, "127.0.0.1", 0)
    monkeypatch.setattr(network, "listening_socket", lambda *_: on_loopback())

    def connect(*defaults, adapters=ADAPTERS, ipv6_by=None):
        made = [adapter(number, *each) for number, each in enumerate(adapters.items(), 1)]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)
        rows = ["Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT"]
        rows.append("docker0 000011AC 00000000 0001 0 0 0 0000FFFF 0 0 0")
        for name, gateway, metric, flags in defaults:
            number = int.from_bytes(ip_address(gateway).packed, sys.byteorder)
            rows.append(f"{name} 00000000 {number:08X} {flags:04X} 0 0 {metric} 00000000 0 0 0")
        (tmp_path / "route").write_text("\n".join(rows).replace(" ", "\t") + "\n")
        if ipv6_by:
            anywhere = f"{0:032} 00 {0:032} 00 {0:032}"
            rows = [f"{anywhere} ffffffff 1 0 00200200 lo", f"{anywhere} 00000400 1 0 00000003 {ipv6_by}"]
            (tmp_path / "ipv6_route").write_text("\n".join(rows) + "\n")

    return connect


@pytest.mark.parametrize(
    ("defaults", "address"),
    [
        ([WIFI], "192.168.1.20"),
        ([WIFI, CABLE], "10.0.0.5"),
        ([WIFI, ("eth0", "10.0.0.1", 100, DOWN)], "192.168.1.20"),
        ([WIFI, ("eth0", "0.0.0.0", 100, REJECTED)], "192.168.1.20"),
        ([WIFI, ("gone0", "10.7.0.1", 1, UP)], "192.168.1.20"),
        ([], "10.9.0.2"),
    ],
    ids=["one", "lowest metric and the gateway's subnet", "down", "rejected", "no address", "no route"],
)
def test_the_invite_names_the_default_routes_address_and_never_dockers(hostable, connect, defaults, address):
    connect(*defaults)
    assert hostable.do("invite Mira")["invite"]["command"] == f"ssh -p 2323 mira@{address}"


def test_only_addresses_that_listen_are_given(connect):
    connect(WIFI, ipv6_by="wlan0")
    assert list(network.reach("").others) == ["2001:db8::20", "10.9.0.2", "10.0.0.5", "172.17.0.1"]
    assert list(network.reach("0.0.0.0").others) == ["10.9.0.2", "10.0.0.5", "172.17.0.1"]
    assert (network.reach("::").address, network.reach("::").others) == ("2001:db8::20", {})
    assert (network.reach("10.0.0.5").address, network.reach("10.0.0.5").notes()) == ("10.0.0.5", [])


def test_a_network_with_only_ipv6_comes_before_other_adapters(connect):
    connect(ipv6_by="wlan0")
    assert network.reach("").address == "2001:db8::20"


def test_a_machine_on_no_network_gives_its_name(connect):
    connect(adapters={"lo": "127.0.0.1/8"})
    assert network.reach("").address == socket.gethostname()


@pytest.mark.parametrize(("platform", "table"), [("darwin", MACOS), ("win32", WINDOWS)], ids=["macos", "windows"])
def test_other_systems_tables_are_read(connect, monkeypatch, platform, table):
    connect(adapters=ADAPTERS | {"eth0": "2001:db8:1::5/64 10.0.0.5/24"})
    monkeypatch.setattr(routes, "default_routes", partial(routes.default_routes.func, platform))
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: subprocess.CompletedProcess([], 0, table.encode("cp850")))
    assert (network.reach("").address, network.reach("::").address) == ("192.168.1.20", "2001:db8::20")


def test_a_missing_tool_means_no_routes(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert routes.default_routes("darwin") == []


async def test_host_and_invite_list_the_other_addresses_and_say_that_all_listen(hostable, connect):
    connect(WIFI)
    before = hostable.text("invite Mira")
    assert "172.17.0.1 (docker0)" in before
    assert "Listening" not in before
    for line in ("host", "host", "invite party"):
        text = hostable.text(line)
        assert text.count("Listening on every interface") == 1
        assert text.count("If 192.168.1.20 does not work, this machine is also at 10.9.0.2 (eth0), ") == 1
    await hostable.table.wind_down()


async def test_the_address_follows_a_laptop_to_another_network(hostable, connect):
    connect(WIFI)
    assert "Hosting at 192.168.1.20:" in hostable.text("host")
    connect(CABLE)
    assert hostable.do("invite Mira")["invite"]["command"].endswith("@10.0.0.5")
    assert hostable.table.surroundings.hosting.startswith("10.0.0.5:")
    await hostable.table.wind_down()


async def test_serve_lists_them_too(hostable, connect, monkeypatch):
    connect(WIFI)
    said = asyncio.Queue()
    monkeypatch.setattr(serving, "_STOP_SIGNALS", ())
    monkeypatch.setattr(serving.click, "echo", said.put_nowait)
    server = asyncio.create_task(serving.serve(hostable.table, "", 0, hostable.table.hosting.entrances))
    heading, everywhere, others, *_ = (await asyncio.wait_for(said.get(), 60)).splitlines()
    hostable.table.hosting.stop()
    await server
    assert " at 192.168.1.20:" in heading
    assert "every interface" in everywhere
    assert "172.17.0.1 (docker0)" in others
