import signal
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fairfight._exploring import needs_notebook_extra
from fairfight.sim.errors import InputError, Place


def command(
    folder: Annotated[Path, Argument(metavar="FOLDER", help="Where they go.")] = Path("fairfight-notebooks"),
    copy_only: Annotated[bool, Option("--copy-only", help="Do not start Jupyter.")] = False,
    no_browser: Annotated[bool, Option("--no-browser", help="Print the address to open.")] = False,
    port: Annotated[int, Option(metavar="N", help="If it is taken, the next is tried.")] = 8888,
) -> None:
    """Put the worked notebooks in a folder and open them in Jupyter. Any that are there already are kept."""
    from fairfight.analysis.wording import counted
    from fairfight.reports.layout import printable

    if not 1 <= port <= 65535:
        raise InputError(f"{port} cannot be a port", "Give from 1 to 65535, or leave it out.")
    if not copy_only:
        needs_notebook_extra("opening the notebooks", "jupyterlab", "ipywidgets")
    folder = folder.expanduser()
    shipped = _shipped()
    new = _copy(shipped, folder)
    kept = f" Kept your own {counted(len(shipped) - new, 'copy', 'copies')}." if new < len(shipped) else ""
    print(printable(f"Put {counted(new, 'new notebook')} in {folder}.{kept}"), flush=True)
    if not copy_only:
        print("Starting Jupyter. Leave this window open, and press Ctrl-C here when you have finished.", flush=True)
        _open_jupyter(folder, shipped[0].name, not no_browser, port)


def _shipped() -> list[Path]:
    from fairfight import notebooks

    return sorted(Path(notebooks.__file__).parent.glob("*.ipynb"))


def _copy(notebooks: list[Path], folder: Path) -> int:
    """Those that the folder lacks, and how many that was."""
    from fairfight.analysis.files import write_whole

    try:
        folder.mkdir(parents=True, exist_ok=True)
        lacking = [each for each in notebooks if not (folder / each.name).exists()]
    except (OSError, ValueError) as error:
        cause = "this is a file" if isinstance(error, FileExistsError) else f"this folder cannot be used ({error})"
        raise InputError(cause, "Name another folder.", Place(str(folder))) from None
    for each in lacking:
        write_whole(folder / each.name, each.read_bytes(), overwrite=False)
    return len(lacking)


def _open_jupyter(folder: Path, first: str, browser: bool, port: int) -> None:
    """In this process, so that its notebooks run on the Python that has fairfight. Only this computer can reach it."""
    from jupyterlab.labapp import LabApp

    signal.set_wakeup_fd(-1)  # Ctrl-C is now Jupyter's, which needs time to stop its kernels
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--LabApp.default_url=/lab/tree/{first}",
            "--ServerApp.ip=127.0.0.1",
            f"--ServerApp.port={port}",
            "--ServerApp.answer_yes=True",
            "--ServerApp.log_level=ERROR",
            "--LabApp.log_level=ERROR",
            *([] if browser else ["--no-browser"]),
        ]
    )
