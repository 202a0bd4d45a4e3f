# SPDX-License-Identifier: MIT
"""Turning any file into samples, in the same way for `score` and `watch`.

`text` decodes the bytes. `layout` finds the header, and `columns` picks the columns in it. `rows`
and `json_rows` cut the text into cells, which `batches` turns into samples by the rules in `cells`
and `times`. `doubts` notices a column that is not what it seems. `reader` runs these steps on text
as it arrives, and `files` runs that over a finished file.
"""
