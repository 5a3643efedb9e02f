"""An editor for the tests: pygls's client, talking to a real `ttt lsp`."""

import asyncio
import queue
import re
import sys
import threading
from itertools import count

from lsprotocol import types
from pygls.lsp.client import LanguageClient

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
CODE_ACTIONS = types.ClientCodeActionLiteralOptions(types.ClientCodeActionKindOptions(["quickfix"]))
MODERN = types.TextDocumentClientCapabilities(
    hover=types.HoverClientCapabilities(content_format=[types.MarkupKind.Markdown]),
    document_symbol=types.DocumentSymbolClientCapabilities(
        hierarchical_document_symbol_support=True
    ),
    publish_diagnostics=types.PublishDiagnosticsClientCapabilities(version_support=True),
    completion=types.CompletionClientCapabilities(
        completion_item_kind=types.ClientCompletionItemOptionsKind(list(types.CompletionItemKind))
    ),
    code_action=types.CodeActionClientCapabilities(
        code_action_literal_support=CODE_ACTIONS, is_preferred_support=True
    ),
)


class Editor:
    """The client has a thread of its own, because Playwright keeps a loop in the main one."""

    def __init__(self, encoding="utf-16", abilities=MODERN):
        self.codec, self.unit = CODECS[encoding]
        self.published = queue.Queue()
        self._names = count()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._client = LanguageClient("test", "1")
        self._client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda params: self.published.put(params)
        )
        self._wait(self._client.start_io(sys.executable, "-m", "tttlang", "lsp", "--stdio"))
        general = types.GeneralClientCapabilities(position_encodings=[encoding])
        capabilities = types.ClientCapabilities(general=general, text_document=abilities)
        self.server = self.ask("initialize", types.InitializeParams(capabilities)).capabilities
        self.tell("initialized", types.InitializedParams())

    def _wait(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(120)

    def ask(self, method, params):
        async def request():
            return await self._client.protocol.send_request_async(method, params)

        return self._wait(request())

    def tell(self, method, params):
        self._loop.call_soon_threadsafe(self._client.protocol.notify, method, params)

    def open(self, text):
        return File(self, f"untitled:{next(self._names)}.ttt", text)

    def quit(self):
        self.ask("shutdown", None)
        self.tell("exit", None)
        self._wait(self._client.stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


class File:
    def __init__(self, editor, uri, text):
        self.editor, self.uri, self.text, self.version = editor, uri, text, 1
        self.name = types.TextDocumentIdentifier(uri)
        item = types.TextDocumentItem(uri, "ttt", self.version, text)
        editor.tell("textDocument/didOpen", types.DidOpenTextDocumentParams(item))
        self.diagnostics = self._answer()

    def _answer(self):
        while True:
            published = self.editor.published.get(timeout=120)
            if published.uri == self.uri and published.version in (self.version, None):
                return list(published.diagnostics)

    def change(self, *texts):
        """Several texts are sent without waiting, as by a fast typist."""
        for text in texts:
            self.text, self.version = text, self.version + 1
            name = types.VersionedTextDocumentIdentifier(self.version, self.uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            params = types.DidChangeTextDocumentParams(name, [change])
            self.editor.tell("textDocument/didChange", params)
        self.diagnostics = self._answer()

    def close(self):
        self.editor.tell("textDocument/didClose", types.DidCloseTextDocumentParams(self.name))
        self.diagnostics = self._answer()

    def ask(self, feature, kind, **params):
        return self.editor.ask(f"textDocument/{feature}", kind(text_document=self.name, **params))

    def hover(self, row, column):
        found = self.ask("hover", types.HoverParams, position=types.Position(row, column))
        return found and found.contents.value

    def completions(self, row, column=1000, **params):
        position = types.Position(row, column)
        return self.ask("completion", types.CompletionParams, position=position, **params).items

    def quick_fixes(self, row):
        place = types.Range(types.Position(row, 0), types.Position(row, 0))
        context = types.CodeActionContext(self.diagnostics)
        return self.ask("codeAction", types.CodeActionParams, range=place, context=context)

    def formatting(self):
        options = types.FormattingOptions(tab_size=4, insert_spaces=True)
        return self.ask("formatting", types.DocumentFormattingParams, options=options)

    def index(self, position):
        """Where a position is in the text. It must be in the file, and between two characters."""
        starts = [0, *(found.end() for found in re.finditer("\r\n|\r|\n", self.text))]
        line = re.match("[^\r\n]*", self.text[starts[position.line] :])[0].encode(self.editor.codec)
        size = position.character * self.editor.unit
        assert size <= len(line)
        return starts[position.line] + len(line[:size].decode(self.editor.codec))

    def under(self, place):
        return self.text[self.index(place.start) : self.index(place.end)]

    def edited(self, edits):
        text, limit = self.text, len(self.text)
        for edit in reversed(edits):
            start, end = self.index(edit.range.start), self.index(edit.range.end)
            assert start <= end <= limit, "edits overlap"
            text, limit = text[:start] + edit.new_text + text[end:], start
        return text

    def colours(self, within=None):
        if within:
            found = self.ask("semanticTokens/range", types.SemanticTokensRangeParams, range=within)
        else:
            found = self.ask("semanticTokens/full", types.SemanticTokensParams)
        kinds, row, column = self.editor.server.semantic_tokens_provider.legend.token_types, 0, 0
        for at in range(0, len(found.data), 5):
            down, across, length, kind, _ = found.data[at : at + 5]
            row, column = row + down, across + (0 if down else column)
            place = types.Range(types.Position(row, column), types.Position(row, column + length))
            yield kinds[kind], self.under(place)
