"""What `ttt fmt` would write, as edits that leave the unchanged lines alone."""

from lsprotocol import types

from tttlang.language.formatter import Edit, reformat
from tttlang.lsp.open_file import OpenFile


def formatting(document: OpenFile) -> list[types.TextEdit]:
    """The edits that format the file. As with `ttt fmt`, a syntax error means none."""
    texts, last = document.texts, len(document.texts) - 1
    results = list(reformat(texts if texts[last] else texts[:last]))
    changes = [each for each in results if isinstance(each, Edit)]
    if len(changes) < len(results):
        return []

    edits: list[types.TextEdit] = []
    row = 0
    for old, new in changes:
        start = types.Position(row, 0)
        # The last row has no line ending yet, and `written` may start with a byte order mark.
        stays = old is not None and row < last and new == document.written[row]
        row += old is not None
        if stays:
            continue
        end = types.Position(row, 0) if row <= last else document.end_of(last)
        text = "" if new is None else new + document.newline
        if edits and edits[-1].range.end == start:
            edits[-1].range.end = end
            edits[-1].new_text += text
        else:
            edits.append(types.TextEdit(types.Range(start, end), text))
    return edits
