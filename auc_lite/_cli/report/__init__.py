# SPDX-License-Identifier: MIT
"""Results, and the forms that they are shown in.

`results` says what a report holds. `measure` and `compare` fill one in with the library's metrics.
`text` shows it to people, `data` to programs, and `page` in a browser.
"""
