"""The 52 cards. Their Nitu words, images and meanings are Bill White's."""

from dataclasses import dataclass

SUITS = {"S": "Tears", "H": "Flames", "C": "Storms", "D": "Stars"}
COURTS = {"J": ("Child", 12), "Q": ("Woman", 14), "K": ("Man", 14), "A": ("Ancient", 16)}
NUMBERS = ("Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten")
RANKS = {str(number): (word, number) for number, word in enumerate(NUMBERS, 2)} | COURTS
HIGHEST_STRENGTH = 16

_TABLE = """
AS  | anaanukreayot | Anuk | Polar Bear | to master or overcome
KS  | uiqekreayot | Ata | Father | to lead, compel, or demand
QS  | arnaqekreayot | Nuvayatok | Bad Weather | to resist or oppose
JS  | nukaqekreayot | Nikapun | Scout | to watch without being seen
10S | arpotekreayot | Siorau apkala | Stolen Treasure | to suffer ill-use or injury; to be wronged
9S  | enekreayot | Taggarik | Darkness | to lose hope; to despair
8S  | ejekreayot | Aiviqota apkala | Two Walruses Battle | to engage in loud or violent effort
7S  | edekreayot | Nektota tingiya | Sea Birds in Flight | to quarrel
6S  | simukreayot | Pangalok | Journey | to travel; to experience change or growth
5S  | arpukreayot | Kipkaot ganaekut | Chill in the Bones | to feel shame, or to know weakness
4S  | huetekreayot | Uppik tingiya | Owl in Flight | to seek solitude
3S  | sekreayot | Nekte otoka | Sea Bird Alight | to harbor resentment
2S  | utekreayot | Uktiukota kibaka | School of Fish | to court or become friends
AH  | anaanonartot | Pinnarak | True Love | to love selflessly
KH  | uiqonartot | Aokuiq | Blood Brother | to swear a great oath or solemn vow
QH  | arnaqonartot | Arnaqeut | Wife | to receive loving advice
JH  | nukaqonartot | Tegoruqun | Messenger | to bring news
10H | arpotonartot | Anagu | Village | to grow up; to have one's proper and due place
9H  | eneonartot | Koiniyok | Feasting | to become satisfied; to be recognized and rewarded
8H  | ejeonartot | Sinaa | Chasm | to spill or abandon
7H  | edeonartot | Ganake onarta | Melting Ice | to possess temporarily
6H  | simonartot | Uyaru | Path | to recall fondly; to look back without regret
5H  | arpuonartot | Siorau ikudla | Small Gift | to receive less than one hoped or deserved
4H  | huetonartot | Minoeganaeku | Frozen in Ice | to fail to act when action is necessary
3H  | sekonartot | Amviq sinnika | Walrus at Rest | to be contented amid plenty
2H  | utonartot | Kadlupayun | Cannibal-Ghoul | to desire, wish, or will; to hunger or lack
AC  | anaanatkonot | Nukaq | Child (Descendant) | to begin, to be born
KC  | uiqatkonot | Uiqeut | Husband | to attend to one's obligations
QC  | arnaqatkonot | Natuiqun | Stranger | to arrive at a new place or be unrecognized
JC  | nukaqatkonot | Angokun | Shaman | to be initiated, to pass into adulthood
10C | arpotatkonot | Okradlakot | Gossip | to be oppressed by the weight of others' expectations
9C  | eneatkonot | Tangmaru | Hunting Camp | to set things in order, as in defense
8C  | ejeatkonot | Mallinok | A Chase | to move with great haste; to fly
7C  | edeatkonot | Okrarota | Council | to engage in debate or discussion
6C  | simatkonot | Utagun | Cliff | to begin a great work or significant task
5C  | arpuatkonot | Aupayu annaka | Leaping Salmon | to pursue strenuously a foolish aim
4C  | huetatkonot | Adlartok | Calm Weather | to come to peaceful and contented mutual agreement
3C  | sekatkonot | Iluoganaek | Hole in the Ice | to have one's efforts produce results
2C  | utatkonot | Mequqohael | Depths of the Sea | to be troubled by the unknowable
AD  | anaanublrot | Qilagaq | White Whale | to celebrate; to feel joy and express it without reservation
KD  | uiqublrot | Sikkit | The Sky | to know or perceive; to understand as a whole or unity
QD  | arnaqublrot | Ama | Mother | to be or to do good; to nurture or nourish
JD  | nukaqublrot | Immeriok | Reflected Image | to meditate or think introspectively
10D | arpotublrot | Ikkume | Hearth | to come home; to be safe and content
9D  | eneublrot | Aksarun ubloer | Starlight | to strive for knowledge or understanding
8D  | ejeublrot | Qisik otoka | Basking Seal | to share
7D  | edeublorot | Ganaku | Ice Floe | to trade, barter, or negotiate
6D  | simublorot | Nalagaq | Orca | to watch for; to be hidden but capable of sudden action
5D  | arpuublorot | Nipetok | Fog | to lose, owe, or be obligated to
4D  | huetublorot | Anokon kibaka | Fish in the Net | to be given or granted
3D  | sekuublorot | Inuksuk | Torchlight | to make or create; to guide or warn
2D  | utublorot | Ekipaku tugrek | Ivory Carving | to tell or reveal
"""  # noqa: E501


@dataclass(frozen=True)
class Motif:
    """One card, and what it means."""

    code: str  # the ordinary card that stands for it
    nitu_name: str
    nitu_image: str
    image: str
    meaning: str

    @property
    def suit(self) -> str:
        return SUITS[self.code[-1]]

    @property
    def name(self) -> str:
        return f"{RANKS[self.code[:-1]][0]} of {self.suit}"

    @property
    def strength(self) -> int:
        return RANKS[self.code[:-1]][1]

    def __str__(self) -> str:
        return f"{self.name} ({self.image}: {self.meaning})"


_ROWS = ([cell.strip() for cell in line.split("|")] for line in _TABLE.strip().splitlines())
CARDS = {row[0]: Motif(*row) for row in _ROWS}
