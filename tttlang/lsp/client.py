"""What an editor says that it supports, as far as that changes the server's answers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from lsprotocol import types


class Client(NamedTuple):
    """An editor's capabilities. The defaults are those of one that declares none."""

    prefers_markdown: bool = False
    takes_symbol_tree: bool = False
    takes_diagnostics_version: bool = False
    takes_new_completion_kinds: bool = False
    """Whether it copes with kinds that the first version of the protocol lacks."""
    takes_code_actions: bool = False
    """Without this, a quick fix can only be a command, which asks it to apply an edit."""
    takes_preferred_actions: bool = False
    applies_edits: bool = False
    token_types: Sequence[str] = ()
    """The kinds of semantic token that it colours, if it lists any."""
    most_folds: int | None = None

    @classmethod
    def declaring(cls, capabilities: types.ClientCapabilities) -> "Client":
        """The editor that sent these capabilities with `initialize`."""

        def declared(path: str) -> Any:
            value: Any = capabilities.text_document
            for name in path.split("."):
                value = getattr(value, name, None)
            return value

        def has(path: str) -> bool:
            return declared(path) not in (None, False)

        formats = declared("hover.content_format") or ()
        return cls(
            # It lists the formats in the order in which it prefers them.
            prefers_markdown=list(formats[:1]) == [types.MarkupKind.Markdown],
            takes_symbol_tree=has("document_symbol.hierarchical_document_symbol_support"),
            takes_diagnostics_version=has("publish_diagnostics.version_support"),
            takes_new_completion_kinds=has("completion.completion_item_kind.value_set"),
            takes_code_actions=has("code_action.code_action_literal_support"),
            takes_preferred_actions=has("code_action.is_preferred_support"),
            applies_edits=bool(capabilities.workspace and capabilities.workspace.apply_edit),
            token_types=declared("semantic_tokens.token_types") or (),
            most_folds=declared("folding_range.range_limit"),
        )
