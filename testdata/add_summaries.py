"""Adds up the counts of several "urlrift report --format json" summaries."""
import json
import sys
from collections import Counter

total, sums = 0, {key: Counter() for key in ("outcomes", "severities", "causes")}
for name in sys.argv[1:]:
    with open(name, encoding="utf-8") as file:
        summary = json.load(file)
    total += summary["total"]
    summary["causes"] = {cause["id"]: cause["count"] for cause in summary["causes"]}
    for key, counter in sums.items():
        counter.update(summary[key])
print(json.dumps({"total": total, **{key: +counter for key, counter in sums.items()}}, indent=2))
