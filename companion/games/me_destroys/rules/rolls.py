"""The rolls that both modes make in the same way: shots, scatter and damage."""

from bisect import bisect_left
from typing import NamedTuple

from companion.engine.prompts import Option
from companion.games.me_destroys.model.wording import amount_badge, dice_formula
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules.context import GRENADE_CM, GRENADE_HOUR, BoardContext
from companion.text.messages import joined, labelled, msg, msg_in, plural, sentences, with_notes

COVER = 2
FURTHEST_MOVE = 10  # cm that are offered with a shot
ESCAPE_DIE, ESCAPE_BONUS = 10, 5


class Amount(NamedTuple):
    """Damage or healing, and how it was rolled."""

    total: int
    working: str = ""  # for the log, such as "D10+5: 7+5"
    sum: str = ""  # for the screen, such as "7+5". A lone die is drawn, and needs no words

    def explained(self) -> str:
        return with_notes(str(self.total), [self.working])

    def beside(self, text: str, cause: str = "") -> str:
        return with_notes(text, [self.sum or cause])

    def briefly(self, cause: str = "") -> str:
        return self.beside(str(self.total), cause)


def roll_amount(
    play: BoardContext, die: int, bonus: int, purpose: str, subject: str = ""
) -> Amount:
    if not die:
        return Amount(max(0, bonus))
    result = play.roll(die, purpose, subject)
    added = f"{result}{bonus:+}" if bonus else ""
    working = labelled(dice_formula(die, bonus), added or str(result))
    return Amount(max(0, result + bonus), working, added)


def show_damage(play: BoardContext, victim: str, damage: Amount) -> None:
    """For a figure whose HP the table keeps."""
    text = damage.beside(
        plural(
            damage.total, "{name} takes {count} damage", "{name} takes {count} damage", name=victim
        )
    )
    play.show(amount_badge("-", damage.total), text)


def range_bands(world: World) -> list[tuple[str, str, int]]:
    """Each one's id and name, and what a shot needs in it."""
    limits = sorted(world.house.range_limits)
    bands = [msg("Up to {cm} cm", cm=cm) for cm in limits] + [msg("Over {cm} cm", cm=limits[-1])]
    needs = world.house.range_needs
    return [
        (f"band{number}", band, need)
        for number, (band, need) in enumerate(zip(bands, needs, strict=True), 1)
    ]


def band_name(world: World, band: int) -> str:
    """For the middle of a line."""
    limits = sorted(world.house.range_limits)
    if band < len(limits):
        return msg("up to {cm} cm", cm=limits[band])
    return msg("over {cm} cm", cm=limits[-1])


def band_at(world: World, distance: float) -> int:
    return bisect_left(world.house.range_limits, distance)


def range_choices(world: World) -> list[tuple[Option, int]]:
    """Each leads to its band, counted from 0."""
    return [
        (Option(key, msg("{range}: needs {need}", range=name, need=need)), band)
        for band, (key, name, need) in enumerate(range_bands(world))
    ]


def neighbouring_first(world: World, band: int) -> list[int]:
    """Every band, by how likely it is to follow this one. Figures mostly close in."""
    return sorted(range(len(world.house.range_needs)), key=lambda other: abs(other - band))


def ask_cover(play: BoardContext, shooter: bool = False, target: bool = False) -> tuple[bool, bool]:
    """Whether the shooter is in cover, and whether the target is."""
    covers = {
        (False, False): Option("none", msg_in("who is in cover", "Neither")),
        (False, True): Option("target", msg("The target: -{modifier}", modifier=COVER)),
        (True, False): Option("shooter", msg("The shooter: +{modifier}", modifier=COVER)),
        (True, True): Option("both", msg_in("who is in cover", "Both")),
    }
    choices = [(option, cover) for cover, option in covers.items()]
    return play.choose("cover", msg("Who is in cover?"), choices, covers[shooter, target].id)


def aim(moved: int, shooter_covered: bool, target_covered: bool) -> list[tuple[int, str]]:
    return [
        (-moved, msg_in("modifier to hit", "moved")),
        (COVER * shooter_covered, msg_in("modifier to hit", "in cover")),
        (-COVER * target_covered, msg_in("modifier to hit", "target in cover")),
    ]


def accuracy_label(change: int) -> str:
    # Translators: a change to accuracy, such as "+1 ACU".
    return msg("{change} ACU", change=f"{change:+}")


def spelled_out(modifiers: list[tuple[int, str]]) -> str:
    return joined(" ", (with_notes(f"{change:+}", [why]) for change, why in modifiers if change))


