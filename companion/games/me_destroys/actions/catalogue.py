"""Everything that a figure can do, in the order that it is listed."""

from companion.games.me_destroys.actions import combat, movement, portals, tasks

UNIT_ACTIONS = (
    movement.MOVE,
    movement.COVER,
    combat.SHOOT,
    combat.MELEE,
    tasks.HACK,
    tasks.PRESS,
    combat.GRENADE,
    portals.PORTAL_GUN,
    tasks.INJECT,
    tasks.FLATTER,
    tasks.RECRUIT,
    portals.PASSAGE,
    movement.MARKER,
    combat.ESCAPE,
    movement.EXIT,
    tasks.HAND_OVER,
)
