"""Text to a model's tokens and back, and its own way of writing a chat down."""

import re
from functools import cached_property
from itertools import cycle
from typing import Any, NoReturn

from jinja2 import TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from tokenizers import Tokenizer, decoders

from dicebook.build.chatbot.hub import ModelFiles, unsupported
from dicebook.model.chatbot.record import Ids, Question, Token

# A byte-level vocabulary spells each byte as a letter: itself if it is visible, or else a spare.
VISIBLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
HIDDEN = [byte for byte in range(256) if byte not in VISIBLE]
BYTES = {chr(byte): byte for byte in VISIBLE} | {chr(256 + n): b for n, b in enumerate(HIDDEN)}


def refuse(message: str) -> NoReturn:
    raise TemplateError(message)


class TokenizerVocabulary:
    def __init__(self, files: ModelFiles, stops: list[int]) -> None:
        self.files, self.settings = files, files.settings("tokenizer_config.json")
        try:
            tokenizer = Tokenizer.from_file(files.path("tokenizer.json"))
            tokenizer.padding = tokenizer.truncation = None
            self.tokenizer = tokenizer.compile()
        except ValueError:
            raise unsupported(files.name, "its tokenizer.json cannot be read") from None
        if not isinstance(tokenizer.decoder, decoders.ByteLevel):
            raise unsupported(files.name, "its word pieces are not made from bytes")
        self.added = {each.content: id for id, each in self.tokenizer.added_tokens.items()}
        self.stops = {*stops, self.added.get(self.marker("eos_token"))}

    def marker(self, name: str) -> str:
        written: Any = self.settings.get(name) or ""
        return str(written["content"] if isinstance(written, dict) else written)

    def encode(self, text: str, opening: bool = False) -> Ids:
        """Text that spells one of the model's markers stays text."""
        encoded = self.tokenizer.encode(
            text, add_special_tokens=opening, encode_special_tokens=True
        )
        return tuple(encoded.ids)

    def token(self, id: int) -> Token:
        spelling = self.tokenizer.id_to_token(id) or ""
        if spelling in self.added:
            return Token(id, spelling, ends=id in self.stops)
        utf8 = bytes(BYTES[letter] for letter in spelling)
        text = utf8.decode(errors="replace")
        return Token(id, text, hex="" if text.encode() == utf8 else utf8.hex())

    @cached_property
    def template(self) -> str:
        if isinstance(written := self.settings.get("chat_template"), str):
            return written
        if path := self.files.find("chat_template.jinja"):
            return path.read_text("utf-8")
        raise unsupported(self.files.name, "it has no chat template, so it is not a chat model")

    def frame(self, roles: list[str]) -> str:
        """The chat as its template writes it, with a number between NULs for each message."""
        jinja = ImmutableSandboxedEnvironment(
            trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
        )
        try:
            return jinja.from_string(self.template).render(
                messages=[{"role": role, "content": f"\0{n}\0"} for n, role in enumerate(roles)],
                add_generation_prompt=True,
                bos_token=self.marker("bos_token"),
                eos_token=self.marker("eos_token"),
                raise_exception=refuse,
            )
        except TemplateError as error:
            raise unsupported(self.files.name, f"its chat template failed ({error})") from None

    def context(self, question: Question) -> Ids:
        if not question.prompt:
            # A first token needs something to follow.
            return self.encode(question.text or "\n", opening=True)
        turns = list(zip(cycle(["user", "assistant"]), [*question.earlier, question.prompt]))
        if question.system:
            turns.insert(0, ("system", question.system))
        roles, messages = zip(*turns, strict=True)
        # The markers are found before the messages go in, so that no message can forge one.
        markers = "|".join(map(re.escape, sorted(self.added, key=len, reverse=True))) or "(?!)"
        parts = re.split(f"({markers})", self.frame(list(roles)))
        ids: Ids = ()
        for place, part in enumerate(parts):
            text = re.sub("\0([0-9]+)\0", lambda gap: messages[int(gap[1])], part)
            ids += (self.added[part],) if place % 2 else self.encode(text)
        return ids + self.encode(question.begun)
