"""A provider's settings with the built-in defaults filled in, and its API key."""

import ipaddress
import os
import shlex
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

from examinee.config.models import Provider
from examinee.config.study import Study
from examinee.errors import StudyError

_SERVICES = {
    "openrouter": ("https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
    "mistral": ("https://api.mistral.ai/v1", "MISTRAL_API_KEY"),
}
_TRANSFORMERS_SERVE = ["transformers", "serve", "--host", "{host}", "--port", "{port}"]


@dataclass(frozen=True)
class Endpoint:
    name: str
    settings: Provider

    @classmethod
    def of(cls, study: Study, name: str) -> "Endpoint":
        return cls(name, study.providers.get(name, Provider()))

    @property
    def is_openrouter(self) -> bool:
        return self.name == "openrouter"

    @property
    def is_transformers(self) -> bool:
        return self.name == "local" and not self.settings.command

    @property
    def command(self) -> list[str]:
        """What starts the server, if Examinee must."""
        given = self.settings.command
        if self.is_transformers:
            return _TRANSFORMERS_SERVE
        return shlex.split(given) if isinstance(given, str) else given or []

    @property
    def base_url(self) -> str:
        """Empty for a server that Examinee starts, whose port changes."""
        return "" if self.command else self.settings.base_url or _SERVICES[self.name][0]

    @property
    def identity(self) -> str:
        """What the journal knows this endpoint by."""
        return self.base_url or self.name

    @cached_property
    def is_on_this_machine(self) -> bool:
        host = urlsplit(self.base_url).hostname or "localhost"
        try:
            return ipaddress.ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"

    @property
    def is_paid(self) -> bool:
        """A built-in service behind a proxy on this machine still charges."""
        return self.name in _SERVICES or not self.is_on_this_machine

    @property
    def concurrency(self) -> int:
        return self.settings.concurrency or (1 if self.is_transformers else 8)

    @property
    def max_tokens_field(self) -> str:
        is_openai = urlsplit(self.base_url).hostname == "api.openai.com"
        default = "max_completion_tokens" if is_openai else "max_tokens"
        return self.settings.max_tokens_field or default

    @property
    def key_variable(self) -> str | None:
        """A built-in service's key goes to that service alone, unless the config names it."""
        own_url, own_variable = _SERVICES.get(self.name, (None, None))
        return self.settings.api_key_env or (own_variable if self.base_url == own_url else None)

    def api_key(self) -> str:
        if not (variable := self.key_variable):
            return ""
        key = (os.environ.get(variable) or key_in_file(variable)).strip()
        if not key:
            raise StudyError(
                f"no API key was found, so put the line {variable}=... in a file named .env in "
                "the study folder."
            )
        if not key.isascii() or not key.isprintable() or " " in key:
            raise StudyError(f"{variable} holds a space or an odd character, so paste it again.")
        return key


def key_in_file(variable: str) -> str:
    from dotenv import dotenv_values

    try:
        return dotenv_values(".env", encoding="utf-8-sig", interpolate=False).get(variable) or ""
    except UnicodeDecodeError:
        raise StudyError(".env is not UTF-8 text, so save it again as UTF-8.") from None


def key_variables(study: Study) -> set[str]:
    """Every variable that may hold one of this study's keys."""
    named = {provider.api_key_env for provider in study.providers.values() if provider.api_key_env}
    return named | {variable for _, variable in _SERVICES.values()}
