"""Writes the batch's summary again, with the comparisons as further columns."""

import cistron_tables as tables

compared = {row["sample"]: row for path in snakemake.input for row in tables.read(path)}
rows = tables.read(snakemake.params.summary)[: snakemake.params.samples]  # Any others are from earlier runs.
columns = [*rows[0], *tables.COMPARISON]
for row in rows:
    if row["status"] == "ok":
        row |= compared.get(row["sample"], {})
tables.write(snakemake.output[0], columns, rows)
