import statistics
import time

ROUNDS = 300
# Out of reach, but still counted, since counting is part of the cost.
UNLIMITED = {"MUSTER_RATE_LIMITS": "advice=999999,lists=999999,pdfs=999999"}


def medians(tasks, rounds):
    """In milliseconds. The tasks take turns, so that a slow moment slows them all."""
    times = {name: [] for name in tasks}
    for task in tasks.values():
        task()
    for _ in range(rounds):
        for name, task in tasks.items():
            start = time.perf_counter()
            task()
            times[name].append((time.perf_counter() - start) * 1000)
    return {name: statistics.median(taken) for name, taken in times.items()}


def report(tasks, rounds):
    """The first task is the yardstick. The others come with their targets."""
    found = medians({name: task for name, (task, _) in tasks.items()}, rounds)
    yardstick = next(iter(found.values()))
    for name, (_, target) in tasks.items():
        ratio = found[name] / yardstick
        verdict = f"{ratio:6.1f}×  target {target}×  {'met' if ratio <= target else 'MISSED'}" if target else ""
        if name:
            print(f"  {name:16}{found[name]:8.2f} ms {verdict}")


def against(name, figure, target, unit):
    print(f"  {name:32}{figure:7.2f} {unit}  target {target} {unit}  {'met' if figure <= target else 'MISSED'}")
