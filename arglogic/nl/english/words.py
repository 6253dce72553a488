"""The closed classes of English words, and the lists that license a step from one wording to another."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


BE = word_set("am is are was were be been being")
HAVE = word_set("have has had having")
DO = word_set("do does did")
MODALS = word_set("will would shall can could may might must should")
AUXILIARIES = (BE - {"be", "been", "being"}) | (HAVE - {"having"}) | DO | MODALS
POSSESSIVES = word_set("my your his her its our their")
DETERMINERS = POSSESSIVES | word_set("the a an this these those each every some any no all another")
SUBJECT_PRONOUNS = word_set("i you he she it we they there")
REFLEXIVES = word_set("myself yourself himself herself itself ourselves themselves themself oneself")
PRONOUNS = SUBJECT_PRONOUNS | REFLEXIVES | word_set("me him us them")
RELATIVES = word_set("who whom whose which that where")
PREPOSITIONS = word_set(
    "aboard about above across after against along among around as at before behind below beneath beside between "
    "beyond by despite during for from in inside into near of off on onto outside over per than through throughout "
    "to toward towards under until upon via with within without"
)
PARTICLES = word_set("up down out off on in over away back around along through inside outside by ahead")
QUANTIFIERS = word_set(
    "all every each some any no none most many few several everyone everybody everything someone somebody something "
    "anyone anybody anything nobody nothing whoever whatever"
)
CONJUNCTIONS = word_set(
    "and or nor but if then unless because since so when whenever while whereas although though whether either "
    "neither both except otherwise iff once lest wherever according unlike till"
)
FUNCTION_WORDS = (
    BE | AUXILIARIES | DETERMINERS | PRONOUNS | RELATIVES | PREPOSITIONS | QUANTIFIERS | CONJUNCTIONS
) | word_set("not never only what how why too also therefore thus hence however else")
LOGICAL_WORDS = (QUANTIFIERS - {"some", "any"}) | (CONJUNCTIONS - {"so", "then", "either"}) | word_set("not never only")

_PLACES = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
ORDINALS = {word: place for place, name in enumerate(_PLACES.split(), 1) for word in (name, f"{place}{name[-2:]}")}
UNITS = {
    spelling: unit
    for unit, spellings in {
        "USD": "$ usd dollar dollars buck bucks",
        "EUR": "€ eur euro euros",
        "GBP": "£ gbp",
        "pounds": "pound",  # of money or of weight
        "lb": "lbs",
        "percent": "%",
        "kg": "kgs kilo kilos kilogram kilograms",
        "g": "gram grams",
        "km": "kilometer kilometers kilometre kilometres",
        "m": "meter meters metre metres",
        "cm": "centimeter centimeters centimetre centimetres",
        "mm": "millimeter millimeters millimetre millimetres",
        "litres": "liter liters litre",
        "ml": "milliliter milliliters millilitre millilitres",
        "minutes": "min mins minute",
        "hours": "hr hrs hour",
        "years": "yr yrs year",
        "feet": "ft foot",
        "inches": "inch",
        "ounces": "oz ounce",
        "am": "a.m.",
        "pm": "p.m.",
        **{f"{unit}s": unit for unit in word_set("cent day week month second mile yard degree ton tonne point")},
    }.items()
    for spelling in (unit, *spellings.split())
}
TIMES = word_set(
    "day night week month year morning afternoon evening weekend time hour summer winter spring autumn semester "
    "term monday tuesday wednesday thursday friday saturday sunday today tomorrow tonight yesterday"
)
WEATHER = word_set("rain snow hail drizzle pour thunder sunny rainy cloudy windy foggy stormy snowy freeze") | TIMES
# Said of the weather, and of things too.
WEATHER_OR_THING = word_set(
    "dark light cold hot warm late early dry wet nice cool noon midnight daytime holiday weekday"
)

# Adverbs that add nothing to a statement, and those that mark it as a conclusion.
EMPHASIS = word_set("indeed truly really actually certainly definitely surely obviously clearly undoubtedly also ever")
INFERENTIAL = word_set("therefore thus hence consequently")
# Over these, "and", "or" and "not" may be opened: "now sings or dances" is "now sings or now dances".
TRANSPARENT_ADVERBS = word_set("now currently still already then automatically immediately today")

# What follows these verbs is reported, wished or doubted, and so is not asserted.
ATTITUDES = word_set(
    "admit agree allege announce appear argue ask assume believe bet claim confirm decide deny doubt dream expect "
    "fear feel find forget guess hear hope imagine imply insist know learn mean note pretend promise prove realise "
    "realize reckon remember report require say see seem show state suggest suppose suspect swear tell think "
    "understand warn wish wonder worry write"
)
# One can want a unicorn though there is none, so the objects of these verbs stay closed.
INTENSIONAL = word_set(
    "want need seek look search hunt wish hope wait long ask beg demand require expect imagine prefer owe promise "
    "offer resemble lack miss fear dream draw paint picture plan order deserve avoid prevent forbid ban prohibit "
    "refuse worship believe think seem appear become pretend choose apply qualify aim try intend consider"
)
# These verbs take a plural that means "some": to have wings is to have a wing.
POSSESSION = word_set("have own contain include keep hold carry possess")
# Said of several together, and not of each.
COLLECTIVES = word_set(
    "agree alike apart between among brother classmate colleague collide combine compare compatible connect couple "
    "cousin differ different disagree enemy engaged equal friend gather identical incompatible join married marry "
    "meet mix neighbor neighbour other outnumber overlap pair parallel partner related rival same separate share "
    "sibling similar sister surround team together total twin weigh cost confuse link fight argue kiss match "
    "divorce divorced"
)
# With these verbs, what several do to one thing is done by each.
OF_EACH = word_set(
    "like love hate know see hear attend visit pass fail read speak need want admire fear enjoy take use get"
)
# Said of a kind, and not of its members.
OF_KINDS = word_set(
    "extinct widespread common rare numerous scarce endangered invented evolve exist outnumber abundant"
)
# Subjects that count some share of a class, which first-order logic cannot.
SHARES = word_set("majority minority lot plenty half third quarter part number couple handful bulk rest percent")
# Those that are as true or as false in the progressive: "if it rains" covers "it is raining".
ONGOING = word_set(
    "rain snow hail pour shine blow rise fall drop increase decrease grow climb ring bark sleep burn boil melt "
    "freeze leak flash blink tell lie wear stand sit wait come go live sound cry overheat"
)
STATES = word_set(
    "be believe belong contain cost hate have hold know lack like live love need owe own rule smoke teach want work"
)
# After "is", these say how a thing is, and not what it does.
ADJECTIVES_IN_ING = word_set(
    "amazing amusing annoying appealing boring challenging charming confusing convincing demanding exciting "
    "interesting lacking misleading missing promising rewarding surprising tiring trying willing worrying "
    "outgoing easygoing caring loving living entertaining hardworking outstanding pending"
)

# A red car is red, and is a car.
COLOURS = word_set("red orange yellow green blue purple pink brown black white grey gray golden silver")
INTERSECTIVE = COLOURS | word_set(
    "round square flat striped wooden metal metallic plastic electric digital solid liquid male female pregnant "
    "alive dead ill sick healthy hungry thirsty blind deaf bald asleep awake happy sad angry calm kind honest brave "
    "lazy polite rude friendly shy quiet loud curious gentle cruel greedy loyal famous wet dry clean dirty empty "
    "full open ripe raw fresh rotten sweet sour bitter spicy soft rough smooth sharp shiny furry toxic edible wild "
    "tame prime even odd positive negative valid invalid legal illegal public private free safe active inactive "
    "eligible foreign domestic local international urgent organic nocturnal aquatic mortal immortal rational "
    "diligent hardworking ambitious punctual fragile overdue online adult single vegan vegetarian fluffy cute human "
    "living flying venomous warm-blooded cold-blooded full-time part-time unhappy unkind dishonest"
)
INTERSECTIVE_ENDINGS = ("less", "ous", "ese", "ish", "ian", "ican", "pean", "ible", "able")
# A small elephant is an elephant, but need not be small.
SUBSECTIVE = word_set(
    "big small large little tiny huge tall short long heavy light young old new fast slow good bad great poor rich "
    "strong weak high low cheap expensive hot cold warm nice fine excellent skilful skillful skilled talented "
    "competent experienced professional senior junior serious careful successful popular important major minor "
    "difficult easy wise smart clever intelligent creative beautiful ugly reliable hard regular modern ancient "
    "typical true real genuine perfect complex simple wealthy thin fat wide narrow deep"
)
# A former student is no student.
PRIVATIVE = word_set(
    "former fake false alleged supposed suspected potential possible probable likely future past previous would-be "
    "so-called imaginary fictional fictitious mythical artificial counterfeit forged toy model virtual mock pretend "
    "imitation prospective aspiring apparent presumed accused retired failed stuffed simulated ex self-proclaimed "
    "expected proposed planned purported dubious questionable spurious"
)
RELATIONAL = word_set("same different other another respective")

# Pairs of which exactly one holds. The first is read as the negation of the second.
OPPOSITES = dict(
    pair.split("/")
    for pair in word_set(
        "closed/open shut/open dead/alive absent/present innocent/guilty asleep/awake offline/online "
        "forbidden/allowed prohibited/allowed disallowed/allowed"
    )
)
# Likewise, but the first has other meanings too, so the pair counts only in a text that has both.
OPPOSITES_TOGETHER = {"odd": "even", "disabled": "enabled", "single": "married"}
# With un-, in-, im-, il- or ir-, each of these is exactly its own negation. So is any participle with un-.
NEGATABLE = word_set(
    "valid eligible available legal possible complete correct active able aware true mortal rational edible visible "
    "safe equal finite regular accurate compatible consistent sufficient adequate acceptable lawful necessary "
    "successful conscious dependent direct secure certain admissible permissible soluble responsive"
)

PEOPLE = word_set(
    "person people human adult baby boss captain chef child coach colleague cook detective employee friend guard guest "
    "host judge kid nurse pilot pupil suspect thief victim witness citizen member athlete spy minor teen teenager "
    "alien trainee intern staff spouse cousin soldier graduate undergraduate individual candidate fan expert niece "
    "nephew grandparent heir actress employer boyfriend girlfriend alum alumnus scout defendant native veteran senior "
    "retiree attendee accused mechanic poet"
)
PETS = word_set("cat dog animal bird horse pet puppy")
MALE = word_set(
    "man boy father dad brother son uncle husband king prince gentleman waiter mr grandfather bachelor butler aaron "
    "adam alan albert andrew anthony ben bill bob brian carl charles dan daniel dave david ed edward eric frank "
    "fred gary george greg harry henry jack jake james jim joe john jose juan kevin leo liam lucas luke "
    "marcus nicholas mark matt michael "
    "mike nick noah oliver omar paul pete peter raj richard rob robert ryan socrates plato aristotle steve ted "
    "thomas tim tom tony william"
)
FEMALE = word_set(
    "woman girl mother mom mum sister daughter aunt wife queen princess lady maid waitress mrs ms grandmother alice "
    "amy ana ann anna anne ava barbara beth carol clara claire diana elizabeth ella emily emma eve fiona grace "
    "hannah helen jane jessica jill julia karen kate laura lily linda lisa lucy maria mary maya mia nina nora "
    "olivia priya rachel rose sally sara sarah sofia sophia sophie sue susan tina zoe"
)
# These nouns restrict nothing: "red things" are whatever is red.
ANYTHING = word_set("thing one entity being")
ANYONE = word_set("person people individual those")
PLURALS = word_set("i you we they these those people police cattle")
KINSHIP_AND_TITLES = word_set(
    "man boy father dad brother son uncle husband king prince gentleman waiter mr grandfather bachelor butler woman "
    "girl mother mom mum sister daughter aunt wife queen princess lady maid waitress mrs ms grandmother bill mark "
    "rose jack grace frank rob"
)
NOT_OPPOSITES = word_set(
    "invaluable inflammable infamous indifferent inhabited inhabitable impart impassive uneasy intense"
)
