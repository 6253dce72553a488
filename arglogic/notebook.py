"""How results show in Jupyter. The HTML is made in `report`, which loads only when a notebook asks for it."""

from pkgutil import resolve_name


class Displayed:
    __slots__ = ()

    def _repr_html_(self) -> str:
        return str(resolve_name("arglogic.report.notebook:as_html")(self))
