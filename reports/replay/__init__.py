"""One game as a log, a sheet of pictures or an animation."""

from pathlib import Path

from fairfight.analysis.answer import Answer
from fairfight.analysis.files import write_whole
from fairfight.reports import export
from fairfight.reports.replay.log import as_log

ENDINGS = ("txt", *export.PICTURES, "gif", "csv", "xlsx", "json")


def save(answer: Answer, path: Path) -> None:
    export.check_output(path, ENDINGS)
    match path.suffix.lower():
        case ".txt":
            write_whole(path, f"{as_log(answer)}\n".encode())
        case ".gif":
            from fairfight.reports.replay.animation import as_gif

            write_whole(path, as_gif(answer))
        case _:
            export.save(answer, path)
