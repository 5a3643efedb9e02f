"""Lets a value draw itself in a notebook, with no extension loaded."""


class Drawn:
    """`notebook.drawing` has a picture for each class that inherits this."""

    __slots__ = ()

    def _repr_html_(self) -> str | None:
        # The one import that goes up the layers: it is IPython that calls this, from above.
        from tttlang.notebook.drawing import html

        return html(self)
