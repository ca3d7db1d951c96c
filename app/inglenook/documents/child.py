"""The process that reads one file. It sends its id, its progress, and then the document or the refusal."""

import os
import pickle
import threading

from inglenook.documents import formats, ocr
from inglenook.documents.records import DocumentError
from inglenook.process_privacy import keep_private
from inglenook.work import Work


def main() -> None:
    keep_private()
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints goes nowhere.
    os.dup2(2, 0)  # On Windows, loading a library can wait for ever while a thread reads standard input.

    def send(message: object) -> None:
        pickle.dump(message, outgoing)
        outgoing.flush()

    try:
        name, data, recognise = pickle.load(incoming)
        ocr.wanted.set(recognise)
        threading.Thread(target=_end_with_the_app, args=(incoming.fileno(),), daemon=True).start()
        send(os.getpid())
        send(formats.read(name, data, Work(send)))
    except DocumentError as error:
        send(error)
    finally:
        os._exit(0)


def _end_with_the_app(pipe: int) -> None:
    os.read(pipe, 1)
    os._exit(1)


if __name__ == "__main__":
    main()
