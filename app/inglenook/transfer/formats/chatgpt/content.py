"""What one of ChatGPT's messages holds: whether it is shown, its words, its files and its documents."""

from inglenook.transfer.json_values import Json, as_list, as_object, as_text, embedded


def role_of(message: Json) -> str:
    return as_text(as_object(message.get("author")).get("role"))


def is_visible(message: Json) -> bool:
    return (
        role_of(message) in ("user", "assistant")
        and as_object(message.get("metadata")).get("is_visually_hidden_from_conversation") is not True
        and message.get("recipient") in (None, "all")
        and message.get("channel") not in ("analysis", "commentary")
        and as_object(message.get("content")).get("content_type") in ("text", "multimodal_text")
    )


def words_of(message: Json) -> str:
    """Typed and spoken parts alike."""
    parts = (
        part.get("text") if isinstance(part, dict) and part.get("content_type") == "audio_transcription" else part
        for part in as_list(as_object(message.get("content")).get("parts"))
    )
    return as_text("\n\n".join([part for part in parts if part and isinstance(part, str)]))


def tool_input(message: Json) -> str:
    return (words_of(message) or as_text(as_object(message.get("content")).get("text"))).strip()


def files_of(message: Json) -> dict[str, Json]:
    """What is said of each uploaded file and picture, by its id. The id is empty when it is not known."""
    listed = as_list(as_object(message.get("metadata")).get("attachments"))
    files = {as_text(as_object(each).get("id")): as_object(each) for each in listed}
    for part in as_list(as_object(message.get("content")).get("parts")):
        if isinstance(part, dict) and part.get("content_type") == "image_asset_pointer":
            files.setdefault(as_text(part.get("asset_pointer")).rpartition("://")[2], {})
    return files


def document_of(message: Json) -> tuple[str, str] | None:
    """The name and text of the canvas document or research report that this message made."""
    if message.get("recipient") == "canmore.create_textdoc":
        canvas = as_object(embedded(tool_input(message)))
        name, text = as_text(canvas.get("name")).strip(), as_text(canvas.get("content"))
        return (name or "Canvas document", text) if name or text else None
    if state := as_object(as_object(message.get("metadata")).get("chatgpt_sdk")).get("widget_state"):
        report = words_of(as_object(as_object(embedded(state)).get("report_message")))
        return ("Research report", report) if report else None
    return None
