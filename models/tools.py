"""How a business declares a tool."""

from typing import Any, Literal

from pydantic import Field, HttpUrl

from models.shape import Bilingual, Shape

SEARCH_HISTORY = "search_history"
REQUEST_PERSON = "request_person"
BUILT_IN_TOOLS = (SEARCH_HISTORY, REQUEST_PERSON)


class Tool(Shape):
    description: str = Field(min_length=1)
    # What the customer sees while it runs, and on the card that asks for confirmation.
    label: Bilingual
    url: HttpUrl
    method: Literal["GET", "POST"] = "GET"
    parameters: dict[str, Any] = {"type": "object", "properties": {}}
    irreversible: bool = False
    timeout_seconds: float = Field(default=10, gt=0, le=60)
    max_bytes: int = Field(default=65_536, ge=256, le=1_048_576)
    # Requests that call for this tool; the built-in engine matches messages against them.
    examples: list[str] = []
