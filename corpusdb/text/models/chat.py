"""Sends requests to a language model on any server that speaks OpenAI's chat protocol."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from corpusdb.errors import CorpusError, hidden
from corpusdb.text.models.pretrained import require_extra

KEY = "OPENAI_API_KEY"
_RETRIES, _SECONDS, _CONNECT_SECONDS = 4, 300, 5
_ENDS = (None, "", "stop", "eos", "eos_token", "end_turn", "stop_sequence")
"""How servers say that the model finished its reply."""
_REMEDIES = {
    401: f"set {KEY} to the server's key",
    403: f"set {KEY} to a key that may use this model",
    404: "check --llm-model, and the address, which mostly ends in /v1",
    429: "wait, or use fewer --jobs",
}


class UnusableReplyError(CorpusError):
    """The server answered one request, but with nothing that can be used."""


class Chat:
    """One model on one server. The client waits and retries after 408, 409, 429, 5xx or silence."""

    def __init__(self, url: str, model: str) -> None:
        require_extra("llm", "--llm", "openai")
        import openai

        self.model, self._key, self.address = model, os.getenv(KEY, "").strip(), _server_of(url)
        if not (self._key.isascii() and self._key.isprintable()):
            raise CorpusError(f"{KEY} has characters that no key has; set it again")
        parts = urlsplit(url.strip())
        path, query = (
            parts.path.rstrip("/").removesuffix("/chat/completions"),
            parse_qsl(parts.query),
        )
        self._refused: set[str] = set()
        self._client = openai.OpenAI(
            # The client wants a key even for a server that needs none.
            api_key=self._key or "none",
            base_url=f"{parts.scheme}://{parts.netloc}{path}",
            default_query=dict(query),
            # Azure's addresses have this query, and take the key in a header of their own.
            default_headers={"api-key": self._key} if "api-version" in dict(query) else None,
            max_retries=_RETRIES,
            timeout=openai.Timeout(_SECONDS, connect=_CONNECT_SECONDS),
        )

    def ask(self, messages: Sequence[Any], schema: Mapping[str, object] | None = None) -> str:
        """Return the whole text of the model's reply, held to a JSON schema if the server can.

        No message should have the system role, which some models refuse.
        """
        import openai

        # The causes are dropped, since a server may repeat the key in them.
        try:
            reply = self._complete(messages, schema)
            text, end = reply.choices[0].message.content, reply.choices[0].finish_reason
        except openai.APIStatusError as error:
            cause = f"answered {error.status_code} ({self._shown(error.body)})"
            # A text may be too long for the model, where the others are not.
            if error.status_code in (400, 413, 422):
                raise UnusableReplyError(f"the server {cause}") from None
            remedy = _REMEDIES.get(error.status_code, "check the server")
            raise self._failure(cause, remedy) from None
        except openai.APIConnectionError:
            cause = f"gave no answer in {_RETRIES + 1} tries"
            raise self._failure(cause, "check the address, and that the server runs") from None
        except (openai.APIError, AttributeError, LookupError, TypeError, ValueError):
            raise self._failure("does not speak the chat protocol", _REMEDIES[404]) from None
        if end not in _ENDS:
            raise UnusableReplyError(f"the server cut the reply short ({self._shown(end)})")
        if not isinstance(text, str):
            raise UnusableReplyError("the reply has no text")
        return self._without_key(text)

    def _complete(self, messages: Sequence[Any], schema: Mapping[str, object] | None) -> Any:
        """Send a request, and again without any option that the server turns out not to have."""
        import openai

        options: dict[str, Any] = {"temperature": 0}
        if schema:
            form = {"name": "reply", "strict": True, "schema": schema}
            options["response_format"] = {"type": "json_schema", "json_schema": form}
        refused = set(self._refused)
        while True:
            sent = {name: value for name, value in options.items() if name not in refused}
            try:
                reply = self._client.chat.completions.create(
                    model=self.model, messages=messages, **sent
                )
            except openai.APIStatusError as error:
                name = "temperature" if "temperature" in str(error.body) else "response_format"
                if name not in sent or error.status_code not in (400, 422, 500, 501):
                    raise
                refused.add(name)
            else:
                self._refused |= refused
                return reply

    def _failure(self, cause: str, remedy: str) -> CorpusError:
        return CorpusError(f"--llm {self.address}: {cause}; {remedy}. The replies so far are kept")

    def _shown(self, body: object) -> str:
        said = body.get("message", body) if isinstance(body, dict) else body
        return repr(hidden(self._without_key(str(said)))[:200])

    def _without_key(self, text: str) -> str:
        # A local server's stand-in, such as "x" or "none", is no secret, and may be in any word.
        return text.replace(self._key, "***") if len(self._key) >= 8 else text


def _server_of(url: str) -> str:
    """Return an address without its user, password and query, which may be secrets."""
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
    raise CorpusError("--llm is no web address; write it like http://localhost:8000/v1")
