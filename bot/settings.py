"""The host's settings, from the environment or a `.env` file."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    # Notepad may put a byte order mark before the first name.
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    linstock_db: Path = Field(default_factory=lambda: user_data_path("linstock", appauthor=False) / "linstock.db")
    linstock_rate_limit: int = Field(default=300, ge=0)
    """Commands a minute for each user, or 0 for no limit."""

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip().removeprefix("Bot ")

    @property
    def database(self) -> Path:
        return self.linstock_db.expanduser()