def _hits(world: World, face: int, bonus: int, needs: int) -> bool:
    if world.house.natural_rolls and face in (1, 10):
        return face == 10
    return face + bonus >= needs


def percent_to_hit(world: World, band: int, bonus: int) -> int:
    needs = world.house.range_needs[band]
    fewest, most = (1, 9) if world.house.natural_rolls else (0, 10)
    return 10 * min(max(11 - needs + bonus, fewest), most)


class Parties(NamedTuple):
    """Who is in a shot, by name."""

    shooter: str
    target: str  # empty when nobody is tracked
    hostile: bool  # the shooter
    short_names: tuple[str, str] | None = None


def _outcome(parties: Parties, hit: bool) -> str:
    name, target = parties.shooter, parties.target
    if not target:
        return (
            msg("{name} shoots: hit.", name=name) if hit else msg("{name} shoots: miss.", name=name)
        )
    if hit:
        return msg("{name} shoots at {target}: hit.", name=name, target=target)
    return msg("{name} shoots at {target}: miss.", name=name, target=target)


def roll_to_hit(
    play: BoardContext, parties: Parties, band: int, modifiers: list[tuple[int, str]]
) -> bool:
    result, needs = (
        play.roll(10, msg_in("what a die is rolled for", "To hit")),
        play.house.range_needs[band],
    )
    total = result + sum(change for change, _ in modifiers)
    hit = _hits(play, result, total - result, needs)
    terms = spelled_out(modifiers)
    rolled = (
        joined(" ", (str(result), terms, f"= {total}"))
        if terms
        else msg("Rolled {result}", result=result)
    )
    if hit == (total >= needs):
        # Translators: such as "Rolled 4, needs 5", or "6 -2 (moved) = 4, needs 5".
        working = msg("{rolled}, needs {need}", rolled=rolled, need=needs)
    else:
        working = msg(
            "{rolled}, needs {need}, but a natural {result}",
            rolled=rolled,
            need=needs,
            result=result,
        )
    play.log("shot", sentences([_outcome(parties, hit), working]), "hit" if hit else "miss")
    play.shown["working"] = working
    if not hit:
        name, target = parties.short_names or parties[:2]
        play.show(
            "X",
            msg("{name} misses {target}", name=name, target=target)
            if target
            else msg("{name} misses", name=name),
            "shot",
        )
    play.count("enemy_shots" if parties.hostile else "player_shots")
    if hit:
        play.count("enemy_hits" if parties.hostile else "player_hits")
    return hit


def scatter_grenade(play: BoardContext, thing: str) -> tuple[int, int]:
    """Returns the hour and the cm."""
    working: list[str] = []
    hour = play.roll_aside(GRENADE_HOUR, working)
    distance = play.roll_aside(GRENADE_CM, working) - 2
    # Translators: the thing is a grenade or a portal, such as "Rick 1's portal".
    caption = msg("{thing} drifts", thing=thing)
    if distance < 0 and play.house.backward_scatter:
        hour, distance = (hour + 5) % 12 + 1, -distance
        caption = msg("{thing} bounces back", thing=thing)
    text = msg(
        "{thing} lands {distance} cm toward {hour} o'clock",
        thing=thing,
        distance=distance,
        hour=hour,
    )
    if distance <= 0:
        distance = 0
        text = caption = msg("{thing} lands on target", thing=thing)
    # Translators: 2 is taken off the die that was rolled for the distance.
    play.log("grenade", with_notes(text, [*working, msg("less 2")]), "blast")
    play.shown["clock"] = (hour, distance, caption, None)
    return hour, distance


def scatter_portal(play: BoardContext, thing: str) -> tuple[int, int, int]:
    """Returns the hour, the cm and the facing. The clock face shows each die as it fell."""
    working: list[str] = []
    hour = play.roll_for_log(12, msg_in("what a die is rolled for", "Direction"), working)
    distance = play.roll_for_log(4, msg_in("what a die is rolled for", "Distance"), working)
    facing = play.roll_for_log(12, msg_in("what a die is rolled for", "Facing"), working)
    text = msg(
        "{thing} opens {distance} cm toward {hour} o'clock, facing {facing} o'clock",
        thing=thing,
        distance=distance,
        hour=hour,
        facing=facing,
    )
    play.log("portal", with_notes(text, working), "portal")
    play.shown["clock"] = (hour, distance, msg("{thing} drifts", thing=thing), facing)
    return hour, distance, facing
