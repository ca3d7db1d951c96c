"""What the user and the assistant are busy with. Background work keeps out of their way."""

from dataclasses import dataclass, field

from inglenook.memory.prompt.layers.session import Display


@dataclass
class Activity:
    """`chat_id` is the open chat. While that is None, `temporary` and `project_id` describe the one about to begin."""

    chat_id: int | None = None
    temporary: bool = False
    project_id: int | None = None
    display: Display | None = None
    last_active: float = 0.0
    last_input: float = 0.0
    can_answer: bool = False
    replying_in: list[int | None] = field(default_factory=list)
    learns_in_background: bool = False
