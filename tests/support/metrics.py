"""Reads /metrics as Prometheus would."""

from collections import Counter

from prometheus_client.parser import text_string_to_metric_families


def samples_of(server):
    families = text_string_to_metric_families(server.client.get("/metrics").text)
    return [sample for family in families for sample in family.samples]


def metrics_of(server):
    """Each metric's sum over its labels."""
    totals = Counter()
    for sample in samples_of(server):
        totals[sample.name] += sample.value
    return dict(totals)
