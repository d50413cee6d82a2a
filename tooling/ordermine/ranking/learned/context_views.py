"""Linear views of how a query's site, recent items and hour bear on each order. Each has a closed form."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from ordermine.core.arrays import Bools, Floats
from ordermine.ranking.learned.contexts import Contexts, one_hot
from ordermine.ranking.learned.examples import Examples
from ordermine.ranking.learned.regressions import Singles, cross_products, ridge
from ordermine.ranking.sparse_rows import as_scipy

# These keep the regression small beside those on all items. The recency of rarer items added nothing.
MAX_TIMED_ITEMS, MAX_SITES = 500, 500
# A site's rates start from this many charts at the overall rates.
PRIOR_CHARTS = 5
# Beside an item's. A smaller input is shrunk more.
SITE_INPUT, HOUR_INPUT = 0.5, 0.3
# The part of the log-odds to which each of `ContextViews.terms` belongs.
TERM_PARTS = np.array(["site"] * 3 + ["recent"] * 2 + ["hours"] * 3)


@dataclass(frozen=True)
class Layout:
    """The regression's inputs are the timed items, then the sites, then the hour."""

    timed: NDArray[np.intp]
    sites: list[str]

    @staticmethod
    def of(examples: Examples) -> Layout:
        weights, contexts = examples.cases.weights, examples.contexts
        # A patient's age or sex is never news.
        is_event = np.array([item["category"] != "demographic" for item in examples.items])
        use = weights @ as_scipy(contexts.freshness) * is_event
        timed = np.argsort(-use, kind="stable")[: min(MAX_TIMED_ITEMS, np.count_nonzero(use))]
        names, places = np.unique(contexts.sites, return_inverse=True)
        heaviest = names[np.argsort(-np.bincount(places, weights), kind="stable")].tolist()
        sites = [site for site in heaviest if site][:MAX_SITES] if len(names) > 1 else []
        return Layout(np.sort(timed), sorted(sites))

    def inputs(self, contexts: Contexts) -> sparse.csr_array:
        hours = sparse.csr_array(contexts.hour_inputs[:, None] * HOUR_INPUT)
        parts = [as_scipy(contexts.recent_inputs(self.timed)), one_hot(contexts.sites, self.sites) * SITE_INPUT, hours]
        return sparse.csr_array(sparse.hstack(parts, format="csr", dtype=np.float32))


@dataclass(frozen=True)
class ContextSums:
    """As in `Sums`, those of a fold can be taken out of those of the whole."""

    cases: float
    inputs: Singles
    products: Singles
    followed_products: Singles
    followed: Singles
    site_charts: Floats
    site_charted: Floats

    @staticmethod
    def of(examples: Examples, layout: Layout) -> ContextSums:
        cases, charts = examples.cases, examples.charts
        inputs, weights = layout.inputs(examples.contexts), cases.weights.astype(np.float32)
        by_site = sparse.csr_array(one_hot(examples.chart_sites, layout.sites).T * charts.weights)
        return ContextSums(
            cases=float(cases.weights.sum()),
            inputs=weights @ inputs,
            products=cross_products(inputs, weights),
            followed_products=cross_products(inputs, weights, cases.truth.astype(np.float32)),
            followed=weights @ cases.truth,
            site_charts=by_site.sum(axis=1),
            site_charted=(by_site @ charts.items).toarray()[:, examples.orders],
        )

    def __sub__(self, other: ContextSums) -> ContextSums:
        return ContextSums(*(getattr(self, field.name) - getattr(other, field.name) for field in fields(self)))


def site_lifts(charted: Floats, charts: Floats, rates: NDArray[np.floating], prior: float = PRIOR_CHARTS) -> Floats:
    """The log-odds of each order at a site, shrunk toward its overall rate, less those of that rate."""
    charts, overall = np.maximum(charts, 0), rates.astype(np.float64)
    shrunk = (np.clip(charted, 0, charts) + prior * overall) / (charts + prior)
    return np.asarray(special.logit(shrunk) - special.logit(overall))


@dataclass(frozen=True)
class ContextViews:
    """One ridge regression from the context to the orders that follow, in three centred parts, and the sites' rates."""

    layout: Layout
    lifts: Floats
    sites: Singles
    recent: Singles
    recent_offsets: Singles
    hours: Singles
    # The same rise in probability moves the log-odds of a rare order further.
    rarity: Singles

    @staticmethod
    def of(sums: ContextSums, layout: Layout, rates: tuple[Singles, Singles], penalty: float) -> ContextViews:
        follow_rates, chart_rates = rates
        slopes = ridge(sums.products, sums.inputs, sums.followed_products, sums.followed, sums.cases, penalty).slopes
        means, count = sums.inputs / sums.cases, len(layout.timed)
        recent, sites = slopes[:count], slopes[count:-1]
        return ContextViews(
            layout=layout,
            lifts=site_lifts(sums.site_charted, sums.site_charts[:, None], chart_rates),
            sites=sites * SITE_INPUT - means[count:-1] @ sites,
            recent=recent,
            recent_offsets=-means[:count] @ recent,
            hours=slopes[-1] * HOUR_INPUT,
            rarity=follow_rates**-0.5,
        )

    def terms(self, contexts: Contexts, cells: Bools) -> Iterator[NDArray[np.floating]]:
        """The value of each term at the `cells`, which have a row for each query and a column for each order."""
        rows, columns = cells.nonzero()
        sites, hours, rarity = contexts.site_inputs(self.layout.sites), contexts.hour_inputs[rows], self.rarity[columns]
        yield (sites @ self.lifts.astype(np.float32))[cells]
        for values in (
            (sites @ self.sites)[cells],
            (contexts.recent_inputs(self.layout.timed) @ self.recent)[cells] + self.recent_offsets[columns],
            hours * self.hours[columns],
        ):
            yield from (values, values * rarity)
        yield hours

    def collapse(self, coefficients: Sequence[float]) -> tuple[Floats, Floats, Floats, Floats]:
        """The same sum as the sites' weights, the recent items' weights and intercepts, and the hour's weights."""
        lift, *scaled, shared = coefficients
        site, recent, hour = (scaled[at] + scaled[at + 1] * self.rarity.astype(np.float64) for at in (0, 2, 4))
        return (
            lift * self.lifts + site * self.sites,
            recent * self.recent,
            recent * self.recent_offsets,
            hour * self.hours + shared,
        )
