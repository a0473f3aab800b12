"""The volley's screen: the last result, the next proposal, and the ways to change it."""

from companion.engine.prompts import Option, Prompt
from companion.engine.view import Callout, Callouts, Panel, Text
from companion.games.me_destroys.actions import proposals, volley
from companion.games.me_destroys.actions.proposals import Proposal
from companion.games.me_destroys.model.wording import short_name
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules import aiming, rolls
from companion.games.me_destroys.rules.aiming import Shot
from companion.games.me_destroys.rules.rolls import band_name
from companion.games.me_destroys.views import panels
from companion.text.messages import commas, labelled, msg, msg_in, plural

_MOST_TARGETS_ON_A_PHONE = 5


def title(world: World, proposal: Proposal) -> str:
    """It names the figure, as an open list hides the proposal on a small screen."""
    return plural(
        len(volley.waiting(world)),
        "Volley: {name}, {count} left",
        "Volley: {name}, {count} left",
        name=short_name(proposal.unit),
    )


def scene(world: World, proposal: Proposal) -> list[Panel]:
    """The dice are not drawn: the result gives them in words, and all must fit one page."""
    result = panels.result_panels(world, with_dice=False)
    if (shot := proposal.shot) is None:
        return [*result, Callouts((Callout(msg_in("badge", "NOW"), proposal.text),))]
    modifiers = aiming.modifiers(world, shot)
    bonus = sum(change for change, _ in modifiers)
    odds = msg("{percent}% to hit", percent=rolls.percent_to_hit(world, shot.band, bonus))
    terms = rolls.spelled_out(modifiers)
    note = Text(labelled(odds, terms) if terms else odds, "note")
    return [*result, Callouts((Callout(msg_in("badge", "NOW"), proposal.text),)), note]


def prompts(world: World, proposal: Proposal) -> tuple[Prompt, Prompt]:
    key, name = proposal.unit["id"], short_name(proposal.unit)
    skip = Option("skip", msg("Skip {name}", name=name), action=volley.skip(key))
    other = Option("other", msg("Another action..."), action=volley.other_action(key))
    options = [other, skip]
    if shot := proposal.shot:
        options = [
            *_other_shots(world, shot),
            *_all_the_rest(world, shot),
            Option(
                "moved", msg("Moved {cm} cm: change...", cm=shot.moved), action=volley.set_move(key)
            ),
            *options,
            Option("cover", msg("Cover..."), action=volley.set_cover(key)),
        ]
    options.append(Option("stop", msg("Stop the volley"), action=volley.stop()))
    return (
        Prompt("fire", "confirm", proposal.verb, guard=True, action=proposal.call),
        Prompt(
            "change",
            "one",
            msg_in("the proposal", "Change"),
            tuple(options),
            default=options[0].id,
            place="hold",
        ),
    )


def _other_shots(world: World, shot: Shot) -> list[Option]:
    """One who has shot before has probably closed in. A newcomer is behind the last shooter."""
    steps = [(-1, "nearer", msg("Fire nearer")), (1, "further", msg("Fire further"))]
    ranges = [
        Option(
            key,
            labelled(label, band_name(world, band)),
            action=proposals.shot_call(shot._replace(band=band)),
        )
        for step, key, label in (steps if "aim" in shot.shooter else reversed(steps))
        if 0 <= (band := shot.band + step) < len(world.house.range_needs)
    ]
    target = Option(
        "target", msg("Target and range..."), action=volley.retarget(shot.shooter["id"])
    )
    if "aim" in shot.shooter:
        return [ranges[0], *_next_target(world, shot), target, *ranges[1:]]
    return [ranges[0], *_next_target(world, shot), *ranges[1:], target]


def _next_target(world: World, shot: Shot) -> list[Option]:
    """The likeliest other target has a row, unless a whole crowd has ignored it so far."""
    others = volley.other_targets(world, shot)
    if not others:
        return []
    other, allies = others[0], world.side(shot.shooter["hostile"])
    aimed_at = {ally["aim"][0] for ally in allies if "aim" in ally}
    if shot.shooter["hostile"] and other["id"] not in aimed_at:
        return []
    band = aiming.likely_band(world, shot.shooter, other)
    label = msg("Fire at {target}, {range}", target=short_name(other), range=band_name(world, band))
    return [Option("turn", label, action=volley.fire_at(shot.shooter["id"], other["id"], band))]


def _all_the_rest(world: World, shot: Shot) -> list[Option]:
    rest = volley.waiting(world)
    if len(rest) < 2:
        return []
    # Translators: all who have yet to shoot fire at this target.
    label = msg(
        "The rest at {target}, {range}",
        target=short_name(shot.target),
        range=band_name(world, shot.band),
    )
    options = [Option("alike", label, action=volley.fire_the_rest(True))]
    if any(tuple(it["aim"]) != (shot.target["id"], shot.band) for it in rest if "aim" in it):
        options.append(
            Option("rest", msg("The rest as they last shot"), action=volley.fire_the_rest(False))
        )
    return options


def for_the_gms_phone(world: World, proposal: Proposal) -> tuple[Prompt, ...]:
    """Another target and range in one touch."""
    if (shot := proposal.shot) is None:
        return ()
    targets = aiming.in_sight(world, shot.shooter)[:_MOST_TARGETS_ON_A_PHONE]
    options = tuple(
        Option(
            f"{target['id']} {key}",
            commas([short_name(target), band_name(world, band)]),
            action=volley.fire_at(shot.shooter["id"], target["id"], band),
        )
        for target in targets
        for band, (key, _, _) in enumerate(rolls.range_bands(world))
    )
    return (Prompt("fire_at", "one", msg("Or fire at"), options, place="phone", display="grid"),)
