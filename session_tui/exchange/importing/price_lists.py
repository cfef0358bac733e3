"""A GM's price list, from a file of any format that characters can come from."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from session_tui.errors import Refusal
from session_tui.exchange.formats.any_file import listings
from session_tui.exchange.formats.headers import COIN, MAX_HEADER, HeaderMeaning, Vocabulary
from session_tui.exchange.formats.listing import Faulty, Listing, RawRecord, too_many
from session_tui.exchange.import_options import ImportOptions
from session_tui.exchange.importing import cells, report
from session_tui.exchange.importing.faults import nothing_imported
from session_tui.game.deeds.model import Deed
from session_tui.game.goods import prices
from session_tui.game.goods.coins import coin_names
from session_tui.game.goods.money import price_text
from session_tui.game.model.goods import Item, Price
from session_tui.game.transaction import Transaction
from session_tui.grammar.readers import tidy_name
from session_tui.names import fold
from session_tui.rules.model import Ruleset
from session_tui.structs import replace
from session_tui.text import brief, columns, listed

MAX_PRICE = 10**9
_NAMES = "name|items?|itemname|goods?|wares?|article|product|thing|equipment"
_PRICES = "(?:unit|base|list|market)?(?:price|cost|value)s?(?:each)?"
_AMOUNT = re.compile(r"\+?([0-9](?:[0-9.,'’ ]{0,18}[0-9])?|\.[0-9]{1,4}) ?([^\W\d]+(?: pieces?)?)?\.?[ ,;]*(?:and )?")


class PriceHeaders(Vocabulary):
    """A price's `kind` is the coin that its header names."""

    entry, example, sole_field = "item", "Item, Price", "price"

    def meaning(self, header: str) -> HeaderMeaning | None:
        plain = re.sub(r"[.,/:*#?()\[\]]", "", fold(header[:MAX_HEADER]))
        if re.fullmatch(_NAMES, plain):
            return HeaderMeaning("name")
        if plain in ("coin", "currency", "denomination", "unit"):
            return HeaderMeaning("coin")
        if coin := coin_names(self.rules).get(plain):
            return HeaderMeaning(COIN + coin)
        found = re.fullmatch(f"{_PRICES}(?:in)?(.*)", plain) or re.fullmatch(f"(.+?){_PRICES}", plain)
        if found and (not found[1] or found[1] in coin_names(self.rules)):
            return HeaderMeaning("price", coin_names(self.rules).get(found[1], ""))
        return None


class PriceList(NamedTuple):
    """The prices that a file gives, by name, and what the GM should be told of the rest of it."""

    file: str
    prices: dict[str, Price]
    skipped: list[Refusal]
    notes: list[str]


def _amount(text: str, has_decimal_commas: bool) -> Fraction:
    digits = re.sub("['’ ](?=[0-9]{3}(?![0-9]))", "", text)
    is_grouped = re.fullmatch(r"[1-9][0-9]{0,2}([.,])[0-9]{3}", digits)
    if is_grouped and is_grouped[1] == ("," if has_decimal_commas else "."):
        whole = re.sub("[.,]", "", digits)
        raise Refusal(f"“{text}” could be thousands or a decimal. Write {whole}, or the decimal in a smaller coin.")
    for group, point in (",.", ".,"):
        if re.fullmatch(rf"[1-9][0-9]{{0,2}}(?:[{group}][0-9]{{3}})+(?:[{point}][0-9]+)?", digits):
            return Fraction(digits.replace(group, "").replace(point, "."))
    if not re.fullmatch("[0-9]*(?:[.,][0-9]+)?", digits):
        raise Refusal(f"“{text}” is not a number.")
    return Fraction(digits.replace(",", "."))


