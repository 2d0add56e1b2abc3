"""Godeater's Gadgets, Arcana, advancements and Character Cards.

Names and numbers are the game's own. The descriptions are ours.
"""

from engine.godeater.entries import Entry, Op
from engine.godeater.gods import GODS

COURTS = (
    "Summer: fire-resistant",
    "Winter: mentally protected",
    "Spring: tireless",
    "Autumn: undead",
)

GADGETS = (
    Entry(
        "Fire Oil",
        "Gadget",
        "1-Harm to all nearby, and again next turn to any who stay in the flames.",
        ops=(Op("burn", 1),),
        on="area",
    ),
    Entry(
        "Bomb",
        "Gadget",
        "Needs fire. 2-Harm to all nearby, or 3-Harm to one who smothers it.",
        ops=(Op("harm", 2), Op("smother", 3)),
        on="area",
    ),
    Entry("Blessed Godsblood", "Gadget", "Clears the highest Harm.", ops=(Op("heal"),), on="ally"),
    Entry(
        "Godsblood of the Phoenix",
        "Gadget",
        "Clears all Harm, and changes the drinker's looks or temper.",
        ops=(Op("heal all"),),
        on="ally",
    ),
    Entry(
        "Godsblood of the Threshold",
        "Gadget",
        "Traps, hidden doors, illusions and liars show this encounter.",
        effect=(),
    ),
    Entry(
        "Snakebite",
        "Gadget",
        "The next close attack is at −3. If it hits, the poison soon disables.",
        effect=(Op("penalty", 3, "attack"), Op("poison")),
    ),
    Entry(
        "Arcanotech",
        "Gadget",
        "Sets off some Arcana or other, usually a helpful one.",
        ops=(Op("random arcana", 2),),
    ),
    Entry(
        "Fulguric Touchpaper",
        "Gadget",
        "A metal weapon crackles with lightning for five minutes.",
        effect=(),
    ),
    Entry(
        "Trickster's Compass",
        "Gadget",
        "No gravity this encounter. Ordinary blows do 1-Harm at most.",
        effect=(Op("cap harm", 1),),
        on="scene",
    ),
    Entry(
        "Ephemeral Glass",
        "Gadget",
        "One pool regains 5. Used as a blade, it gives visions instead.",
        ops=(Op("restore one", 5),),
        on="ally",
    ),
    Entry(
        "Sunlight Bauble", "Gadget", "Lights a vast space this encounter.", effect=(), on="scene"
    ),
    Entry(
        "Sublime Marrow",
        "Gadget",
        "Someone unconscious or dying is well until the encounter ends.",
        ops=(Op("mend"),),
        effect=(),
        on="ally",
    ),
    Entry(
        "Resonant Quartz",
        "Gadget",
        "Two holders may swap bodies while each touches their stone.",
        effect=(),
    ),
    Entry("Godsblood of the Qualia", "Gadget", "A prized drug that can break a mind for good."),
    Entry(
        "Godsblood of the Patterner", "Gadget", "One true yes or no, about anything but the future."
    ),
)

ARCANA = (
    Entry(
        "Shroud of Mists",
        "Arcana",
        "Fog spoils attacks both ways, until light or wind ends it.",
        3,
        8,
        effect=(Op("edge", -1, "attack"), Op("edge", 1, "defence"), Op("fog")),
        on="scene",
    ),
    Entry(
        "Agonising Ray",
        "Arcana",
        "1-Harm, and advantage against the target this encounter.",
        2,
        6,
        ops=(Op("harm", 1),),
        effect=(Op("exposed", 1),),
        on="foe",
    ),
    Entry(
        "Cloak of the Chained One",
        "Arcana",
        "One foe takes you for a loyal underling until plainly defied.",
        1,
        10,
        effect=(),
        on="foe",
    ),
    Entry(
        "Scintillating Ghostform",
        "Arcana",
        "Pass through solid things this encounter. Magic still bites.",
        2,
        9,
        effect=(),
    ),
    Entry(
        "Illusory Cloak",
        "Arcana",
        "Look like any humanoid you have seen, this encounter.",
        3,
        7,
        effect=(),
    ),
    Entry(
        "Scorching Beam",
        "Arcana",
        "3-Harm to one target, or a way through a barricade.",
        3,
        11,
        ops=(Op("harm", 3),),
        on="foe",
    ),
    Entry(
        "Tenebrous Eidolon",
        "Arcana",
        "Neither fog nor darkness hides anything from you.",
        2,
        4,
        effect=(Op("see through fog"),),
    ),
    Entry(
        "Alpha-Zettaspore Particle Cannon",
        "Arcana",
        "4-Harm, at the least.",
        1,
        16,
        ops=(Op("harm", 4),),
        on="foe",
    ),
    Entry(
        "Unconscionable Scar",
        "Arcana",
        "Take over an affliction or memory of someone willing or senseless.",
        2,
        7,
        ops=(Op("take affliction"),),
        on="ally",
    ),
    Entry(
        "None Shall Stop My Rampage!",
        "Arcana",
        "Shrug off whatever would stop you, even death, and rage.",
        2,
        9,
        ops=(Op("cancel hit", 1),),
        effect=(),
    ),
    Entry(
        "Clotho's Eyes",
        "Arcana",
        "See what ties each person to others, this encounter.",
        2,
        10,
        effect=(),
    ),
    Entry(
        "Tyrant's Crown",
        "Arcana",
        "Your demands seem fair. Another Presence roll routs the weak-willed.",
        2,
        12,
        effect=(),
    ),
)

