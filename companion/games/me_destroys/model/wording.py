"""Short labels that the log and the screens share."""

from companion.games.me_destroys.model.names import short_name as short_name
from companion.games.me_destroys.model.scenario import Character
from companion.games.me_destroys.model.state import Unit
from companion.text.messages import commas, msg, msg_in, with_notes

LONGEST_BADGE = 3


def with_conditions(text: str, unit: Unit) -> str:
    return with_notes(text, [held["name"] for held in unit.get("conditions", ())])


def hp_label(hp: int | str) -> str:
    return msg("{hp} HP", hp=hp)


def dice_formula(die: int, bonus: int = 0) -> str:
    if not die:
        return str(bonus)
    # Translators: a die, such as "D6" or "D6+2". The bonus has its sign, or is empty.
    return msg_in("die", "D{sides}{bonus}", sides=die, bonus=f"{bonus:+}" if bonus else "")


def amount_badge(sign: str, amount: int) -> str:
    return f"{sign}{amount}" if amount < 100 else sign


def stat_line(stats: Character, move: int) -> str:
    melee, hack = stats["melee"], stats["hack"]
    return commas(
        [
            # Translators: short for movement, in cm, and the number of actions.
            msg("MV {move}, ACT {actions}", move=move, actions=stats["actions"]),
            msg("melee {die}", die=dice_formula(melee)) if melee else msg("no melee"),
            msg("hack {die}", die=dice_formula(hack)) if hack else msg("no hack"),
        ]
    )
