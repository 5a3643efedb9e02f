"""Joins the protocol's requests to their answers, and keeps the open files."""

import asyncio
import time
from typing import Any, BinaryIO

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified, JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer

import tttlang
from tttlang.lsp import outline
from tttlang.lsp.client import Client
from tttlang.lsp.completion import completions
from tttlang.lsp.diagnostics import diagnostics, quick_fixes
from tttlang.lsp.formatting import formatting
from tttlang.lsp.highlighting import legend_for, semantic_tokens
from tttlang.lsp.hover import hover
from tttlang.lsp.lifecycle import StrictProtocol
from tttlang.lsp.open_file import OpenFile

_UNNOTICED_SECONDS = 0.1
_APPLY_FIX = "ttt.applyFix"


class Server(LanguageServer):
    """The language server, which holds the text of each file that the editor has open."""

    protocol: StrictProtocol

    def __init__(self) -> None:
        # Whole texts, because pygls misplaces a partial change that comes after a form feed.
        sync = types.TextDocumentSyncKind.Full
        super().__init__("ttt", tttlang.__version__, sync, protocol_cls=StrictProtocol)
        self.client = Client()
        self.ended_abruptly = False
        self._documents: dict[str, OpenFile] = {}
        self._due: dict[str, asyncio.TimerHandle] = {}
        self._slow_checks: dict[str, float] = {}

    def report_server_error(self, error: Exception, source: Any) -> None:
        """Show the editor an error, unless the protocol allows no message now."""
        if self.protocol.is_running:
            super().report_server_error(error, source)

    def document(self, name: types.TextDocumentIdentifier) -> OpenFile:
        """The open file of this name, as the editor last sent it. No file is ever read."""
        if name.uri not in self._documents:
            raise JsonRpcInvalidParams(f"{name.uri} is not open")
        return self._documents[name.uri]

    def update(self, uri: str, text: str, version: int) -> None:
        """Take a file's new text, and publish its diagnostics."""
        codec = self.workspace.position_codec
        self._documents[uri] = OpenFile(text, version, codec, self._documents.get(uri))
        if due := self._due.pop(uri, None):
            due.cancel()
        # A huge file is checked once the typing pauses, or else the checks would queue up.
        if seconds := self._slow_checks.get(uri):
            self._due[uri] = asyncio.get_running_loop().call_later(seconds, self._publish, uri)
        else:
            self._publish(uri)

    def forget(self, uri: str) -> None:
        """Drop a file that was closed, and clear its diagnostics."""
        self._documents.pop(uri, None)
        self._slow_checks.pop(uri, None)
        if due := self._due.pop(uri, None):
            due.cancel()
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def _publish(self, uri: str) -> None:
        if not self.protocol.is_running:  # A check that was put off can outlast `shutdown`.
            return
        document, start = self._documents[uri], time.process_time()
        found = diagnostics(document)
        seconds = time.process_time() - start
        self._slow_checks[uri] = min(seconds, 0.5) if seconds > _UNNOTICED_SECONDS else 0
        version = document.version if self.client.takes_diagnostics_version else None
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, version))


server = Server()


def serve(reader: BinaryIO, writer: BinaryIO) -> int:
    """Serve an editor until it leaves, and give the exit status.

    The protocol makes that 1 for `exit` without `shutdown`.
    """
    server.start_io(reader, writer)
    return int(server.ended_abruptly)


@server.feature(types.INITIALIZE)
def _initialize(params: types.InitializeParams) -> None:
    """Add the features whose form depends on the editor, before pygls announces them all."""
    server.client = client = Client.declaring(params.capabilities)
    legend = legend_for(client)
    server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, legend)(_all_tokens)
    server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, legend)(_tokens_in_sight)
    if client.takes_code_actions:
        options = types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix])
        server.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)(_code_actions)
    else:
        server.feature(types.TEXT_DOCUMENT_CODE_ACTION)(_fixes_as_commands)
        server.command(_APPLY_FIX)(_apply_fix)


@server.feature(types.EXIT)
def _exit(params: None) -> None:
    server.ended_abruptly = not server.protocol.was_shut_down


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def _open(params: types.DidOpenTextDocumentParams) -> None:
    opened = params.text_document
    server.update(opened.uri, opened.text, opened.version)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def _change(params: types.DidChangeTextDocumentParams) -> None:
    name = params.text_document
    server.update(name.uri, server.workspace.get_text_document(name.uri).source, name.version)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _close(params: types.DidCloseTextDocumentParams) -> None:
    server.forget(params.text_document.uri)


def _code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
    # Kinds form a tree, and the empty kind is its root.
    only = params.context.only
    if (
        only
        and types.CodeActionKind.QuickFix not in only
        and types.CodeActionKind.Empty not in only
    ):
        return []
    name = params.text_document
    return quick_fixes(server.document(name), name.uri, params.range, server.client)


def _fixes_as_commands(params: types.CodeActionParams) -> list[types.Command]:
    """The quick fixes for an editor that takes no code actions. It must take edits from us."""
    name = params.text_document
    version = server.document(name).version
    return [
        types.Command(action.title, _APPLY_FIX, arguments=[name.uri, version, action.edit])
        for action in (_code_actions(params) if server.client.applies_edits else ())
    ]


def _apply_fix(uri: str, version: int, edit: types.WorkspaceEdit) -> None:
    if server.document(types.TextDocumentIdentifier(uri)).version != version:
        raise JsonRpcContentModified("the file has changed since this fix was offered")
    server.workspace_apply_edit(types.ApplyWorkspaceEditParams(edit))


@server.feature(types.TEXT_DOCUMENT_HOVER)
def _hover(params: types.HoverParams) -> types.Hover | None:
    as_markdown = server.client.prefers_markdown
    return hover(server.document(params.text_document), params.position, as_markdown)


@server.feature(
    types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[" ", "("])
)
def _completion(params: types.CompletionParams) -> types.CompletionList:
    return completions(server.document(params.text_document), params, server.client)


@server.feature(types.TEXT_DOCUMENT_FORMATTING)
def _formatting(params: types.DocumentFormattingParams) -> list[types.TextEdit]:
    return formatting(server.document(params.text_document))


def _all_tokens(params: types.SemanticTokensParams) -> types.SemanticTokens:
    return semantic_tokens(server.document(params.text_document), server.client)


def _tokens_in_sight(params: types.SemanticTokensRangeParams) -> types.SemanticTokens:
    return semantic_tokens(server.document(params.text_document), server.client, params.range)


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _symbols(
    params: types.DocumentSymbolParams,
) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
    name = params.text_document
    if server.client.takes_symbol_tree:
        return outline.symbols(server.document(name))
    return outline.flat_symbols(server.document(name), name.uri)


@server.feature(types.TEXT_DOCUMENT_FOLDING_RANGE)
def _folds(params: types.FoldingRangeParams) -> list[types.FoldingRange]:
    return outline.folds(server.document(params.text_document), server.client.most_folds)
