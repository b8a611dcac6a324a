from statistics import median, quantiles
from time import perf_counter


def medians(*calls, rounds=30):
    """Milliseconds for each call. They take turns, so that a busy moment slows them alike."""

    def timed(call):
        start = perf_counter()
        call()
        return 1000 * (perf_counter() - start)

    turns = [[timed(call) for call in calls] for _ in range(rounds)]
    return [median(times) for times in zip(*turns, strict=True)]


def report(label, figure, baseline, unit, at_least=0, at_most=float("inf")):
    ratio = figure / baseline
    verdict = "met" if at_least <= ratio <= at_most else "MISSED"
    aim = f"at least {at_least}" if at_least else f"at most {at_most}"
    print(f"  {label}: {figure:.1f} beside {baseline:.1f} {unit}")
    print(f"    ratio {ratio:.3f}, aim {aim}: {verdict}")


def percentile(figures, which):
    return quantiles(figures, n=100, method="inclusive")[which - 1]