class _Reader:
    """The reader of a price list's rows, which knows the columns of the name, the price and the coin."""

    def __init__(self, listing: Listing, headers: PriceHeaders) -> None:
        self._listing, self._rules = listing, headers.rules
        meanings = {at: meaning for at, header in enumerate(listing.headers) if (meaning := headers.meaning(header))}
        filled = {column for record in listing.records for column in record.cells}

        def having(key: str) -> list[int]:
            return [column for column in sorted(filled) if column in meanings and meanings[column].key.startswith(key)]

        self._coin = next((column for column in having("coin") if meanings[column].key == "coin"), None)
        stated = having("price")
        if stated[1:]:
            both = listed(map(listing.label, stated))
            raise Refusal(f"{listing.file} has several columns of prices: {both}. Rename all but one.")
        self._parts = {column: meanings[column].kind for column in stated} or {
            column: meanings[column].key.removeprefix(COIN) for column in having(COIN)
        }
        worded = {at for record in listing.records for at, text in record.cells.items() if text[:1].isalpha()}
        names = having("name") or (sorted(worded - meanings.keys()) if stated else [])
        if not names or not self._parts:
            raise Refusal(f"{listing.file} needs a column of names and one of prices, headed like Item and Price.")
        self._name = names[0]
        self.unused = sorted(filled - {self._name, self._coin, *self._parts})
        texts = (record.cells.get(column, "") for record in listing.records for column in self._parts)
        self._has_decimal_commas = any(re.search("[0-9],[0-9]{1,2}(?![0-9])", text) for text in texts)

    def name(self, record: RawRecord) -> str:
        text = record.cells.get(self._name, "")
        if record.fault or not text or isinstance(text, Faulty):
            raise Refusal(f"{record.place}: {record.fault or 'There is no name.'}")
        try:
            return tidy_name(text)
        except Refusal as refusal:
            raise Refusal(f"{record.place}: {refusal}") from None

    def price(self, record: RawRecord) -> Price | None:
        """Several coins are added up in the smallest of them. None if the cells are blank."""
        amounts: list[tuple[Fraction, str]] = []
        for column, coin in self._parts.items():
            text, unit = record.cells.get(column, ""), "" if self._coin is None else record.cells.get(self._coin, "")
            try:
                amounts += () if cells.is_blank(text) else self._amounts(text, coin or unit)
            except Refusal as refusal:
                raise Refusal(f"{self._listing.where(record, column)}: {refusal}") from None
        if not amounts:
            return None
        sizes = self._rules.coins
        coin = min([coin for amount, coin in amounts if amount] or [amounts[0][1]], key=sizes.__getitem__)
        total = sum(amount * sizes[each] for amount, each in amounts) / sizes[coin]
        if total >= MAX_PRICE:
            raise Refusal(f"{record.place}: A price must be less than {MAX_PRICE:,} of its coin.")
        return Price(amount=round(float(total), 4), coin=coin)

    def _amounts(self, text: str, usual_coin: str) -> Iterator[tuple[Fraction, str]]:
        plain, at, coins = " ".join(unicodedata.normalize("NFKC", text).split()), 0, coin_names(self._rules)
        some_coin = next(iter(self._rules.coins))
        example = f"15 {some_coin}"
        while at < len(plain):
            found = _AMOUNT.match(plain, at)
            word = fold(found[2] or (usual_coin if found.span() == (0, len(plain)) else "?")) if found else "?"
            if not word:
                raise Refusal(
                    f"“{brief(text)}” has no coin. Write it like {example}, or head the column Price ({some_coin})."
                )
            if not found or word not in coins:
                raise Refusal(
                    f"“{brief(text)}” is not a price in {listed(self._rules.coins, 'or')}. Write it like {example}."
                )
            at = found.end()
            yield _amount(found[1], self._has_decimal_commas), coins[word]


def read(options: ImportOptions, rules: Ruleset) -> PriceList:
    """A row that cannot be read is skipped, and so are two that give one thing different prices."""
    if not rules.coins:
        raise Refusal(f"{rules.name} has no coins, so nothing has a price.")
    headers = PriceHeaders(rules)
    listing = listings(options, headers)[options.target]
    if len(listing.records) > prices.MAX_OWN_PRICES:
        raise too_many(options.file, prices.MAX_OWN_PRICES, "rows")
    reader, skipped, unpriced = _Reader(listing, headers), [], []
    found: dict[str, tuple[str, str, Price]] = {}
    doubtful = set()
    for record in listing.records:
        try:
            name, price = reader.name(record), reader.price(record)
        except Refusal as refusal:
            skipped.append(refusal)
            continue
        if price is None:
            unpriced.append(name)
        elif (first := found.setdefault(fold(name), (record.place, name, price)))[2] != price:
            skipped.append(Refusal(f"{first[0]} and {record.place}: {name} has two prices. Rename or delete one."))
            doubtful.add(fold(name))
    priced = {name: price for key, (_, name, price) in found.items() if key not in doubtful}
    if not priced:
        raise nothing_imported(options.file, skipped or [Refusal("It has no prices in it.")])
    notes = [*listing.notes, *([f"With no price: {listed(unpriced)}."] if unpriced else [])]
    notes += [f"Not used: {listed(map(listing.label, reader.unused))}."] if reader.unused else []
    return PriceList(options.file, priced, skipped, notes)


def bring_in(tx: Transaction, read: PriceList, is_preview: bool) -> list[report.Said]:
    """Add them to the GM's own list, and say what changes."""
    known, own = prices.catalogue(tx), prices.own_list(tx)
    rows, wares = [], []
    for name, price in read.prices.items():
        old = known.get(fold(name), Item(name=name))
        if fold(old.name) not in own or old.price != price:
            wares.append(replace(old, price=price))
            was = f"{price_text(old.price)} → " if old.price not in (None, price) and old.price else ""
            rows.append((old.name, was + price_text(price)))
    if wares and not is_preview:
        prices.change_own_list(tx, wares)
        tx.record(Deed("imported", name=read.file, how="price", amount=len(wares)))
    return list(_told(read, rows, is_preview))


def _told(read: PriceList, rows: list[tuple[str, str]], is_preview: bool) -> Iterator[report.Said]:
    counts = {"to set" if is_preview else "set": len(rows), "skipped": len(read.skipped)}
    counts["unchanged"] = len(read.prices) - len(rows)
    yield f"{read.file} into your prices: {', '.join(f'{n:,} {word}' for word, n in counts.items() if n)}", "heading"
    yield from report.skipped(read.skipped)
    yield from ((line, "plain") for line in columns(rows[: report.MAX_ROWS]))
    if rows[report.MAX_ROWS :]:
        yield f"and {len(rows) - report.MAX_ROWS:,} more", "plain"
    yield from ((note, "note") for note in read.notes)
