"""How far the data can be trusted, in plain words."""

from collections.abc import Iterator
from datetime import timedelta

from ordermine.core.rows import Row
from ordermine.outputs.reporting.wording import count, day, percent

UNRECOGNISED = "cleaned name only"
FEEDS = {
    "medication": "medication orders",
    "lab": "laboratory orders",
    "imaging": "imaging orders",
    "procedure": "procedures",
    "nursing": "nursing orders",
    "consult": "consults",
    "lab_result": "laboratory results",
    "admission_diagnosis": "admission diagnoses",
    "problem": "problems and discharge diagnoses",
    "team": "teams",
}
# Past these, a reader should be told before reading any figure.
FAULTY_SHARE, MISSING_SHARE, FEW_ADMISSIONS = 0.01, 0.05, 1000
LATE, OLD = timedelta(days=30), timedelta(days=365)


def feed_name(feed: str) -> str:
    return FEEDS.get(category := feed.partition(" ")[0], category)


def cautions(quality: dict[str, list[Row]], publication: Row) -> list[str]:
    """What limits the report's figures, the gravest first."""
    return [
        *_gaps(quality.get("gap", [])),
        *_faults(quality),
        *_early_ends(quality, publication),
        *_missing_feeds(quality.get("feed", []), publication),
        *_unrecognised_drugs(quality.get("ingredients", [])),
        *_size_and_age(publication),
    ]


def _gaps(gaps: list[Row]) -> Iterator[str]:
    for gap in gaps:
        yield (
            f"There are next to no {feed_name(gap['finding'])} from {gap['first_day']} to {gap['last_day']}, "
            "while other records go on. Admissions of that time do not count for them."
        )


def _early_ends(quality: dict[str, list[Row]], publication: Row) -> Iterator[str]:
    told = {gap["finding"] for gap in quality.get("gap", [])}
    ends = [
        f"{feed_name(feed['finding'])} after {day(feed['last_day'])}"
        for feed in quality.get("feed", [])
        if feed["last_day"] and feed["finding"] not in told and publication["as_of_date"] - feed["last_day"] > LATE
    ]
    if ends:
        yield f"Though the records go on, there are few {', and few '.join(ends)}."


def _faults(quality: dict[str, list[Row]]) -> Iterator[str]:
    read = {row["source_table"]: row["row_count"] for row in quality.get("read", [])}
    for row in quality.get("set aside", []):
        total = read.get(row["source_table"]) or sum(filter(None, read.values()))
        if row["is_fault"] and row["row_count"] and row["row_count"] >= FAULTY_SHARE * total > 0:
            yield (
                f"About {count(row['row_count'])} rows of {row['source_table'].replace('_', ' ')} "
                f"({percent(min(row['row_count'] / total, 1))}) could not be used: {row['finding']}. "
                "Rates that depend on them are too low."
            )


def _missing_feeds(feeds: list[Row], publication: Row) -> Iterator[str]:
    supplied = {feed["finding"].partition(" ")[0]: feed["row_count"] for feed in feeds}
    if feeds and "medication" not in supplied:
        yield "The source has too few medication orders to use, so no set here shows drugs."
    everyone = publication["admissions"]
    lacking = [
        f"{FEEDS[category]} ({percent(share)})"
        for category in FEEDS
        if everyone and supplied.get(category) and (share := 1 - supplied[category] / everyone) >= MISSING_SHARE
    ]
    if lacking:
        yield (
            f"For some admissions, the site supplied no {', no '.join(lacking)}. "
            "Each rate is of the admissions that have that kind of order on record at their site."
        )


def _unrecognised_drugs(methods: list[Row]) -> Iterator[str]:
    orders = {row["finding"]: row["row_count"] or 0 for row in methods}
    if orders.get(UNRECOGNISED) and (share := orders[UNRECOGNISED] / sum(orders.values())) >= MISSING_SHARE:
        yield (
            f"In {percent(share)} of medication orders the drug was not recognised. These keep the source's own names, "
            "so one drug may be split over several rows, or be missing from its class."
        )


def _size_and_age(publication: Row) -> Iterator[str]:
    if (publication["admissions"] or FEW_ADMISSIONS) < FEW_ADMISSIONS:
        yield f"There are only about {count(publication['admissions'])} admissions, so rates are rough."
    if publication["is_date_shifted"]:
        yield "Dates were shifted to hide identities, so the data's age is unknown. Practice may have changed since."
    elif publication["built_on"] - publication["as_of_date"] > OLD:
        yield f"The records end in {publication['as_of_date']:%B %Y}. Practice may have changed since."
