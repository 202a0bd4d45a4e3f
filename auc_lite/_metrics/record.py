# SPDX-License-Identifier: MIT
"""The base of results that have named fields."""


class Record:
    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.__dict__ == other.__dict__

    def __repr__(self) -> str:
        fields = ", ".join("%s=%r" % field for field in self.__dict__.items())
        return "%s(%s)" % (type(self).__name__, fields)
