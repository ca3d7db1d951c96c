"""A message that is about to be sent, with the chat that it goes to."""

import time

from inglenook.assistant.common.vaults import Vaults
from inglenook.errors import InglenookError
from inglenook.memory.prompt.assembler import Outgoing


def outgoing_in(
    vaults: Vaults,
    chat_id: int | None,
    text: str,
    temporary: bool,
    typed_at: float | None = None,
    project_id: int | None = None,
) -> Outgoing:
    """A message at the end of a chat, or at the start of a new one."""
    stamp = time.strftime("%H:%M", time.localtime(typed_at))
    if chat_id is None:
        project_id = None if project_id is None else vaults.saved.projects.get(project_id).id
        saved = not temporary and vaults.saved.settings.get().history != "off"
        return Outgoing(
            vaults.saved if saved else vaults.unsaved, text, stamp, temporary=temporary, project_id=project_id
        )
    home = vaults.home_of(chat_id)
    chat = home.chats.get(chat_id)
    if temporary and chat.mode != "temporary":
        raise InglenookError("A saved chat cannot become temporary. Start a new temporary chat instead.")
    if project_id not in (None, chat.project_id):
        raise InglenookError("That chat is not in that project. Move it there first, or start a new chat.")
    if chat.transcript_gone:
        raise InglenookError("That chat's transcript has expired, so it cannot be continued. Start a new chat.")
    return Outgoing(home, text, stamp, chat_id, chat.tip_id, chat.mode == "temporary", project_id=chat.project_id)
