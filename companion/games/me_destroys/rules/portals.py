"""Portals closing, and their guns recharging."""

from companion.games.me_destroys.model.state import Portal, Unit
from companion.games.me_destroys.rules.context import BoardContext


def close_portal(play: BoardContext, portal: Portal, how: str) -> None:
    play.state["portals"].remove(portal)
    play.tell("portal_closed", "OFF", f"{portal['caster']}'s portal {how}", "stop")


def collapse_portals(play: BoardContext, hostile: bool) -> None:
    for portal in [p for p in play.state["portals"] if p["hostile"] == hostile]:
        close_portal(play, portal, "collapses")


def announce_recharge(play: BoardContext, unit: Unit) -> None:
    if "recharged" in unit and unit["recharged"] <= play.state["round"]:
        del unit["recharged"]
        play.tell("recharged", "OK", f"{unit['name']}'s portal gun is recharged", "success")