ADVANCEMENTS = (
    Entry(
        "Expert",
        "Advancement",
        "One Expertise rises by 1, to 2 at most.",
        ops=(Op("expertise", 1),),
        repeats=True,
    ),
    Entry("Shadow", "Advancement", "Once well hidden, you are all but impossible to find."),
    Entry(
        "Weaponmaster",
        "Advancement",
        "+1 Harm with your favoured weapon.",
        ops=(Op("more harm", 1),),
    ),
    Entry(
        "Bastion",
        "Advancement",
        "Attacks do 1 less Harm to you, but never less than 1.",
        ops=(Op("less harm", 1),),
    ),
    Entry("Infiltrator", "Advancement", "Given tools, few locks or alarms stop you."),
    Entry(
        "Sage",
        "Advancement",
        "Outside a fight, someone regains 3 points. You can diagnose afflictions.",
        3,
        ops=(Op("restore", 3),),
        on="ally",
    ),
    Entry(
        "Second Wind",
        "Advancement",
        "Regain 5 points and heal one level of Harm, without an action.",
        1,
        ops=(Op("restore", 5), Op("ease")),
    ),
    Entry("Knowledge", "Advancement", "You are learned in two broad subjects.", repeats=True),
    Entry(
        "Familiar",
        "Advancement",
        "A God's small creature scouts for you. If killed, it is back next day.",
        detail=tuple(GODS),
    ),
    Entry("Ritualist", "Advancement", "One freeform feat of your power, as the GM allows.", 1),
    Entry(
        "Invocation", "Advancement", "A small lasting gift that is no use in a fight.", repeats=True
    ),
)

CARD_ABILITIES = (
    Entry(
        "Courts of the Shiide",
        "Ability",
        "Your court gives you a tag.",
        card="Shiide",
        core=True,
        detail=COURTS,
    ),
    Entry(
        "Remember the World",
        "Ability",
        "About 100 m² turns into an echo of lost Ildathach.",
        1,
        effect=(),
        on="scene",
        card="Shiide",
    ),
    Entry(
        "Fairest Of Them All",
        "Ability",
        "You are too beautiful to strike: attackers have disadvantage.",
        1,
        effect=(Op("edge", 1, "defence"),),
        card="Shiide",
    ),
    Entry(
        "Divine Duty",
        "Ability",
        "Ask your God for an omen. You sense others who can.",
        3,
        card="God-Touched",
        core=True,
        detail=tuple(GODS),
    ),
    Entry(
        "Hierarch",
        "Ability",
        "Your God's own Arcana. It takes no slot and cannot be lost.",
        2,
        8,
        card="God-Touched",
    ),
    Entry(
        "Miracle",
        "Ability",
        "Your God does something great, if not quite what you asked.",
        1,
        card="God-Touched",
    ),
    Entry(
        "Hardlight Halo",
        "Ability",
        "Instead of 3-Harm, shrink to your emitter and regrow in a day.",
        ops=(Op("halo", 1),),
        card="Vitruvian",
        core=True,
    ),
    Entry(
        "Matrix Integration",
        "Ability",
        "Be worn as armour. Your host may roll with your abilities.",
        ops=(Op("lend abilities"),),
        card="Vitruvian",
    ),
    Entry(
        "Memetic Surgeon",
        "Ability",
        "Given time and calm, rewrite a willing mind.",
        card="Vitruvian",
    ),
)

CATALOGUE = GADGETS + ARCANA + ADVANCEMENTS + CARD_ABILITIES
