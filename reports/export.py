"""Saving an answer, in the form that the file's ending asks for."""

from collections.abc import Sequence
from pathlib import Path

from fairfight.analysis.answer import Answer
from fairfight.analysis.files import check_writable, unwritable, write_whole
from fairfight.analysis.saving import to_json
from fairfight.analysis.wording import listed
from fairfight.reports import drawing, sheets
from fairfight.sim.errors import InputError, Place

PICTURES = ("png", "svg", "pdf")
ENDINGS = ("csv", "xlsx", "json", *PICTURES)


def check_output(path: Path, endings: Sequence[str] = ENDINGS) -> None:
    if _ending(path) not in endings:
        fix = f"End its name in {listed(('.' + ending for ending in endings), 'or')}."
        raise InputError("this kind of file cannot be written here", fix, Place(str(path)))
    check_writable(path)


def save(answer: Answer, path: Path) -> None:
    check_output(path)
    match _ending(path):
        case "csv":
            data = sheets.as_csv(answer)
        case "xlsx":
            try:
                data = sheets.as_xlsx(answer)
            except OSError as error:  # openpyxl works in temporary files
                raise unwritable(path, error) from None
        case "json":
            data = to_json(answer).encode()
        case ending:
            data = drawing.picture(answer, ending)
    write_whole(path, data)


def _ending(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")
