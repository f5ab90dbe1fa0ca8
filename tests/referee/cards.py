"""Cards as text: "QS", its second copy "QS'", and the jokers "X1" to "X4"."""

RANKS = "23456789TJQKA"
SUITS = {"clubs": "C", "diamonds": "D", "hearts": "H", "spades": "S"}
JOKERS = ["X1", "X2", "X3", "X4"]
FIRST_DECK = [rank + suit for suit in SUITS.values() for rank in RANKS]
SECOND_DECK = [card + "'" for card in FIRST_DECK]
PLACES = {card: place for place, card in enumerate(FIRST_DECK + SECOND_DECK + JOKERS)}


def names(cards):
    return {str(card) for card in cards}


def in_order(cards):
    return sorted(cards, key=PLACES.get)


def face(card):
    return card[:2]


def height(card):
    return RANKS.index(card[0])


def of_suit(cards, suit):
    return {card for card in cards if card[1] == suit}


def jokers(cards):
    return {card for card in cards if card in JOKERS}


def copies(cards, *faces):
    return {card for card in cards if face(card) in faces}


def suit_led(cards):
    """The suit of the first card that is not a joker, if there is one yet."""
    return next((card[1] for card in cards if card not in JOKERS), None)
